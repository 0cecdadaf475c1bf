package tuner

import (
	"fmt"

	"github.com/heurtune/heurtune/heuristics"
)

// Pressed returns, for each weight, the bound that the search's answer lies
// near: "min", "max" or "". It also words them as a warning, if there are any.
func (c Checkpoint) Pressed(space heuristics.Space) (bounds []string, warning string) {
	const mostNamed = 20
	bounds = make([]string, len(space))
	if len(c.Recommended) == 0 {
		return bounds, ""
	}
	var named []string
	tied := map[int]bool{}
	for i, active := range space.Active(c.Recommended) {
		w := space[i]
		if active {
			bounds[i] = nearBound(w, c.Recommended[i])
		}
		if bounds[i] != "" && !tied[w.Tie] {
			named, tied[w.Tie] = append(named, fmt.Sprintf("%s (%s)", w.Name, bounds[i])), w.Tie != 0
		}
	}
	if named != nil {
		warning = "pressed against a bound, so a wider range may score better: " + listNames(named, mostNamed)
	}
	return bounds, warning
}

func nearBound(w heuristics.Weight, value float64) string {
	if w.Fixed || w.Choices.Len() > 0 || w.Integer && w.Max-w.Min == 1 { // a switch is always at a bound
		return ""
	}
	// An average of candidates stays a little inside a bound even if all of them push at it.
	const shareOfAxis, shareOfSpread = 0.03, 0.15
	alone, near := heuristics.Space{w}, shareOfAxis
	if spread := alone.Domain().Axes()[0].Spread; spread > 0 {
		near = min(near, shareOfSpread*spread)
	}
	switch at := alone.Point([]float64{value})[0]; {
	case value <= w.Nearest(w.Min) || at < near:
		return "min"
	case value >= w.Nearest(w.Max) || at > 1-near:
		return "max"
	}
	return ""
}
