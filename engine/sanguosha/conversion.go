package sanguosha

// Serving returns the cards of the deck that a seat could use as this kind now, if it held them.
func (v View) Serving(seat int, kind Kind) Cards {
	cards := deck.ofKind[kind&31]
	if v.game.at(seat).converts.Has(kind) {
		cards = cards.With(v.game.converted(seat, kind, deck.standard, Cards{}))
	}
	return cards
}

// Usable returns those of the viewer's cards, in hand or in play, that serve as
// this kind now. For one of [View.Abilities], it returns those that may pay for it.
func (v View) Usable(kind Kind) Cards {
	if skill, ok := kind.Skill(); ok {
		return allSkills[skill].ability.payable(v.game.at(v.seat))
	}
	return v.game.usable(v.seat, kind)
}

func (g *Game) usable(seat int, kind Kind) Cards {
	s := g.at(seat)
	if s.converts.Has(kind) {
		return s.hand.Of(kind).With(g.converted(seat, kind, s.hand, s.shown.Equipment()))
	}
	return s.hand.Of(kind)
}

// converted returns those of some cards that a seat's skills make into a kind.
func (g *Game) converted(seat int, kind Kind, hand, equipment Cards) (cards Cards) {
	for _, k := range g.at(seat).skills {
		cards = cards.With(holder{g, k, seat}.converts(kind, hand, equipment))
	}
	return cards
}

func (h holder) converts(kind Kind, hand, equipment Cards) (cards Cards) {
	for i := range h.skill.conversions {
		switch c := &h.skill.conversions[i]; {
		case c.as != kind || c.outsideTurn && h.turn == h.seat:
		case c.handOnly:
			cards = cards.With(hand.Among(c.cards))
		default:
			cards = cards.With(hand.With(equipment).Among(c.cards))
		}
	}
	return cards
}

// noteConversion names the skill, if it takes one to use a seat's card as this kind.
func (g *Game) noteConversion(seat int, card Cards, kind Kind) {
	if g.Watch == nil || !card.lone() || card.Has(kind) {
		return
	}
	for _, k := range g.at(seat).skills {
		if !(holder{g, k, seat}).converts(kind, card, Cards{}).Empty() {
			g.Watch(Event{Verb: "convert", Seat: seat, Cards: card, Skill: k.id, As: kind})
		}
	}
}
