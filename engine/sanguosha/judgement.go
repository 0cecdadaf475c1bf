package sanguosha

const delayedTricks Kinds = 1<<Indulgence | 1<<Lightning

// place puts a delayed trick in front of a seat.
func (g *Game) place(seat int, card Card) {
	g.show(seat, card)
	g.seats[seat].lightningFirst = card.Kind() == Lightning
}

// judge turns up the pile's top card and discards it.
func (g *Game) judge(seat int) face {
	card := g.turnUp(1)
	if !card.Empty() {
		g.discards = g.discards.With(card)
		g.note("judge", seat, 0, card)
	}
	return deck.faces[card.First()]
}

// judgementPhase settles the delayed tricks, the last placed first, and reports
// whether the play phase takes place.
func (g *Game) judgementPhase() bool {
	if g.seats[g.turn].lightningFirst {
		g.settleLightning()
		return g.settleIndulgence()
	}
	mayPlay := g.settleIndulgence()
	g.settleLightning()
	return mayPlay
}

func (g *Game) settleIndulgence() (mayPlay bool) {
	card := g.seats[g.turn].shown.Of(Indulgence)
	if card.Empty() || !g.acting() {
		return true
	}
	mayPlay = g.nullified(Indulgence, g.turn) || g.judge(g.turn).suit == heart
	if !mayPlay {
		g.note("skip", g.turn, 0, card)
	}
	g.spend("discard", g.turn, card)
	return mayPlay
}

func (g *Game) settleLightning() {
	card := g.seats[g.turn].shown.Of(Lightning)
	if card.Empty() || !g.acting() {
		return
	}
	if !g.nullified(Lightning, g.turn) {
		if f := g.judge(g.turn); f.suit == spade && f.rank >= 2 && f.rank <= 9 {
			g.spend("discard", g.turn, card)
			g.damage(nobody, g.turn, 3)
			return
		}
	}
	// The lightning moves on, or returns to its holder if every other player has one.
	g.lose(g.turn, card)
	next := (g.living &^ g.showing[Lightning]).From(g.turn + 1)
	g.place(next, card.First())
	g.note("pass", g.turn, only(next), card)
}
