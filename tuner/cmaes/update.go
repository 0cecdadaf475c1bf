package cmaes

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/heurtune/heurtune/tuner/internal/cube"
	"github.com/heurtune/heurtune/tuner/internal/ranking"
)

// rates are the tutorial's default parameters, with positive weights only.
type rates struct {
	weights               []float64 // by rank
	parents               float64   // μ_eff
	sigmaPath, damping    float64   // c_σ, d_σ
	shapePath, one, every float64   // c_c, c_1, c_μ
}

func newRates(weights, population int, separable bool) rates {
	r := rates{weights: make([]float64, population)}
	for rank := range population / 2 {
		r.weights[rank] = math.Log(float64(population+1)/2) - math.Log(float64(rank+1)) // (49)
	}
	floats.Scale(1/floats.Sum(r.weights), r.weights)
	n, mu := float64(weights), 1/floats.Dot(r.weights, r.weights)
	r.parents = mu
	r.sigmaPath = (mu + 2) / (n + mu + 5) // (55)
	r.damping = 1 + 2*max(0, math.Sqrt((mu-1)/(n+1))-1) + r.sigmaPath
	r.shapePath = (4 + mu/n) / (n + 4 + 2*mu/n)        // (56)
	r.one = 2 / ((n+1.3)*(n+1.3) + mu)                 // (57)
	r.every = 2 * (mu - 2 + 1/mu) / ((n+2)*(n+2) + mu) // (58)
	if separable {
		// A diagonal has fewer numbers to learn, so it may learn faster.
		r.one, r.every = r.one*(n+2)/3, r.every*(n+2)/3
	}
	r.every = min(r.every, 1-r.one)
	return r
}

// choiceRate is how far one generation moves the shares of options.
const choiceRate = 0.2

func (o *optimizer) learn(means []float64) {
	r := newRates(len(o.mean), len(means), o.covariance.separable())
	weights, active := ranking.Share(means, r.weights), o.problem.ActiveIn(o.points)
	o.choices.Learn(o.points, weights, active, choiceRate)
	switch {
	case len(o.numbers) == 0:
	case active == nil:
		o.update(r, weights)
	default:
		o.updateActive(r, weights, active)
	}
}

// updateActive is update, with each axis changed only by the parents in which it
// was active. Its deviation thus does not shrink with the others' while it waits.
func (o *optimizer) updateActive(r rates, weights []float64, active [][]bool) {
	mean, part := slices.Clone(o.mean), make([]float64, len(o.mean))
	for k, weight := range weights {
		for i, axis := range o.numbers {
			if active[k][axis] {
				mean[i] += weight * o.sigma * o.steps[k][i]
				part[i] += weight
			}
		}
	}
	factors := o.covariance.deviations()
	floats.Scale(o.sigma, factors)
	o.update(r, weights)
	for i, deviation := range o.covariance.deviations() {
		factors[i] = math.Pow(factors[i]/(o.sigma*deviation), 1-part[i])
	}
	o.mean = mean
	o.covariance.stretch(factors)
}

// update moves the mean and adapts the step size and the covariance.
func (o *optimizer) update(r rates, weights []float64) {
	n := float64(len(o.mean))
	step := blend(o.steps, weights)
	floats.AddScaled(o.mean, o.sigma, step) // (42)

	cumulate(o.sigmaPath, r.sigmaPath, r.parents, blend(o.draws, weights))              // (43)
	length := floats.Norm(o.sigmaPath, 2) / (math.Sqrt(n) * (1 - 1/(4*n) + 1/(21*n*n))) // 1 under random selection
	o.sigma *= math.Exp(min(1, r.sigmaPath/r.damping*(length-1)))                       // (44)

	kept := 1 - r.one - r.every
	if warm := 1 - math.Pow(1-r.sigmaPath, 2*float64(o.turn.Generation)); length/math.Sqrt(warm) >= 1.4+2/(n+1) {
		clear(step) // h_σ = 0
		kept += r.one * r.shapePath * (2 - r.shapePath)
	}
	cumulate(o.shapePath, r.shapePath, r.parents, step) // (45)
	floats.Scale(r.every, weights)
	o.covariance.update(kept, append(o.steps, o.shapePath), append(weights, r.one)) // (47)
}

func blend(vectors [][]float64, weights []float64) []float64 {
	sum := make([]float64, len(vectors[0]))
	for i, vector := range vectors {
		floats.AddScaled(sum, weights[i], vector)
	}
	return sum
}

func cumulate(path []float64, rate, parents float64, step []float64) {
	floats.Scale(1-rate, path)
	floats.AddScaled(path, math.Sqrt(rate*(2-rate)*parents), step)
}

// keepStepsUseful holds each axis's deviation within the cube's limits, and the
// mean within one deviation of the cube, so that it can rest on a bound and
// still come back.
func (o *optimizer) keepStepsUseful() {
	deviations := o.covariance.deviations()
	if len(deviations) == 0 {
		o.sigma = 1 // it has no use, and must stay finite
		return
	}
	// Moving the overall size into sigma keeps both far from overflow.
	largest := floats.Max(deviations)
	floats.Scale(1/largest, o.shapePath)
	sigma := o.sigma * largest
	if o.problem.Spreads == nil { // else an axis at its limit would hold back those that have far to go
		sigma = cube.LimitDeviation(sigma, 0)
	}
	factors := make([]float64, len(deviations))
	for i, deviation := range deviations {
		wanted := cube.LimitDeviation(sigma*deviation/largest, o.integerSteps[i])
		factors[i] = wanted / sigma / deviation
		// From outside, the step next to a bound is too far away to be found. Problems
		// without spreads must go on giving the candidates of revision 1.
		outside := wanted
		if step := o.integerSteps[i]; step > 0 && o.problem.Spreads != nil {
			outside = -min(step/2, wanted)
		}
		o.mean[i] = min(max(o.mean[i], -outside), 1+outside)
	}
	o.sigma = sigma
	o.covariance.stretch(factors)
}
