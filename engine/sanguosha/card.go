package sanguosha

import (
	"iter"
	"math/bits"
)

// Card is one physical card. Cards are numbered by kind, and within a kind the
// black ones come first.
type Card uint8

// Unseen stands for a card of another player's hand, taken without looking. It
// is also the first card of an empty set.
const Unseen Card = 127

// Kind returns what the card does.
func (c Card) Kind() Kind { return deck.kinds[c&127] }

// Name returns the English name printed on the card, such as "red_hare".
func (c Card) Name() string { return deck.faces[c].name }

// Face returns the card's suit and rank, such as "♥Q".
func (c Card) Face() string {
	face := deck.faces[c]
	return suitSigns[face.suit] + rankSigns[face.rank]
}

// Set returns the set of this card alone.
func (c Card) Set() Cards { return deck.single[c&127] }

// Cards is a set of cards. The zero value is empty.
type Cards struct{ low, high uint64 }

// Empty reports whether the set has no card.
func (s Cards) Empty() bool { return s.low|s.high == 0 }

// Count returns the number of cards.
func (s Cards) Count() int { return bits.OnesCount64(s.low) + bits.OnesCount64(s.high) }

// First returns the card with the lowest number.
func (s Cards) First() Card {
	// A mask picks the word, since a branch would be mispredicted.
	upper := uint64(flag(s.low == 0))
	return Card(upper<<6 + uint64(bits.TrailingZeros64(s.low|s.high&-upper|1<<63)))
}

// Lowest returns the set of the first card alone, or an empty one.
func (s Cards) Lowest() Cards {
	low, borrow := bits.Sub64(0, s.low, 0)
	high, _ := bits.Sub64(0, s.high, borrow)
	return s.Among(Cards{low, high})
}

// With returns the cards that are in either set.
func (s Cards) With(t Cards) Cards { return Cards{s.low | t.low, s.high | t.high} }

// Without returns the cards that are not in t.
func (s Cards) Without(t Cards) Cards { return Cards{s.low &^ t.low, s.high &^ t.high} }

// Among returns the cards that are in both sets.
func (s Cards) Among(t Cards) Cards { return Cards{s.low & t.low, s.high & t.high} }

// Of returns the cards of one kind.
func (s Cards) Of(k Kind) Cards { return s.Among(deck.ofKind[k&31]) }

// Has reports whether the set has a card of this kind.
func (s Cards) Has(k Kind) bool { return !s.Of(k).Empty() }

// Rivals returns the cards that no player can have in front of them beside a
// card of kind k: for a weapon, all weapons.
func (s Cards) Rivals(k Kind) Cards { return s.Among(deck.rivals[k&31]) }

// Equipment returns the weapons, armour and horses.
func (s Cards) Equipment() Cards { return s.Among(deck.equipment) }

// Red returns the hearts and diamonds.
func (s Cards) Red() Cards { return s.Among(deck.red) }

// OfSuit returns the cards of one suit.
func (s Cards) OfSuit(suit Suit) Cards { return s.Among(deck.ofSuit[suit]) }

// All yields the cards in order.
func (s Cards) All() iter.Seq[Card] {
	return func(yield func(Card) bool) {
		for rest := s; !rest.Empty(); {
			card := rest.First()
			if !yield(card) {
				return
			}
			rest = rest.Without(card.Set())
		}
	}
}

// flip adds the cards of t that the set lacks, and takes out those that it has.
func (s Cards) flip(t Cards) Cards { return Cards{s.low ^ t.low, s.high ^ t.high} }

func (s Cards) within(t Cards) bool { return s.Without(t).Empty() }

// lone reports whether the set has exactly one card, faster than Count can.
func (s Cards) lone() bool { return !s.Empty() && s == s.Lowest() }

// nth returns the card that has n lower ones in the set.
func (s Cards) nth(n int) Card {
	for range n {
		s = s.Without(s.Lowest())
	}
	return s.First()
}
