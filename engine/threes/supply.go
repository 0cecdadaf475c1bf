package threes

const (
	bonusInterval = 21
	firstBonus    = 4 // the rank of 6
	bonusDistance = 3 // a bonus is an eighth of the largest tile at most
	widestHint    = 3
	// CardsOfAKind is how many each of 1, 2 and 3 a new deck has.
	CardsOfAKind = 4
)

// Hint is what the player knows of the next tile: it is one of Count
// consecutive ranks from First.
type Hint struct{ First, Count uint8 }

// Chance returns the probability that the next tile is the hint's i-th.
func (r Rules) Chance(hint Hint, i int) float64 {
	if r == Simple {
		return float64(simpleFifths[i]) / 5
	}
	return 1 / float64(hint.Count)
}

var simpleFifths = [3]uint32{2, 2, 1}

// Supply is what a player who counts can know of the tiles to come. The game
// draws from it as it goes, so there is no hidden order to see. The zero
// Supply is a new deck.
type Supply struct {
	// Deck has the numbers of 1s, 2s and 3s left.
	Deck  [3]uint8
	drawn uint8 // draws so far in this block of 21
	dealt bool  // this block has had its bonus
}

// Key returns a number below 2^15 that tells supplies apart.
func (s Supply) Key() uint32 {
	key := uint32(s.Deck[0]) | uint32(s.Deck[1])<<3 | uint32(s.Deck[2])<<6 | uint32(s.drawn)<<9
	if s.dealt {
		key |= 1 << 14
	}
	return key
}

// Draw is one way in which the next hint can turn out.
type Draw struct {
	Hint        Hint
	Left        Supply
	Probability float64
}

// AppendDraws appends every possible draw, by rising rank, for a board whose
// highest rank is largest.
func (r Rules) AppendDraws(draws []Draw, s Supply, largest int) []Draw {
	if r == Simple {
		return append(draws, Draw{Hint: Hint{1, 3}, Probability: 1})
	}
	bonus := 0.0
	if odds := s.bonusOdds(largest); odds > 0 {
		bonus = 1 / float64(odds)
	}
	ordinary := r.counted(s, largest, false).refilled()
	for kind, cards := range ordinary.Deck {
		if cards > 0 && bonus < 1 {
			left := ordinary
			left.Deck[kind]--
			draws = append(draws, Draw{Hint{uint8(kind + 1), 1}, left, (1 - bonus) * float64(cards) / float64(ordinary.cards())})
		}
	}
	width, windows := bonusWindows(largest)
	for i := 0; i < windows && bonus > 0; i++ {
		draws = append(draws, Draw{Hint{uint8(firstBonus + i), uint8(width)}, r.counted(s, largest, true), bonus / float64(windows)})
	}
	return draws
}

// bonusOdds returns n if the next draw is a bonus one time in n, and 0 if never.
func (s *Supply) bonusOdds(largest int) int {
	if largest < firstBonus+bonusDistance || s.dealt {
		return 0
	}
	return bonusInterval - int(s.drawn)
}

// bonusWindows returns the width of a bonus hint and the number of such hints.
func bonusWindows(largest int) (width, windows int) {
	ranks := largest - bonusDistance - firstBonus + 1
	width = min(ranks, widestHint)
	return width, ranks - width + 1
}

// counted notes one more draw in the block. Blocks begin once a bonus is possible.
func (r Rules) counted(s Supply, largest int, bonus bool) Supply {
	if r != OfficialBlocks || largest < firstBonus+bonusDistance {
		return s
	}
	if s.drawn++; s.drawn == bonusInterval {
		return Supply{Deck: s.Deck}
	}
	s.dealt = s.dealt || bonus
	return s
}

func (s Supply) cards() uint8 { return s.Deck[0] + s.Deck[1] + s.Deck[2] }

func (s Supply) refilled() Supply {
	if s.cards() == 0 {
		s.Deck = [3]uint8{CardsOfAKind, CardsOfAKind, CardsOfAKind}
	}
	return s
}
