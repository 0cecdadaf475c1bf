package heuristics

import (
	"slices"
	"strings"

	"github.com/heurtune/heurtune/heuristics/option"
)

// The values of [Info.Opponent] that are not files.
const (
	OpponentStart = "start" // the config's start weights
	OpponentPool  = "pool"  // those, and the run's earlier champions
	OpponentSelf  = "self"  // the generation's other candidates; outside a search, the start weights
	// OpponentDefaults is a program without any weights set. It ignores a job's opponents.
	OpponentDefaults = "defaults"
)

var opponentWords = []string{OpponentStart, OpponentPool, OpponentSelf}

// ReadOpponent reads player.opponent: start, pool, self, one of the game's own
// words, or a reference to weights. A fallback of "" makes the key optional.
func ReadOpponent(player *option.Reader, fallback, meaning string, ownWords ...string) string {
	opponent := strings.TrimSpace(player.Text("opponent", fallback, meaning))
	switch word := strings.ToLower(opponent); {
	case slices.Contains(opponentWords, word) || slices.Contains(ownWords, word):
		return word
	case word == OpponentDefaults:
		player.Refuse("opponent", "can be defaults only for game: uci; start plays against the start weights")
	case word == "" && fallback != "":
		player.Refuse("opponent", "is empty: give start, pool, self or a weights file")
	default:
		return opponent
	}
	return fallback
}

// OpponentIsFile reports whether [Info.Opponent] is a reference to weights.
func (i Info) OpponentIsFile() bool {
	return i.Opponent != "" && i.Opponent != OpponentDefaults && !slices.Contains(opponentWords, i.Opponent)
}

// FitsOpponent reports whether values has one for each weight of an evaluator that an opponent may use.
func (i Info) FitsOpponent(values []float64) bool {
	for _, space := range i.OpponentSpaces {
		if len(values) == len(space) {
			return true
		}
	}
	return len(values) == len(i.Space)
}

// Pair is how a candidate did on a seed that it played once from each side.
type Pair struct{ Wins, Draws int }

// PairOutcome returns the outcome of two games with results from 0 for a loss to
// 1 for a win. The lowest four bits of Detail are those that [PairOf] reads. The
// next four have the first game alone, which tells a level pair from its mirror image.
func PairOutcome(first, second float64) Outcome {
	opener := ResultDetail(first - 0.5)
	return Outcome{Score: (first + second) / 2, Detail: opener<<4 + opener + ResultDetail(second-0.5)}
}

// ResultDetail is what one game of a pair adds to Detail, given the candidate's lead in it.
func ResultDetail(lead float64) uint64 {
	switch {
	case lead > 0:
		return 1
	case lead == 0:
		return 1 << 2
	}
	return 0
}

// PairOf is the [Info.Pair] of a game that uses [PairOutcome] or [ResultDetail].
func PairOf(o Outcome) Pair { return Pair{Wins: int(o.Detail & 3), Draws: int(o.Detail >> 2 & 3)} }
