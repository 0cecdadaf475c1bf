package tuner

import (
	"math"

	"github.com/heurtune/heurtune/engine/rng"
	"github.com/heurtune/heurtune/heuristics"
)

// gameList is the games that a generation's candidates share, or the sets of
// weights in one block of a match.
type gameList struct {
	seeds     seedList
	opponents [][]float64
	key       uint64
}

func newGameList(seeds seedList, opponents [][]float64) gameList {
	key := rng.Derive(seeds.key, uint64(seeds.skipped))
	for _, opponent := range opponents {
		key = hashValues(key, opponent)
	}
	return gameList{seeds: seeds, opponents: opponents, key: key}
}

func hashValues(key uint64, values []float64) uint64 {
	for _, value := range values {
		key = (key ^ key>>29 ^ math.Float64bits(value)) * 0xff51afd7ed558ccd
	}
	return rng.Derive(key)
}

// outcomeList is how one set of weights did in the first games of a gameList.
//
// Outcomes arrive in any order, but are reviewed in the list's order, and only
// reviewed ones count. So what becomes of weights that fail does not depend on
// the workers or on an interruption.
type outcomeList struct {
	weights   []float64
	opponents [][]float64
	seeds     seedList
	key       uint64
	// vital says that the other lists are of no use if these weights are given up.
	vital bool
	// tolerance is the most suspicion that the weights may draw.
	tolerance int

	// asked is how many games are wanted for their scores. Any after those are
	// played only to see whether a failure repeats.
	asked    int
	outcomes []heuristics.Outcome
	known    []bool

	reviewed  int
	failedAt  []int // the places of the reviewed games that failed
	suspicion int
	// failure is set once the weights are held to be the cause of their failures.
	failure *heuristics.Failure
}

func (g gameList) newOutcomeList(weights []float64, tolerance int) *outcomeList {
	return &outcomeList{weights: weights, opponents: g.opponents, seeds: g.seeds, key: hashValues(g.key, weights), tolerance: tolerance}
}

// ask wants the scores of so many games in all.
func (l *outcomeList) ask(games int) {
	l.asked = games
	l.grow(games)
}

func (l *outcomeList) grow(games int) {
	if more := games - len(l.outcomes); more > 0 {
		l.outcomes = append(l.outcomes, make([]heuristics.Outcome, more)...)
		l.known = append(l.known, make([]bool, more)...)
	}
}

// enter records the outcomes that are new, and counts those that were asked for.
func (l *outcomeList) enter(first int, outcomes []heuristics.Outcome) (entered int) {
	for i, outcome := range outcomes {
		if at := first + i; at < len(l.known) && !l.known[at] {
			l.outcomes[at], l.known[at] = outcome, true
			if at < l.asked {
				entered++
			}
		}
	}
	return entered
}

// open reports whether the list still waits for a game.
func (l *outcomeList) open() bool { return l.failure == nil && l.reviewed < len(l.outcomes) }

// gaps yields the start and end of each stretch of outcomes that are not in.
func (l *outcomeList) gaps(yield func(start, end int) bool) {
	// A failure ends its job. Where failures come now and then, short jobs keep
	// the workers busy; where they may be the rule, one long job wastes least.
	const shortJob = 32
	longest := len(l.known)
	if len(l.failedAt) > 0 && l.suspicion <= 0 {
		longest = shortJob
	}
	for start := l.reviewed; start < len(l.known); {
		end := start
		for end < len(l.known) && !l.known[end] && end-start < longest {
			end++
		}
		if end > start && !yield(start, end) {
			return
		}
		start = max(end, start+1)
	}
}

// score returns the score of a game that was reviewed and did not fail.
func (l *outcomeList) score(at int) (score float64, ok bool) {
	if at >= l.reviewed || failed(l.outcomes[at]) {
		return 0, false
	}
	return l.outcomes[at].Score, true
}

// total sums the scores among the first games.
func (l *outcomeList) total(games int) (sum float64, scored int) {
	for at := range games {
		if score, ok := l.score(at); ok {
			sum, scored = sum+score, scored+1
		}
	}
	return sum, scored
}
