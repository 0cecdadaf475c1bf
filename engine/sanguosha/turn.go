package sanguosha

// passTurn moves on to the next living seat, and reports whether play goes on.
func (g *Game) passTurn() bool {
	if g.over {
		return false
	}
	if g.turn = g.living.From(g.turn + 1); g.round >= g.rules.Rounds && g.turn == g.lord {
		return false
	}
	g.round += int(flag(g.turn == g.lord))
	return true
}

func (g *Game) takeTurn() {
	s := g.at(g.turn)
	g.note("turn", g.turn, 0, s.hand)
	g.slashes, g.gaveUpSlash, g.uses, g.abilities = 0, false, [mostSkills]uint8{}, 0
	if s.skilled() {
		g.startPhase()
	}
	mayPlay := s.worn&delayedTricks == 0 || g.judgementPhase()
	if !g.acting(s) {
		return
	}
	draws := 2
	if s.skilled() {
		draws = g.cardsToDraw(draws)
	}
	if draws > 0 {
		g.draw(g.turn, draws)
	}
	if mayPlay {
		g.playPhase()
		// A seat that is still hurt has let a peach pass. A branch would be mispredicted.
		s.passedAt[Peach] = max(s.passedAt[Peach], s.gained*int32(flag(s.hp < s.maxHP)))
	}
	if s.handSize > s.hp || s.skilled() {
		g.endTurn()
	}
}

// acting reports whether the turn of a seat, which is not dying, can go on.
func (g *Game) acting(s *seat) bool { return !g.over && s.hp > 0 }

// mostActions ends a play phase that skills could keep going for ever on a pile of a few cards.
const mostActions = 1000

func (g *Game) playPhase() {
	view, player, s := View{g, g.turn}, g.players[g.turn], g.at(g.turn)
	for last := g.moves + mostActions; g.acting(s); {
		if s.skilled() {
			if g.findSkillActions(); g.playable == 0 && g.abilities == 0 || g.moves >= last {
				return
			}
		} else if g.playable = s.inHand() &^ g.barred(s); g.playable == 0 {
			return
		}
		action := player.Play(view)
		if action.Ends() {
			return
		}
		g.perform(action)
	}
}

func (g *Game) perform(action Action) {
	if skill, ok := action.Kind.Skill(); ok {
		g.useAbility(skill, action)
		return
	}
	user, s := g.turn, g.at(g.turn)
	switch {
	case !g.playable.Has(action.Kind):
		panic(foul{user, action.Cards})
	// Most actions are one hand card, played as itself at no more than one seat.
	case s.hand.Of(action.Kind).Among(action.Cards.Lowest()).flip(action.Cards).Empty() &&
		(targeted&action.Kind.bit()|Kinds(action.Targets) == 0 || g.aimsAtOne(action.Kind, action.Targets)):
		s.remove(action.Cards, action.Kind)
	case g.standsIn(action) && g.canAim(action):
		g.noteConversion(user, action.Cards, action.Kind)
		g.lose(user, action.Cards)
	default:
		panic(foul{user, action.Cards})
	}
	g.moves++
	g.resolving = action.Cards
	if g.note("play", user, action.Targets, action.Cards); s.skilled() {
		if g.tellLoss(user); action.Kind > Peach && action.Kind < Indulgence {
			g.afterTrick(user)
		}
	}
	// A switch that names every kind compiles to one jump.
	switch target := action.Targets.First(); action.Kind {
	case Slash:
		// The commonest action of all has one target, and no skills to ask.
		if g.slashes++; action.Targets == only(target) && !g.rules.Generals {
			g.record(user, target, attack)
			g.strike(user, target, action.Cards, false)
		} else {
			g.slash(user, action.Targets, action.Cards)
		}
	case Peach:
		g.heal(user, 1)
	case Duel:
		if g.record(user, target, attack); !g.nullified(Duel, target) {
			g.duel(user, target)
		}
	case ExNihilo:
		if !g.nullified(ExNihilo, user) {
			g.draw(user, 2)
		}
	case Snatch, Dismantle:
		g.rob(action.Kind, user, target)
	case BorrowedSword:
		g.borrowSword(user, target, action.Victim)
	case BarbarianInvasion, ArrowBarrage, PeachGarden, BountifulHarvest:
		g.sweep(action.Kind, user)
	case Indulgence:
		g.resolving = Cards{}
		g.record(user, target, hindrance)
		g.place(target, action.Cards, Indulgence)
	case Lightning:
		g.resolving = Cards{}
		g.place(user, action.Cards, Lightning)
	case Crossbow, DoubleSwords, BlueSteelSword, IceSword, GreenDragonBlade, SerpentSpear, StoneAxe, Halberd, KylinBow,
		EightTrigrams, RenwangShield, DefensiveHorse, OffensiveHorse:
		g.resolving = Cards{}
		g.equip(user, action.Cards.First())
	}
	g.settle()
}

// endTurn plays the discard phase and the end phase.
func (g *Game) endTurn() {
	s := g.at(g.turn)
	if !s.skilled() || s.handSize > s.hp && !g.skipsDiscard() {
		for s.handSize > s.hp && g.acting(s) {
			g.giveUp(g.turn, Question{Topic: Discard, Options: s.hand})
		}
	}
	if s.skilled() {
		g.endPhase()
		s.extraDamage = 0
	}
}
