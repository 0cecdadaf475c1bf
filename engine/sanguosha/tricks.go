package sanguosha

// nullified lets everyone answer a trick for one target, and then each
// nullification in turn. It reports whether the trick ends up cancelled, as it
// does if the game ends meanwhile.
func (g *Game) nullified(trick Kind, target int) (cancelled bool) {
	for g.nullifiers != 0 && g.someoneNullifies(trick, target, cancelled) {
		cancelled = !cancelled
	}
	return cancelled || g.over
}

func (g *Game) someoneNullifies(trick Kind, target int, cancelled bool) bool {
	topic := Nullify
	if cancelled {
		topic = Restore
	}
	for holders := g.nullifiers; holders != 0; {
		seat := holders.From(g.turn)
		holders &^= only(seat)
		s := g.at(seat)
		played := g.giveUp(seat, Question{topic, trick, target, s.hand.Of(Nullification)})
		if g.nullifiers = g.nullifiers&^only(seat) | s.held.nullifier(seat); played {
			gift := trick == ExNihilo || trick == PeachGarden || trick == BountifulHarvest
			g.recordMeddling(seat, target, gift == cancelled)
			g.afterTrick(seat)
			return true
		}
	}
	return false
}

func (g *Game) duel(user, target int) {
	for g.givesSlashes(Duel, target, g.at(user).answers) {
		user, target = target, user
	}
	g.hurt(target, damage{user, g.damageOf(user), g.resolving})
}

// rob resolves a snatch or a dismantle.
func (g *Game) rob(trick Kind, user, target int) {
	if g.nullified(trick, target) {
		return
	}
	s := g.at(target)
	before, options := s.worn, s.belongings().With(s.shown).With(s.disguised)
	if trick == Snatch {
		g.transfer(user, target, g.pick(trick, user, target, options))
	} else {
		g.strip(trick, user, target, options)
	}
	if lost := before &^ s.worn; !lost.Has(Lightning) {
		g.recordMeddling(user, target, lost.Has(Indulgence))
	}
}

// belongings returns the seat's equipment, and Unseen if it has a hand.
func (s *seat) belongings() Cards {
	if s.handSize == 0 {
		return s.shown.Equipment()
	}
	return s.shown.Equipment().With(Unseen.Set())
}

// pick has the user choose one of the target's cards, if it has any.
func (g *Game) pick(cause Kind, user, target int, options Cards) Cards {
	card := g.ask(user, Question{Seize, cause, target, options})
	if card == Unseen.Set() {
		return g.pickBlind(target)
	}
	return card
}

// pickBlind returns a random card of a hand that is not empty.
func (g *Game) pickBlind(seat int) Cards {
	s := g.at(seat)
	return s.hand.nth(g.blindPicks.IntN(s.handSize)).Set()
}

// strip has the user discard one of the target's cards.
func (g *Game) strip(cause Kind, user, target int, options Cards) {
	if card := g.pick(cause, user, target, options); !card.Empty() {
		g.discard(target, card)
		g.note("strip", user, only(target), card)
		g.afterLoss(target)
	}
}

func (g *Game) borrowSword(user, holder, victim int) {
	g.note("name_victim", user, only(victim), Cards{})
	g.record(user, holder, hindrance)
	if !g.nullified(BorrowedSword, holder) && !g.slashOutOfTurn(BorrowedSword, holder, victim) {
		g.transfer(user, holder, g.at(holder).shown.Rivals(Crossbow))
	}
}

// sweep resolves a trick that goes round the table.
func (g *Game) sweep(trick Kind, user int) {
	targets, harvest := g.living, Cards{}
	switch trick {
	case BarbarianInvasion, ArrowBarrage:
		targets &^= only(user)
	case PeachGarden:
		targets = g.wounded()
	case BountifulHarvest:
		harvest = g.turnUp(targets.Count())
		g.resolving = g.resolving.With(harvest)
		g.note("reveal", user, 0, harvest)
	}
	for targets != 0 && !g.over {
		target := targets.From(user)
		if targets &^= only(target); g.living.Has(target) && !g.nullified(trick, target) {
			g.affect(trick, user, target, harvest.Among(g.resolving))
		}
	}
}

func (g *Game) affect(trick Kind, user, target int, harvest Cards) {
	switch trick {
	case BarbarianInvasion:
		if !g.givesSlashes(trick, target, 1) {
			g.hurt(target, damage{user, 1, g.resolving})
		}
	case ArrowBarrage:
		if !g.dodges(trick, target, 1, true) {
			g.hurt(target, damage{user, 1, g.resolving})
		}
	case PeachGarden:
		g.heal(target, 1)
	case BountifulHarvest:
		g.reclaim(target, g.ask(target, Question{Harvest, trick, target, harvest}))
	}
}
