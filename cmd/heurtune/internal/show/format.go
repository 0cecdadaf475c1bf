// Package show writes results and progress for people at a terminal. It uses no
// colour, and fits what it writes to the terminal's width.
package show

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"runtime"
	"strings"
	"time"

	"github.com/heurtune/heurtune/heuristics/option"
	"github.com/heurtune/heurtune/tuner"
	"github.com/heurtune/heurtune/tuner/stats"
)

// Count returns a whole number with commas between thousands.
func Count(n int) string { return stats.Fixed(float64(n), 0) }

// Plural returns a count with its noun.
func Plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Count(n) + " " + noun
}

// Estimate returns a mean of so many games, and its 95% interval.
func Estimate(e stats.Estimate, games int) string {
	if games == 1 {
		return stats.Number(e.Mean) + " (one game gives no interval)"
	}
	mean, low, high := e.Rounded()
	return fmt.Sprintf("%s (95%%: %s to %s)", mean, low, high)
}

// Rate returns a number of things a second in three digits or so.
func Rate(perSecond float64) string {
	if perSecond >= 1e6 {
		return stats.Fixed(perSecond/1e6, stats.Decimals(perSecond/1e6, 3)) + " M"
	}
	return stats.Fixed(perSecond, stats.Decimals(perSecond, 3))
}

// Speed says how fast games were played.
func Speed(games int, moves int64, seconds float64) string {
	text := fmt.Sprintf("%s in %s: %s games/s", Plural(games, "game"), Seconds(seconds), Rate(float64(games)/seconds))
	if moves > 0 {
		text += fmt.Sprintf(", %s moves/s", Rate(float64(moves)/seconds))
	}
	return text
}

// Duration returns d without digits that nobody reads.
func Duration(d time.Duration) string {
	unit := time.Duration(1)
	for unit < time.Second && d >= 100*unit {
		unit *= 10
	}
	text := d.Round(unit).String()
	if strings.HasSuffix(text, "m0s") {
		text = strings.TrimSuffix(text, "0s")
	}
	if strings.HasSuffix(text, "h0m") {
		text = strings.TrimSuffix(text, "0m")
	}
	return text
}

// Seconds is Duration for a number of seconds.
func Seconds(seconds float64) string {
	const century = 100 * 365 * 24 * 3600 // a time.Duration holds little more
	return Duration(time.Duration(math.Min(seconds, century) * float64(time.Second)))
}

// Budget lists a budget's limits.
func Budget(budget tuner.Budget) string {
	var limits []string
	if budget.Games > 0 {
		limits = append(limits, Plural(budget.Games, "game"))
	}
	if budget.Generations > 0 {
		limits = append(limits, Plural(budget.Generations, "generation"))
	}
	if budget.Time > 0 {
		limits = append(limits, Duration(budget.Time))
	}
	if budget.HasTarget {
		limits = append(limits, "a score of "+option.FormatNumber(budget.Target))
	}
	if budget.Stall > 0 {
		limits = append(limits, Plural(budget.Stall, "game")+" without a gain")
	}
	return strings.Join(limits, " or ")
}

var plainArgument = regexp.MustCompile(`^[\pL\pN_./:+-]+$`)

// Argument quotes a path so that a shell passes it on as one argument, unchanged.
func Argument(path string) string {
	if strings.HasPrefix(path, "-") {
		path = "./" + path
	}
	switch {
	case plainArgument.MatchString(path):
		return path
	case runtime.GOOS == "windows": // no path there has a double quote
		return `"` + path + `"`
	default:
		return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
	}
}

// TunedWeights counts the weights that a config tunes, and says whose they are.
func TunedWeights(count int, game string) string {
	owner := map[string]string{"external": "your program", "uci": "your engine"}[game]
	return Plural(count, "weight") + " of " + cmp.Or(owner, game)
}
