package ga

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/heurtune/heurtune/tuner"
)

// noise follows how much of the scores is luck. Every rate of the search lies
// between one for pure luck and one for none, by this measure.
type noise struct {
	// ofSlopes is luck's share in the differences between twins, and ofAll its
	// share in all differences from the centre. Both are running averages.
	ofSlopes, ofAll float64
	readings        float64
	// generations and games count how long luck has ruled the scores.
	generations, games float64
}

// measure takes a generation in which all candidates played at least this many games.
func (n *noise) measure(r reading, trials []tuner.Trial, games int) {
	// A failure may be a matter of luck too, and few games would hide how often it comes.
	if slices.ContainsFunc(trials, failed) {
		n.ofSlopes, n.ofAll = 1, 1
		return
	}
	variance, known := gameVariance(trials, r.unit)
	slopes, drops := meanSquare(r.slopes), meanSquare(r.drops)
	if !known || slopes+drops == 0 {
		return
	}
	variance /= float64(games)
	n.readings++
	// With few games a share can exceed 1, which keeps its mean true.
	rate := max(noiseRate, 1/(n.readings+noisePrior))
	n.ofSlopes += rate * (min(variance/2/(slopes+tiny), 2) - n.ofSlopes)
	n.ofAll += rate * (min(2*variance/(slopes+drops), 2) - n.ofAll)
}

func failed(trial tuner.Trial) bool { return trial.Failed }

// pass counts a generation. Clear scores make the search young again.
func (n *noise) pass(p plan) {
	n.generations = n.generations*(1-ageLoss*n.slopeClarity()) + p.span
	n.games = n.games*(1-memoryLoss*n.slopeClarity()) + float64(p.Total())
}

// age grows from 1, and reaches 2 after 20 noisy generations.
func (n *noise) age() float64 { return 1 + n.generations/20 }

func (n *noise) slopeClarity() float64 { return clarity(n.ofSlopes) }

// clarity goes from 0, where luck has a share of unclearNoise or more, to 1 where it has none.
func clarity(share float64) float64 { return max(1-share/unclearNoise, 0) }

func blend(ifNoisy, ifClear, clarity float64) float64 { return ifNoisy + clarity*(ifClear-ifNoisy) }

// gameVariance estimates the variance of one game's score in the given unit,
// apart from what a seed gives to all candidates alike. It compares the odd
// seeds with the even ones, for the candidates that played the most.
func gameVariance(trials []tuner.Trial, unit float64) (variance float64, known bool) {
	games := len(slices.MaxFunc(trials, func(a, b tuner.Trial) int { return len(a.Scores) - len(b.Scores) }).Scores)
	halves := [2]float64{float64((games + 1) / 2), -float64(games / 2)}
	var gaps []float64
	for _, trial := range trials {
		if len(trial.Scores) == games && games > 1 {
			gap := 0.0
			for i, score := range trial.Scores {
				gap += score / unit / halves[i%2]
			}
			gaps = append(gaps, gap)
		}
	}
	if len(gaps) < 2 {
		return 0, false
	}
	variance = stat.Variance(gaps, nil) / (1/halves[0] - 1/halves[1])
	return variance, !math.IsNaN(variance)
}
