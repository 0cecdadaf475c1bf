package main

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// row is how the tuners did on one problem with one budget.
type row struct {
	problem problem
	budget  int
	medians []float64 // by contender; NaN where it has not played
	best    int       // the peer with the highest median
	// p is the chance of so large a gap between the default and that peer, were
	// they equally good.
	p float64
	// share is the part of the budget in which the default's median reaches
	// that peer's final one: stages[0] if sooner, and infinite if never.
	share float64
}

func (r row) ahead() bool       { return r.medians[0] > r.medians[r.best] }
func (r row) significant() bool { return r.p < 0.05 }

// summarize leaves out what the default, or every peer, has yet to play.
func summarize(problems []problem, done *ledger) (rows []row) {
	for _, p := range problems {
		for _, budget := range p.budgets {
			r, finals := row{problem: p, budget: budget, best: -1}, [][]float64{}
			for i, c := range contenders {
				finals = append(finals, scoresAt(done.of(p.name, budget, c.name), -1))
				r.medians = append(r.medians, median(finals[i]))
				if c.peer && len(finals[i]) > 0 && (r.best < 0 || r.medians[i] > r.medians[r.best]) {
					r.best = i
				}
			}
			if r.best < 0 || len(finals[0]) == 0 {
				continue
			}
			var curve []float64
			for stage := range stages {
				curve = append(curve, median(scoresAt(done.of(p.name, budget, contenders[0].name), stage)))
			}
			r.p, r.share = rankSumTest(finals[0], finals[r.best]), shareToReach(curve, r.medians[r.best])
			rows = append(rows, r)
		}
	}
	return rows
}

// scoresAt takes -1 for each run's final answer.
func scoresAt(runs []entry, stage int) (scores []float64) {
	for _, run := range runs {
		scores = append(scores, run.Scores[(stage+len(run.Scores))%len(run.Scores)])
	}
	return scores
}

func median(values []float64) float64 {
	if len(values) == 0 {
		return math.NaN()
	}
	return stat.Quantile(0.5, stat.Empirical, slices.Sorted(slices.Values(values)), nil)
}

// shareToReach interpolates in the logarithm of the games. The curve must stay
// at the target from there on, so that a lucky stage does not count.
func shareToReach(curve []float64, target float64) float64 {
	for i, score := range slices.Backward(curve) {
		if score < target {
			if i == len(curve)-1 {
				return math.Inf(1)
			}
			return stages[i] * math.Pow(stages[i+1]/stages[i], (target-score)/(curve[i+1]-score))
		}
	}
	return stages[0]
}

// rankSumTest is the two-sided Mann-Whitney test, by the normal approximation
// with a continuity correction.
func rankSumTest(a, b []float64) (p float64) {
	wins := 0.0
	for _, x := range a {
		for _, y := range b {
			if x > y {
				wins++
			} else if x == y {
				wins += 0.5
			}
		}
	}
	pairs := float64(len(a) * len(b))
	z := (math.Abs(wins-pairs/2) - 0.5) / math.Sqrt(pairs*float64(len(a)+len(b)+1)/12)
	return min(2*distuv.UnitNormal.Survival(z), 1)
}
