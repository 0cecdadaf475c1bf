package synthetic

import (
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/heurtune/heurtune/heuristics"
)

// Clear returns problems on which the way to the optimum is long but plain to
// see. Their weights lie from -5 to 5, and a score is the negated loss plus
// independent noise.
func Clear() []*Problem {
	const width = 10
	sphere := func(offsets []float64) float64 { return width * width * floats.Dot(offsets, offsets) }
	slope := func(offsets []float64) float64 { return -width * floats.Sum(offsets) }
	var problems []*Problem
	for _, c := range []struct {
		name, summary          string
		weights, games         int
		start, best, deviation float64
		loss                   loss
	}{
		{"far", "Σ(x−4)² from −4", 20, 1000, -4, 4, 1, sphere},
		{"far", "Σ(x−4)² from −4", 5, 300, -4, 4, 1, sphere},
		{"near", "Σ(x−1)² from −2", 5, 100, -2, 1, 1, sphere},
		{"slope", "Σ(5−x) from 0", 20, 1000, 0, 5, 1, slope},
		{"rosenbrock", "Rosenbrock's function from 0; no noise", 5, 3000, 0, 1, 0, valley(width)},
	} {
		p := &Problem{
			Name: fmt.Sprintf("%s-%d", c.name, c.weights), Summary: c.summary, SmallBudget: c.games, LargeBudget: c.games,
			optimum: slices.Repeat([]float64{c.best}, c.weights), loss: c.loss, unit: 1, payoff: falling(0, -1), noise: normal(c.deviation),
		}
		for i := range c.weights {
			p.space = append(p.space, heuristics.Weight{Name: fmt.Sprintf("w%d", i), Start: c.start, Min: -width / 2, Max: width / 2})
		}
		problems = append(problems, p)
	}
	return problems
}
