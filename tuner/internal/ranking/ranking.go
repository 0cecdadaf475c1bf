// Package ranking orders a generation's candidates, with fair shares for ties.
package ranking

import (
	"cmp"
	"math"
	"slices"

	"github.com/heurtune/heurtune/tuner"
)

// Failed is the mean of a failed candidate: below every real one, yet finite.
const Failed = -math.MaxFloat64

// Mean returns the mean of a trial's scores, or Failed.
func Mean(trial tuner.Trial) float64 {
	if trial.Failed || len(trial.Scores) == 0 {
		return Failed
	}
	// Scaling by a power of two keeps ties exact and huge scores from overflowing.
	const scale = 1 << 40
	sum := 0.0
	for _, score := range trial.Scores {
		sum += score / scale
	}
	return max(sum/float64(len(trial.Scores))*scale, math.Nextafter(Failed, 0))
}

// Means returns each trial's Mean.
func Means(trials []tuner.Trial) []float64 {
	means := make([]float64, len(trials))
	for i, trial := range trials {
		means[i] = Mean(trial)
	}
	return means
}

// Order returns the indexes of means, best first; ties keep their order.
func Order(means []float64) []int {
	order := make([]int, len(means))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(cmp.Compare(means[b], means[a]), a-b) })
	return order
}

// Share gives each candidate the prize of its rank; prizes[0] is the best's.
// Candidates that tie split their prizes, so that their order decides nothing.
func Share(means, prizes []float64) []float64 {
	order, shares := Order(means), make([]float64, len(means))
	for first := 0; first < len(order); {
		end, total := first, 0.0
		for ; end < len(order) && means[order[end]] == means[order[first]]; end++ {
			total += prizes[end]
		}
		for _, i := range order[first:end] {
			shares[i] = total / float64(end-first)
		}
		first = end
	}
	return shares
}
