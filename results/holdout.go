package results

import (
	"fmt"
	"strconv"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/option"
)

// goal says which way a score is better. The zero goal is unknown.
type goal string

const (
	maximize goal = "maximize"
	minimize goal = "minimize"
)

func goalOf(info heuristics.Info) goal {
	if info.Minimize {
		return minimize
	}
	return maximize
}

// knownGoal asks a built-in game, whose files record no goal.
func (f WeightsFile) knownGoal() goal {
	if f.goal == "" {
		if game, err := f.builtInGame(); err == nil {
			return goalOf(game.Info())
		}
	}
	return f.goal
}

// HoldoutWarning returns a warning with both scores if the hold-out found the
// weights worse than the start weights, and otherwise "". If the goal is
// unknown, it warns of a lower score, since most runs maximize.
func (f WeightsFile) HoldoutWarning() string {
	h := f.Holdout
	if h == nil {
		return ""
	}
	tuned, start := distinguish(h.Mean, h.StartMean)
	scored := fmt.Sprintf("the tuned weights scored %s on %d held-out games", tuned, h.Games)
	switch goal := f.knownGoal(); {
	case goal == maximize && h.Mean < h.StartMean:
		return fmt.Sprintf("%s, which is worse than the start weights' %s", scored, start)
	case goal == minimize && h.Mean > h.StartMean:
		return fmt.Sprintf("%s, which is worse than the start weights' %s, as lower is better", scored, start)
	case goal == "" && h.Mean < h.StartMean:
		return fmt.Sprintf("%s, below the start weights' %s; that is worse unless the goal was to minimize, which the file does not say", scored, start)
	}
	return ""
}

// distinguish rounds two numbers to five digits, or to as many as tell them apart.
func distinguish(x, y float64) (string, string) {
	round := func(x float64, digits int) float64 {
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'g', digits, 64), 64)
		return rounded
	}
	digits := 5
	for x != y && round(x, digits) == round(y, digits) {
		digits++
	}
	return option.FormatNumber(round(x, digits)), option.FormatNumber(round(y, digits))
}
