package sanguosha

const (
	onlyResponses  Kinds = 1<<Dodge | 1<<Nullification
	targeted       Kinds = 1<<Slash | 1<<Duel | 1<<Snatch | 1<<Dismantle | 1<<BorrowedSword | 1<<Indulgence
	halberdTargets       = 3
)

// Playable returns the kinds that the viewer may play now, given a target for
// those that need one. A serpent spear and two cards make a Slash, and a
// skill may make a kind of another: see [View.Usable].
func (v View) Playable() Kinds {
	if v.seat != v.game.turn {
		return 0
	}
	return v.game.playable
}

// barred returns the kinds that the seat whose turn it is may not play now. It has
// no branch, since each would often be mispredicted, and so its last term
// restates maySlash.
func (g *Game) barred(s *seat) Kinds {
	return onlyResponses | s.worn&(1<<Lightning) | Kinds(flag(s.hp >= s.maxHP))<<Peach |
		Kinds(flag(g.slashes >= int(s.slashes)))&^(s.worn>>Crossbow)<<Slash
}

// inHand returns the kinds that a seat's hand serves as without a skill.
func (s *seat) inHand() Kinds {
	return s.held | s.worn>>SerpentSpear&Kinds(flag(s.handSize >= 2))<<Slash
}

// maySlash reports whether a seat with this equipment may slash after it has played
// so many. barred has the same limit.
func (s *seat) maySlash(worn Kinds, played int) bool {
	return worn.Has(Crossbow) || played < int(s.slashes)
}

// Targets returns the seats at which the viewer may aim a hand card of this kind.
func (v View) Targets(kind Kind) Seats {
	g := v.game
	s, targets := g.at(v.seat), g.living&^only(v.seat)
	switch kind {
	case Slash:
		targets = g.inRange(v.seat)
	case Duel:
	case Snatch:
		if !s.snatchesFar {
			targets = s.beyond(0, s.worn).past(g.showing[DefensiveHorse])
		}
		targets &= g.owningCards()
	case Dismantle:
		targets &= g.owningCards()
	case BorrowedSword:
		targets &= g.threatening()
	case Indulgence:
		targets &^= g.showing[Indulgence]
	default:
		return 0
	}
	return g.allowing(kind, targets)
}

// Aim returns the seats at which the viewer may aim a playable kind or one of its
// abilities if it pays with these cards, and how many of them at most. That is 0
// if the action takes no target.
func (v View) Aim(kind Kind, cards Cards) (targets Seats, most int) {
	g, s := v.game, v.game.at(v.seat)
	switch {
	case kind >= firstSkill:
		if k := allSkills[kind-firstSkill]; k.ability.targets != nil {
			return k.ability.targets(holder{g, k, v.seat}), 1
		}
		return 0, 0
	case !targeted.Has(kind):
		return 0, 0
	case kind == Slash && !cards.within(s.hand):
		worn := s.worn &^ cards.First().Kind().bit()
		if !s.maySlash(worn, g.slashes) {
			return 0, 1
		}
		return g.allowing(Slash, s.reach(worn).past(g.showing[DefensiveHorse])), 1
	case kind == Slash && s.worn.Has(Halberd) && s.handSize == 1:
		return v.Targets(kind), halberdTargets
	}
	return v.Targets(kind), 1
}

// Victims returns the seats of which an action of the viewer's must name one
// beside its target. It returns none for a kind that names no victim.
func (v View) Victims(kind Kind, target int) Seats {
	g := v.game
	if kind == BorrowedSword {
		return g.allowing(Slash, g.inRange(target))
	}
	if skill, ok := kind.Skill(); ok && allSkills[skill].ability.victims != nil {
		return allSkills[skill].ability.victims(holder{g, allSkills[skill], v.seat}, target)
	}
	return 0
}

// owningCards returns the seats that have any card. It looks at all of them, since
// the end of a loop whose length varies would be mispredicted.
func (g *Game) owningCards() Seats {
	var owners uint32
	for i := g.rules.Players - 1; i >= 0; i-- {
		owners = 2*owners + flag(g.at(i).held|g.at(i).worn != 0)
	}
	return Seats(owners)
}

// threatening returns the seats with a weapon and someone in its range.
func (g *Game) threatening() Seats {
	open, seats := g.allowing(Slash, g.living), uint32(0)
	for i := g.rules.Players - 1; i >= 0; i-- {
		seats = 2*seats + flag(g.at(i).worn&weapons != 0)&flag(g.inRange(i)&open != 0)
	}
	return Seats(seats)
}

// standsIn reports whether a spear or a skill makes an action's cards into its kind.
func (g *Game) standsIn(a Action) bool {
	if s := g.at(g.turn); a.Cards.Count() == 2 {
		return a.Kind == Slash && s.worn.Has(SerpentSpear) && a.Cards.within(s.hand)
	}
	return a.Cards.lone() && a.Cards.within(g.usable(g.turn, a.Kind))
}

func (g *Game) canAim(a Action) bool {
	if a.Kind < firstSkill && !targeted.Has(a.Kind) {
		return a.Targets == 0
	}
	view := View{g, g.turn}
	targets, most := view.Aim(a.Kind, a.Cards)
	if a.Targets&^targets != 0 || a.Targets == 0 && most > 0 || a.Targets&(a.Targets-1) != 0 && a.Targets.Count() > most {
		return false
	}
	victims := view.Victims(a.Kind, a.Targets.First())
	return victims == 0 || a.Victim == a.Victim&15 && victims.Has(a.Victim)
}

// aimsAtOne is a quick test of a hand card's targets, which passes most legal ones.
// It leaves those that it fails to canAim.
func (g *Game) aimsAtOne(kind Kind, targets Seats) bool {
	switch {
	case targets&(targets-1) != 0 || kind == BorrowedSword:
		return false
	case kind == Slash:
		return targets&g.inRange(g.turn)&^g.shunners != 0
	}
	return targets&View{g, g.turn}.Targets(kind) != 0
}
