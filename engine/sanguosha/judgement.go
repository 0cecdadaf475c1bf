package sanguosha

const delayedTricks Kinds = 1<<Indulgence | 1<<Lightning

// place puts a card in front of a seat as a delayed trick of this kind.
func (g *Game) place(seat int, card Cards, kind Kind) {
	if card.Has(kind) {
		g.show(seat, card.First())
	} else {
		g.disguise(seat, card)
	}
	g.at(seat).lightningFirst = kind == Lightning
}

// disguise makes a card a seat's indulgence, or with no card ends that.
func (g *Game) disguise(seat int, card Cards) {
	g.at(seat).disguised = card
	g.toggle(seat, Indulgence)
}

func (s *seat) indulgence() Cards { return s.shown.Of(Indulgence).With(s.disguised) }

// judgement is a card that was turned up for a seat.
type judgement struct {
	seat  int
	cause Kind
	// lucky has the cards that the seat hopes for.
	card, lucky Cards
}

// judge turns up the pile's top card and discards it. It returns the card that
// counts, which is none if the game has run out of cards.
func (g *Game) judge(seat int, cause Kind, lucky Cards) Cards {
	card := g.turnUp(1)
	if card.Empty() {
		return card
	}
	g.discards = g.discards.With(card)
	if g.note("judge", seat, 0, card); g.rules.Generals {
		return g.reviseJudgement(judgement{seat, cause, card, lucky})
	}
	return card
}

// judgementPhase settles the delayed tricks, the last placed first, and reports
// whether the play phase takes place.
func (g *Game) judgementPhase() bool {
	if g.at(g.turn).lightningFirst {
		g.settleLightning()
		return g.settleIndulgence()
	}
	mayPlay := g.settleIndulgence()
	g.settleLightning()
	return mayPlay
}

func (g *Game) settleIndulgence() (mayPlay bool) {
	card := g.at(g.turn).indulgence()
	if card.Empty() || !g.acting(g.at(g.turn)) {
		return true
	}
	mayPlay = g.nullified(Indulgence, g.turn) || !g.judge(g.turn, Indulgence, deck.ofSuit[Heart]).OfSuit(Heart).Empty()
	if !mayPlay {
		g.note("skip", g.turn, 0, card)
	}
	g.spend("discard", g.turn, card)
	return mayPlay
}

func (g *Game) settleLightning() {
	card := g.at(g.turn).shown.Of(Lightning)
	if card.Empty() || !g.acting(g.at(g.turn)) {
		return
	}
	if !g.nullified(Lightning, g.turn) && !g.judge(g.turn, Lightning, deck.standard.Without(deck.struck)).Among(deck.struck).Empty() {
		g.lose(g.turn, card)
		g.resolving = card
		g.note("discard", g.turn, 0, card)
		g.hurt(g.turn, damage{nobody, 3, card})
		g.settle()
		return
	}
	// The lightning moves on, or returns to its holder if every other player has one.
	g.lose(g.turn, card)
	next := (g.living &^ g.showing[Lightning]).From(g.turn + 1)
	g.place(next, card, Lightning)
	g.note("pass", g.turn, only(next), card)
}
