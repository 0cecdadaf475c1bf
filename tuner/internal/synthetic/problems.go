package synthetic

import (
	"fmt"
	"math"

	"github.com/heurtune/heurtune/engine/rng"
	"github.com/heurtune/heurtune/heuristics"
)

// All returns the problems that have plain numbers, much noise and an ordinary
// start. A name ends in the number of weights.
func All() []*Problem {
	directions := place(25, Problem{
		Name: "ratios", Summary: "only the weights' ratios count; skewed noise", SmallBudget: 5000, LargeBudget: 50_000,
		loss: sum(25, 100, square), payoff: levelling(100, 50), noise: skewed(0.7), shared: 0.2,
	})
	directions.setLoss(ratios(directions.space.Point(directions.optimum), directions.loss))
	return []*Problem{
		place(5, Problem{
			Name: "bowl", Summary: "a round bowl; normal noise", SmallBudget: 1000, LargeBudget: 10_000,
			loss: sum(5, 1, square), payoff: levelling(100, 60), noise: normal(40), shared: 0.5,
		}),
		place(10, Problem{
			Name: "ellipsoid", Summary: "rotated, condition 1,000; little noise", SmallBudget: 3000, LargeBudget: 30_000,
			loss: rotated(10, sum(10, 1000, square)), payoff: falling(100, 50), noise: normal(5), shared: 0.5,
		}),
		place(12, Problem{
			Name: "terraces", Summary: "plateaus; noise mostly shared", SmallBudget: 3000, LargeBudget: 30_000,
			loss: sum(12, 10, terraced), payoff: falling(0, -1), noise: normal(2), shared: 0.9,
		}),
		place(20, Problem{
			Name: "outliers", Summary: "condition 100; heavy-tailed noise", SmallBudget: 5000, LargeBudget: 50_000,
			loss: sum(20, 100, square), payoff: levelling(100, 50), noise: heavy(20), shared: 0.3,
		}),
		place(30, Problem{
			Name: "lopsided", Summary: "rotated, condition 100, steeper on one side; skewed noise",
			SmallBudget: 10_000, LargeBudget: 100_000,
			loss: rotated(30, sum(30, 100, lopsided)), payoff: levelling(100, 40), noise: skewed(0.5), shared: 0.1,
		}),
		place(50, Problem{
			Name: "duel", Summary: "condition 1,000, steeper on one side; win or lose", SmallBudget: 20_000, LargeBudget: 200_000,
			loss: sum(50, 1000, lopsided), payoff: levelling(0.7, 0.5), noise: winOrLose, shared: 0.7,
		}),
		place(6, Problem{
			Name: "coin", Summary: "rotated, condition 30; win or lose", SmallBudget: 2000, LargeBudget: 20_000,
			loss: rotated(6, sum(6, 30, lopsided)), payoff: levelling(0.75, 0.5), noise: winOrLose, shared: 0.3,
		}),
		place(8, Problem{
			Name: "valley", Summary: "Rosenbrock's curved valley; little noise", SmallBudget: 3000, LargeBudget: 30_000,
			loss: valley(6), payoff: falling(100, 50), noise: normal(5), shared: 0.5,
		}),
		place(15, Problem{
			Name: "ripples", Summary: "many local optima; heavy-tailed noise", SmallBudget: 5000, LargeBudget: 50_000,
			loss: rotated(15, sum(15, 10, rippled)), payoff: falling(100, 50), noise: heavy(15), shared: 0.5,
		}),
		onGrid(place(16, Problem{
			Name: "integers", Summary: "whole numbers, a quarter of them best on a bound; normal noise",
			SmallBudget: 3000, LargeBudget: 30_000,
			loss: sum(16, 30, square), payoff: levelling(100, 50), noise: normal(30), shared: 0.5,
		})),
		directions,
		place(40, Problem{
			Name: "needle", Summary: "rotated, condition 10,000; normal noise", SmallBudget: 10_000, LargeBudget: 100_000,
			loss: rotated(40, sum(40, 10_000, square)), payoff: levelling(100, 50), noise: normal(15), shared: 0.5,
		}),
		place(100, Problem{
			Name: "league", Summary: "rotated, condition 100; win or lose", SmallBudget: 30_000, LargeBudget: 300_000,
			loss: rotated(100, sum(100, 100, square)), payoff: levelling(0.75, 0.5), noise: winOrLose, shared: 0.6,
		}),
	}
}

// place gives p n weights from 0 to 10, with a start and an optimum at random.
func place(n int, p Problem) *Problem {
	stream := rng.New(uint64(n), 1)
	p.Name = fmt.Sprintf("%s-%d", p.Name, n)
	for i := range n {
		p.space = append(p.space, heuristics.Weight{Name: fmt.Sprintf("w%d", i), Start: 2 + 6*stream.Float64(), Max: 10})
		p.optimum = append(p.optimum, 1.5+7*stream.Float64())
	}
	p.setLoss(p.loss)
	return &p
}

// onGrid makes p's weights integers, and puts every fourth optimum on a bound.
func onGrid(p *Problem) *Problem {
	for i := range p.space {
		w := &p.space[i]
		w.Integer, w.Start, p.optimum[i] = true, math.Round(w.Start), math.Round(p.optimum[i])
		if i%4 == 1 {
			p.optimum[i] = w.Max * math.Round(p.optimum[i]/w.Max)
		}
	}
	p.setLoss(p.loss)
	return p
}

func (p *Problem) setLoss(l loss) { p.loss, p.unit = l, l(p.offsets(p.space.Starts())) }
