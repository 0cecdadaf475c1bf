package tuner

import "github.com/heurtune/heurtune/heuristics"

// NewProblem returns the search for the weights of space that are not fixed.
func NewProblem(space heuristics.Space) Problem {
	axes := space.Tuned()
	problem := Problem{Start: axes.Point(axes.Starts()), Steps: make([]float64, len(axes))}
	for i, w := range axes {
		if w.Integer {
			axis := axes[i : i+1]
			problem.Steps[i] = axis.Point([]float64{w.Start + 0.5})[0] - axis.Point([]float64{w.Start - 0.5})[0]
		}
	}
	return problem
}
