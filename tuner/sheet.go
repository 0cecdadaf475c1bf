package tuner

import (
	"math"
	"slices"

	"github.com/heurtune/heurtune/engine/rng"
	"github.com/heurtune/heurtune/heuristics"
)

// sheet is the games of one set of weights on one list of seeds.
type sheet struct {
	weights []float64
	key     uint64
	// vital makes a failure stop the round, since the other games are then moot.
	vital bool

	outcomes []heuristics.Outcome // as many as were asked for so far
	known    []bool               // which outcomes are in
	failure  *heuristics.Failure
}

// grow asks for the first games of the list.
func (s *sheet) grow(games int) {
	if more := games - len(s.outcomes); more > 0 {
		s.outcomes = append(s.outcomes, make([]heuristics.Outcome, more)...)
		s.known = append(s.known, make([]bool, more)...)
	}
}

// enter records the outcomes that were asked for and are new, and counts them.
func (s *sheet) enter(first int, outcomes []heuristics.Outcome) (entered int) {
	for i, outcome := range outcomes {
		if at := first + i; at < len(s.known) && !s.known[at] {
			s.outcomes[at], s.known[at] = outcome, true
			entered++
			if s.failure == nil {
				s.failure = outcome.Failure
			}
		}
	}
	return entered
}

// incomplete reports whether the sheet still waits for a game.
func (s *sheet) incomplete() bool { return s.failure == nil && slices.Contains(s.known, false) }

// gaps yields the start and end of each stretch of outcomes that are not in.
func (s *sheet) gaps(yield func(start, end int) bool) {
	for start := 0; start < len(s.known); start++ {
		end := start
		for end < len(s.known) && !s.known[end] {
			end++
		}
		if end > start && !yield(start, end) {
			return
		}
		start = end
	}
}

// table is what the sheets of one generation, or one block of a match, share.
type table struct {
	seeds     seedList
	opponents [][]float64
	key       uint64
}

func newTable(seeds seedList, opponents [][]float64) table {
	key := rng.Derive(seeds.key, uint64(seeds.skipped))
	for _, opponent := range opponents {
		key = hashValues(key, opponent)
	}
	return table{seeds: seeds, opponents: opponents, key: key}
}

func (t table) newSheet(weights []float64) *sheet {
	return &sheet{weights: weights, key: hashValues(t.key, weights)}
}

func hashValues(key uint64, values []float64) uint64 {
	for _, value := range values {
		key = (key ^ key>>29 ^ math.Float64bits(value)) * 0xff51afd7ed558ccd
	}
	return rng.Derive(key)
}
