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
	// entries has each tuner that has played, at its best setting.
	entries map[string]entry
	// ours is the default's entry, and best that of the peer with the highest median.
	ours, best entry
}

func (e entry) median() float64 { return median(e.Scores) }

// beats reports whether e has the higher median, or other is missing.
func (e entry) beats(other entry) bool { return other.Scores == nil || e.median() > other.median() }

// rows leaves out what no peer has played yet.
func (s suite) rows(done *ledger) (rows []row) {
	for _, p := range s.problems {
		for _, budget := range p.budgets {
			r := row{problem: p, budget: budget, entries: map[string]entry{}}
			for _, c := range s.contenders {
				e, played := done.entries[key{p.name, budget, c.name, c.setting}]
				if played && e.beats(r.entries[c.name]) {
					r.entries[c.name] = e
				}
				if played && c.peer && e.beats(r.best) {
					r.best = e
				}
			}
			if r.ours = r.entries[s.contenders[0].name]; r.best.Scores != nil {
				rows = append(rows, r)
			}
		}
	}
	return rows
}

// verdict is how one tuner stands against another.
type verdict string

const (
	farAhead  verdict = "ahead, significantly"
	ahead     verdict = "ahead"
	level     verdict = "level"
	behind    verdict = "behind"
	farBehind verdict = "behind, significantly"
	unplayed  verdict = ""
)

func judge(ours, theirs entry) verdict {
	if ours.Scores == nil {
		return unplayed
	}
	switch lead, significant := ours.median()-theirs.median(), rankSumTest(ours.Scores, theirs.Scores) < 0.05; {
	case lead > 0 && significant:
		return farAhead
	case lead > 0:
		return ahead
	case lead < 0 && significant:
		return farBehind
	case lead < 0:
		return behind
	}
	return level
}

func (r row) verdict() verdict { return judge(r.ours, r.best) }

// share is the part of the budget in which the default's median reaches the best
// peer's final one: stages[0] if sooner, and infinite if never.
func (r row) share() float64 { return shareToReach(r.ours.Curve, r.best.median()) }

func median(values []float64) float64 {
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
