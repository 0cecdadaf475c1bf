package tuner

import (
	"fmt"
	"strings"

	"github.com/heurtune/heurtune/heuristics"
)

// Pressed returns, for each weight, the bound that the search's answer lies
// near: "min", "max" or "". It also words them as a warning, if there are any.
func (c Checkpoint) Pressed(space heuristics.Space) (bounds []string, warning string) {
	// An average of candidates stays a little inside a bound even if all of them push at it.
	const near, mostNamed = 0.03, 20
	bounds = make([]string, len(space))
	var named []string
	for i, value := range c.Recommended {
		w := space[i]
		if w.Fixed || w.Integer && w.Max-w.Min == 1 { // a switch is always at a bound
			continue
		}
		switch at := space[i : i+1].Point([]float64{value})[0]; {
		case value <= w.Min || at < near:
			bounds[i] = "min"
		case value >= w.Max || at > 1-near:
			bounds[i] = "max"
		default:
			continue
		}
		named = append(named, fmt.Sprintf("%s (%s)", w.Name, bounds[i]))
	}
	if len(named) > mostNamed {
		named = append(named[:mostNamed], fmt.Sprintf("and %d more", len(named)-mostNamed))
	}
	if named != nil {
		warning = "pressed against a bound, so a wider range may score better: " + strings.Join(named, ", ")
	}
	return bounds, warning
}
