package sanguosha

// shuffle makes cards the pile.
func (g *Game) shuffle(cards Cards) {
	g.pileSize = cards.list(&g.pile)
	stream, pile := g.shuffles, g.pile[:g.pileSize]
	for i := range pile {
		j := stream.IntN(i + 1)
		pile[i], pile[j] = pile[j], pile[i]
	}
	g.shuffles = stream
}

// top takes the top card of a pile that is not empty.
func (g *Game) top() Card {
	g.pileSize--
	return g.pile[g.pileSize]
}

// refill makes the discards the pile. With none, the game is a draw.
func (g *Game) refill() bool {
	if g.over {
		return false
	}
	if g.discards.Empty() {
		g.over = true
		g.note("exhaust", g.turn, 0, Cards{})
		return false
	}
	g.shuffle(g.discards)
	g.discards = Cards{}
	for _, card := range g.pile[:g.pileSize] {
		g.seenBy[card] = 0
	}
	g.note("reshuffle", g.turn, 0, Cards{})
	return true
}

func (g *Game) draw(seat, count int) {
	s := &g.seats[seat]
	before := s.hand
	for ; count > 0 && (g.pileSize > 0 || g.refill()); count-- {
		s.add(g.top())
	}
	g.note("draw", seat, 0, s.hand.Without(before))
}

// turnUp takes up to count cards off the pile, face up.
func (g *Game) turnUp(count int) (cards Cards) {
	for ; count > 0 && (g.pileSize > 0 || g.refill()); count-- {
		cards = cards.With(g.top().Set())
	}
	return cards
}

func (s *seat) add(card Card) {
	s.hand = s.hand.With(card.Set())
	s.held |= card.Kind().bit()
	s.handSize++
}

// remove takes cards out of the hand, which holds them all.
func (s *seat) remove(cards Cards) {
	s.hand = s.hand.Without(cards)
	for !cards.Empty() {
		card := cards.First()
		cards = cards.Without(card.Set())
		held := s.held
		if !s.hand.Has(card.Kind()) {
			held &^= card.Kind().bit()
		}
		s.held = held
		s.handSize--
	}
}

// lose takes cards from a seat, wherever it has them.
func (g *Game) lose(seat int, cards Cards) {
	s := &g.seats[seat]
	s.remove(cards.among(s.hand))
	if shown := cards.among(s.shown); !shown.Empty() {
		s.shown = s.shown.Without(shown)
		g.measureDistances()
	}
}

// spend moves a seat's cards to the discards, and reports whether there were any.
func (g *Game) spend(verb string, seat int, targets Seats, cards Cards) bool {
	if cards.Empty() {
		return false
	}
	g.lose(seat, cards)
	g.discards = g.discards.With(cards)
	g.note(verb, seat, targets, cards)
	return true
}

// hand gives a seat a card that the witnesses see.
func (g *Game) hand(seat int, card Card, witnesses Seats) {
	g.seats[seat].add(card)
	g.seenBy[card] = witnesses
}

// transfer moves a card to the taker's hand. If it leaves a hand, the rest of
// the table no longer knows which cards stayed there.
func (g *Game) transfer(taker, owner int, card Card) {
	witnesses := g.living
	if hand := g.seats[owner].hand; card.Set().within(hand) {
		witnesses = only(owner) | only(taker)
		for held := range hand.All() {
			g.seenBy[held] &= witnesses
		}
	}
	g.lose(owner, card.Set())
	g.hand(taker, card, witnesses)
	g.note("take", taker, only(owner), card.Set())
}

func (g *Game) equip(seat int, card Cards) {
	s := &g.seats[seat]
	g.spend("discard", seat, 0, s.shown.Rivals(card.First().Kind()))
	s.shown = s.shown.With(card)
	g.measureDistances()
}

// measureDistances brings near and inRange up to date with deaths and equipment.
func (g *Game) measureDistances() {
	// The living are listed twice over, so that neighbours need no remainder.
	var ring [2 * MaxPlayers]Seats
	var guarded Seats
	count, n := g.living.Count(), 0
	for rest := g.living; rest != 0; rest &= rest - 1 {
		ring[n], ring[n+count] = rest&-rest, rest&-rest
		n++
		if g.seats[rest.From(0)].shown.Has(DefensiveHorse) {
			guarded |= rest & -rest
		}
	}
	for place, own := range ring[:count] {
		s := &g.seats[own.From(0)]
		// A defensive horse keeps its rider out of reach at the last step only.
		within := func(steps int) (seats Seats) {
			for step := 1; step <= min(steps, count/2); step++ {
				pair := ring[place+step] | ring[place+count-step]
				if step == steps {
					pair &^= guarded
				}
				seats |= pair
			}
			return seats
		}
		stride := s.shown.Of(OffensiveHorse).Count()
		s.near = within(1 + stride)
		s.inRange = s.near
		if reach := s.weapon().Range(); reach > 1 {
			s.inRange = within(reach + stride)
		}
	}
}

// weapon returns KindCount for a seat that has none.
func (s *seat) weapon() Kind { return s.shown.Rivals(Crossbow).First().Kind() }
