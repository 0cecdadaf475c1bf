package sanguosha

import (
	"math/bits"
	"slices"
)

// shuffle makes cards the pile. One random word serves four cards: what a
// multiplication leaves in the low half is still as good as uniform.
func (g *Game) shuffle(cards Cards) {
	pile := &g.pile
	size := list(pile, list(pile, 0, cards.low, 0), cards.high, 64)
	g.pileSize = int(size)
	for i := uint64(0); i < size; {
		for random, end := g.shuffles.Uint64(), min(i+4, size); i < end; i++ {
			var place uint64
			place, random = bits.Mul64(random, i+1)
			pile[i&127], pile[place&127] = pile[place&127], pile[i&127]
		}
	}
}

// list adds the cards of one word of a set to a pile, and returns its new size.
func list(pile *[128]Card, size, word uint64, first Card) uint64 {
	for ; word != 0; word &= word - 1 {
		pile[size&127] = first + Card(bits.TrailingZeros64(word))
		size++
	}
	return size
}

// top takes the top card of a pile that is not empty.
func (g *Game) top() Card {
	g.pileSize--
	return g.pile[g.pileSize&127]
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
	for i := range g.rules.Players {
		g.at(i).knows = g.at(i).knows.Without(g.discards)
	}
	g.shuffle(g.discards)
	g.discards = Cards{}
	g.note("reshuffle", g.turn, 0, Cards{})
	return true
}

func (g *Game) draw(seat, count int) {
	var drawn Cards
	for count > g.pileSize {
		count -= g.pileSize
		if drawn = drawn.With(g.deliver(seat, g.pileSize)); !g.refill() {
			count = 0
		}
	}
	g.note("draw", seat, 0, drawn.With(g.deliver(seat, count)))
}

// deliver moves cards to a hand from a pile that has enough, and returns them.
func (g *Game) deliver(seat, count int) (cards Cards) {
	s, top := g.at(seat), g.pileSize
	held := s.held
	g.pileSize -= count
	s.handSize += count
	s.gained += int32(count)
	for i := g.pileSize; i < top; i++ {
		card := g.pile[i&127]
		cards, held = cards.With(card.Set()), held|card.Kind().bit()
	}
	s.hand, s.held = s.hand.With(cards), held
	g.nullifiers |= held.nullifier(seat)
	return cards
}

// turnUp takes up to count cards off the pile, face up.
func (g *Game) turnUp(count int) (cards Cards) {
	for ; count > 0 && (g.pileSize > 0 || g.refill()); count-- {
		cards = cards.With(g.top().Set())
	}
	return cards
}

// arrangePile lets a seat put each of the top cards back on the pile or beneath it.
func (g *Game) arrangePile(seat, count int) {
	if short := g.pileSize; short < count && !g.discards.Empty() {
		copy(g.arranged[:], g.pile[:short])
		g.refill()
		g.pileSize += copy(g.pile[g.pileSize:], g.arranged[:short])
	}
	g.arranged = [len(g.arranged)]Card{}
	count = min(count, g.pileSize)
	pile, cards := g.pile[:g.pileSize], g.arranged[:count]
	rest := len(pile) - count
	copy(cards, pile[rest:])
	slices.Reverse(cards)
	onTop := g.skillPlayer(seat).Arrange(View{g, seat}, cards)
	if onTop < 0 || onTop > count || setOf(cards) != setOf(pile[rest:]) {
		panic(foul{seat, setOf(cards)})
	}
	copy(pile[count-onTop:], pile[:rest])
	for i, card := range cards {
		if i < onTop {
			pile[len(pile)-1-i] = card
			g.note("top", seat, 0, card.Set())
		} else {
			pile[count-1-i] = card
			g.note("bottom", seat, 0, card.Set())
		}
	}
}

func setOf(cards []Card) (set Cards) {
	for _, card := range cards {
		set = set.With(card.Set())
	}
	return set
}
