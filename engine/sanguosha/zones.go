package sanguosha

func (g *Game) add(seat int, card Card) {
	s := g.at(seat)
	s.hand = s.hand.With(card.Set())
	s.held |= card.Kind().bit()
	g.nullifiers |= s.held.nullifier(seat)
	s.handSize++
	s.gained++
}

// remove takes one card, of the given kind, out of the hand that holds it.
func (s *seat) remove(card Cards, kind Kind) {
	s.hand = s.hand.flip(card)
	s.held ^= Kinds(flag(s.hand.Of(kind).Empty())) << (kind & 31)
	s.handSize--
}

// nullifier returns the seat if the kinds that it holds have a nullification.
func (s Kinds) nullifier(seat int) Seats { return Seats(s>>Nullification&1) << (seat & 15) }

// flag compiles without a branch, which would often be mispredicted.
func flag(b bool) uint32 {
	if b {
		return 1
	}
	return 0
}

// show puts a card in front of a seat, or takes it away if it is there.
func (g *Game) show(seat int, card Card) {
	s := g.at(seat)
	s.shown = s.shown.flip(card.Set())
	g.toggle(seat, card.Kind())
	s.attack = s.reach(s.worn)
}

func (g *Game) toggle(seat int, kind Kind) {
	g.at(seat).worn ^= kind.bit()
	g.showing[kind&31] ^= only(seat)
}

// lose takes some cards from a seat, wherever it has them. The caller puts
// them elsewhere, and then calls afterLoss.
func (g *Game) lose(seat int, cards Cards) {
	s := g.at(seat)
	for !cards.Empty() {
		card := cards.First()
		switch cards = cards.Without(card.Set()); {
		case card.Set().within(s.hand):
			s.remove(card.Set(), card.Kind())
		case card.Set() == s.disguised:
			g.disguise(seat, Cards{})
		default:
			s.lostEquipment += uint8(flag(card.Kind() >= Crossbow))
			g.show(seat, card)
		}
	}
}

// spend moves a seat's cards to the discards, and reports whether there were any.
func (g *Game) spend(verb string, seat int, cards Cards) bool { return g.spendAt(verb, seat, 0, cards) }

func (g *Game) spendAt(verb string, seat int, targets Seats, cards Cards) bool {
	if cards.Empty() {
		return false
	}
	g.discard(seat, cards)
	g.note(verb, seat, targets, cards)
	g.afterLoss(seat)
	return true
}

func (g *Game) discard(seat int, cards Cards) {
	g.lose(seat, cards)
	g.discards = g.discards.With(cards)
}

// settle discards what is left of the cards being resolved.
func (g *Game) settle() { g.discards, g.resolving = g.discards.With(g.resolving), Cards{} }

// giveUpAs asks a seat for a card that serves as this kind, which it then spends.
func (g *Game) giveUpAs(kind Kind, seat int, question Question) bool {
	if !g.at(seat).converts.Has(kind) {
		return g.giveUp(seat, question)
	}
	card := g.ask(seat, question)
	g.noteConversion(seat, card, kind)
	verb, targets := question.wording()
	return g.spendAt(verb, seat, targets, card)
}

// giveUp asks a seat for one of its hand cards, which it then spends.
func (g *Game) giveUp(seat int, question Question) bool {
	// This repeats ask and spend for the case of one card, which takes most of a game's time.
	if g.over || question.Options.Empty() {
		return false
	}
	answer := g.players[seat].Choose(View{g, seat}, question)
	if answer.Empty() && question.Topic.Optional() {
		return false
	}
	card := answer.Among(question.Options).First()
	if answer != card.Set() || card == Unseen {
		panic(foul{seat, answer})
	}
	g.discards = g.discards.With(answer)
	g.at(seat).remove(answer, card.Kind())
	if g.Watch != nil {
		verb, targets := question.wording()
		g.note(verb, seat, targets, answer)
	}
	g.afterLoss(seat)
	return true
}

// wording returns the verb and the targets of the event in which a card is given up for a question.
func (q Question) wording() (verb string, targets Seats) {
	switch q.Topic {
	case Rescue:
		return "rescue", only(q.Target)
	case Nullify, Restore:
		return "nullify", only(q.Target)
	case Yield, Discard:
		return "discard", 0
	}
	return "respond", 0
}

// handOpenly gives a seat cards that everyone sees.
func (g *Game) handOpenly(seat int, cards Cards) {
	for card := range cards.All() {
		g.add(seat, card)
	}
	for i := range g.rules.Players {
		g.at(i).knows = g.at(i).knows.With(cards)
	}
}

// reclaim gives a seat cards that are being resolved or were just discarded.
func (g *Game) reclaim(seat int, cards Cards) {
	g.resolving, g.discards = g.resolving.Without(cards), g.discards.Without(cards)
	g.handOpenly(seat, cards)
	g.note("take", seat, 0, cards)
}

// handUnseen gives a seat a card being resolved that only the giver has seen.
func (g *Game) handUnseen(giver, seat int, card Card) {
	g.resolving = g.resolving.Without(card.Set())
	g.add(seat, card)
	g.at(giver).knows = g.at(giver).knows.With(card.Set())
	g.record(giver, seat, favour)
	g.note("take", seat, only(giver)&^only(seat), card.Set())
}

// transfer moves hand cards, or a shown one, to the taker's hand. If they leave a
// hand, the rest of the table no longer knows which cards stayed there.
func (g *Game) transfer(taker, owner int, cards Cards) {
	if cards.Empty() {
		return
	}
	from, to := g.at(owner), g.at(taker)
	if hand := from.hand; cards.within(hand) {
		takerKnows := to.knows
		for i := range g.rules.Players {
			g.at(i).knows = g.at(i).knows.Without(hand)
		}
		from.knows, to.knows = from.knows.With(cards), takerKnows
		for card := range cards.All() {
			from.remove(card.Set(), card.Kind())
			g.add(taker, card)
		}
	} else {
		g.lose(owner, cards)
		g.handOpenly(taker, cards)
	}
	g.note("take", taker, only(owner), cards)
	g.afterLoss(owner)
}

func (g *Game) equip(seat int, card Card) {
	if old := g.at(seat).shown.Rivals(card.Kind()); !old.Empty() {
		g.discard(seat, old)
		g.note("discard", seat, 0, old)
	}
	g.show(seat, card)
	g.afterLoss(seat)
}
