package tuner

import (
	"slices"

	"github.com/heurtune/heurtune/heuristics"
)

// NewProblem returns the search for the weights of space that are not fixed.
func NewProblem(space heuristics.Space) Problem {
	domain := space.Domain()
	problem := Problem{Start: space.Point(space.Starts()), Steps: []float64{}}
	for _, axis := range domain.Axes() {
		problem.Steps = append(problem.Steps, axis.Step)
		problem.Spreads = append(problem.Spreads, axis.Spread)
		problem.Options = append(problem.Options, axis.Options)
	}
	problem.Spreads, problem.Options = unlessZero(problem.Spreads), unlessZero(problem.Options)
	if slices.ContainsFunc(space, func(w heuristics.Weight) bool { return w.When != "" }) {
		problem.Active = domain.ActiveAxes
	}
	if space.Constraints() != nil {
		problem.repair = domain.Repair
	}
	return problem
}

func unlessZero[T int | float64](list []T) []T {
	if slices.ContainsFunc(list, func(x T) bool { return x != 0 }) {
		return list
	}
	return nil
}

// Repaired returns a point of the cube near the given one that meets every
// constraint. It returns the same coordinates if they already do.
func (p Problem) Repaired(point []float64) []float64 {
	if p.repair == nil {
		return point
	}
	return p.repair(point)
}

// ActiveIn returns Active for each point, or nil if every axis always is.
func (p Problem) ActiveIn(points [][]float64) (active [][]bool) {
	for _, point := range points {
		if p.Active != nil {
			active = append(active, p.Active(point))
		}
	}
	return active
}
