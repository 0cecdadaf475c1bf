package ga

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/heurtune/heurtune/tuner"
)

// centreLead returns the share of the children that the centre, which comes
// first, beats, less the share that beat it. It is 0 when mutation's effects
// drown in the noise, and 1 when mutation ruins every child.
func centreLead(means []float64) float64 {
	lead := 0
	for _, mean := range means[1:] {
		lead += cmp.Compare(means[0], mean)
	}
	return float64(lead) / float64(len(means)-1)
}

// wantedLead is the lead at which mutation is large enough to show through the
// noise, and small enough to describe the centre's surroundings.
func wantedLead(weights, generation int) float64 {
	return max(firstLead+leadByWeights*math.Log(float64(weights)/20)-leadByAge*math.Log(age(generation)), 0.1)
}

// signalShare estimates how much of the variance of the candidates' means is
// real: it is the correlation of their scores on the odd and on the even seeds,
// stepped up to all seeds by the Spearman-Brown formula.
func signalShare(trials []tuner.Trial) (share float64, known bool) {
	var halves [2][]float64
	for _, trial := range trials {
		if len(trial.Scores) < 2 {
			continue
		}
		var sums [2]float64
		for i, score := range trial.Scores {
			sums[i%2] += score
		}
		halves[0], halves[1] = append(halves[0], sums[0]), append(halves[1], sums[1])
	}
	if len(halves[0]) < 3 {
		return 0, false
	}
	r := max(stat.Correlation(halves[0], halves[1], nil), -1.0/3)
	return 2 * r / (1 + r), !math.IsNaN(r) && !math.IsInf(r, 0)
}

func allEqual(means []float64) bool { return slices.Min(means) == slices.Max(means) }
