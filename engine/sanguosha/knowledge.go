package sanguosha

// maskRoles settles whose roles are hidden from each seat.
func (g *Game) maskRoles() {
	for i := 0; i < g.rules.Players && !g.rules.OpenRoles; i++ {
		g.at(i).masked = ^(only(i) | only(g.lord) | g.at(i).unmasked)
	}
}

// Known returns the cards that the viewer knows to be in a seat's hand.
func (v View) Known(seat int) Cards {
	me := v.game.at(v.seat)
	return v.game.at(seat).hand.Among(me.hand.With(me.knows))
}

// Unplaced returns the cards that may be in the pile or in another hand, for all
// that the viewer knows.
func (v View) Unplaced() Cards {
	g := v.game
	placed := g.discards.With(g.resolving)
	for i := range g.rules.Players {
		placed = placed.With(g.at(i).shown).With(g.at(i).disguised).With(v.Known(i))
	}
	return g.rules.Deck().Without(placed)
}

// Passed returns how many cards of a seat's hand were surely there already when
// it last took damage for want of a Slash or a Dodge, or ended its play phase
// hurt, for a Peach. It goes by what everyone saw, so the seat may have held one back.
func (v View) Passed(seat int, kind Kind) int {
	s := v.game.at(seat)
	return max(0, s.handSize-int(s.gained-s.passedAt[kind]))
}

func (s *seat) pass(kind Kind) { s.passedAt[kind] = s.gained }
