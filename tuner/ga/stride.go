package ga

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// stride decides how far the centre follows its parents.
type stride struct {
	// path and trail are fading sums of the directions that the centre has gone.
	// The path forgets within a few generations, and the trail remembers the
	// longer the noisier the scores are.
	path, trail []float64
	boost       float64 // a logarithm
	agreement   float64 // of the latest direction with the path
}

func newStride(n int) stride { return stride{path: make([]float64, n), trail: make([]float64, n)} }

// next returns the factor on the parents' standard offset, for n weights. Under
// noise it falls with age, as in stochastic approximation, and grows while the
// offsets agree with the trail (Kesten 1958). With clear scores it is a damped
// Newton step on a round hill.
func (s *stride) next(offset []float64, r reading, luck noise, n, first, span float64) float64 {
	length, age := floats.Norm(offset, 2), luck.age()
	if s.agreement = 0; length < 1e-9 {
		return 0
	}
	// Under pure noise an agreement has mean 0 and deviation 1.
	follow := func(way []float64, memory float64) (agreement float64) {
		agreement = floats.Dot(offset, way) / (length*floats.Norm(way, 2) + tiny) * math.Sqrt(n)
		floats.Scale(memory, way)
		floats.AddScaled(way, 1/length, offset)
		return agreement
	}
	s.agreement = follow(s.path, pathMemory)
	withTrail := follow(s.trail, math.Pow(1-1/(3+trailShare*luck.generations), span))
	s.boost = clamp(s.boost+math.Sqrt(span)*(boostRate+earlyBoost/age)*withTrail, leastBoost, mostBoost)

	// With very few weights the offset is sure, and the limits would only make the centre crawl.
	const fewestWeights = 8
	many := max(n, fewestWeights)
	noisy := first * math.Pow(many/20, -strideByWeights) * math.Exp(s.boost) * math.Pow(age, -strideDecay)
	noisy = math.Sqrt(span) * min(noisy, longestStride*math.Sqrt(many)/length)
	pairs := clamp(float64(len(r.steps)), 1, n)
	newton := newtonStride * math.Exp(overshootStride*min(s.boost, 0)) * r.steepness() * math.Sqrt(pairs*n) / length
	return blend(noisy, newton, luck.slopeClarity())
}
