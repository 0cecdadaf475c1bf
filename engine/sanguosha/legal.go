package sanguosha

const (
	onlyResponses  Kinds = 1<<Dodge | 1<<Nullification
	targeted       Kinds = 1<<Slash | 1<<Duel | 1<<Snatch | 1<<Dismantle | 1<<BorrowedSword | 1<<Indulgence
	halberdTargets       = 3
)

// Playable returns the kinds that the viewer may play now, given a target for
// those that need one. A serpent spear and two cards make a Slash.
func (v View) Playable() Kinds {
	if v.seat != v.game.turn {
		return 0
	}
	return v.game.playable
}

// findPlayable prepares the next decision of the play phase.
func (g *Game) findPlayable() {
	s := &g.seats[g.turn]
	kinds := s.held &^ (onlyResponses | s.worn&(1<<Lightning) | Kinds(flag(s.hp >= s.maxHP))<<Peach)
	if s.worn.Has(SerpentSpear) && s.handSize >= 2 {
		kinds |= 1 << Slash
	}
	if !s.worn.Has(Crossbow) {
		kinds &^= Kinds(flag(g.slashes >= s.slashes)) << Slash
	}
	g.playable = kinds
}

// Targets returns the seats at which the viewer may aim a card of this kind.
func (v View) Targets(kind Kind) Seats {
	if kind == Slash {
		return v.game.seats[v.seat].inRange
	}
	return v.trickTargets(kind)
}

func (v View) trickTargets(kind Kind) Seats {
	g := v.game
	others := g.living &^ only(v.seat)
	switch kind {
	case Duel:
		return others
	case Snatch:
		return g.owningCards(g.seats[v.seat].near)
	case Dismantle:
		return g.owningCards(others)
	case BorrowedSword:
		return others & g.threatening()
	case Indulgence:
		return others &^ g.showing[Indulgence]
	}
	return 0
}

// owningCards returns those of some seats that have any card.
func (g *Game) owningCards(seats Seats) (owners Seats) {
	for ; seats != 0; seats &= seats - 1 {
		s := &g.seats[seats.First()]
		owners |= seats & -seats * Seats(flag(s.held|s.worn != 0))
	}
	return owners
}

// threatening returns the seats with a weapon and someone in its range.
func (g *Game) threatening() (seats Seats) {
	for i := range g.rules.Players {
		if s := &g.seats[i]; s.weapon() != KindCount && s.inRange != 0 {
			seats |= only(i)
		}
	}
	return seats
}

func (s *seat) mostTargets(kind Kind) int {
	if kind == Slash && s.worn.Has(Halberd) && s.handSize == 1 {
		return halberdTargets
	}
	return 1
}

func (s *seat) makesSpearSlash(a Action) bool {
	return a.Kind == Slash && s.worn.Has(SerpentSpear) && a.Cards.Count() == 2 && a.Cards.within(s.hand)
}

func (g *Game) canAim(a Action) bool {
	if !targeted.Has(a.Kind) {
		return a.Targets == 0
	}
	view, several := View{g, g.turn}, a.Targets&(a.Targets-1) != 0
	if a.Targets == 0 || a.Targets&^view.Targets(a.Kind) != 0 || several && a.Targets.Count() > g.seats[g.turn].mostTargets(a.Kind) {
		return false
	}
	return a.Kind != BorrowedSword || a.Victim == a.Victim&15 && view.InRange(a.Targets.First()).Has(a.Victim)
}

// Actions appends each legal action of the viewer's play phase to into, and
// last the one that ends the phase. Of cards that differ in nothing but suit or
// rank it takes the first, except that a slash's colour counts.
func (v View) Actions(into []Action) []Action {
	for kinds := v.Playable(); kinds != 0; kinds &= kinds - 1 {
		if kind := kinds.First(); kind == Slash {
			into = v.slashes(into)
		} else {
			into = v.aim(into, Action{Cards: v.Hand().Of(kind).Lowest(), Kind: kind})
		}
	}
	return append(into, Action{})
}

func (v View) slashes(into []Action) []Action {
	for card := range distinct(v.Hand().Of(Slash)).All() {
		into = v.aim(into, Action{Cards: card.Set()})
	}
	if !v.Shown(v.seat).Has(SerpentSpear) {
		return into
	}
	for first := range distinct(v.Hand()).All() {
		for second := range distinct(v.Hand().Without(first.Set())).All() {
			if second > first {
				into = v.aim(into, Action{Cards: first.Set().With(second.Set())})
			}
		}
	}
	return into
}

// distinct keeps the first card of each kind and colour.
func distinct(cards Cards) (kept Cards) {
	for card := range cards.All() {
		alike := kept.Of(card.Kind())
		if alike.Empty() || alike.Red().Empty() != card.Set().Red().Empty() {
			kept = kept.With(card.Set())
		}
	}
	return kept
}

// aim appends the action with each choice of targets.
func (v View) aim(into []Action, action Action) []Action {
	if !targeted.Has(action.Kind) {
		return append(into, action)
	}
	targets, most := v.Targets(action.Kind), v.game.seats[v.seat].mostTargets(action.Kind)
	for some := targets & -targets; some != 0; some = (some - targets) & targets {
		action.Targets = some
		switch {
		case some.Count() > most:
		case action.Kind == BorrowedSword:
			for victims := v.InRange(some.First()); victims != 0; victims &= victims - 1 {
				action.Victim = victims.First()
				into = append(into, action)
			}
		default:
			into = append(into, action)
		}
	}
	return into
}
