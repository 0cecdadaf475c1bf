package ga

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// stride decides how far the centre follows a generation's slope: further when
// successive slopes agree, and less far when they cancel out.
type stride struct {
	path  []float64 // a fading sum of the slopes' directions
	boost float64   // a logarithm
}

// next returns the factor on this generation's slope.
func (s *stride) next(slope []float64, generation int) float64 {
	steepness, mutationLength := floats.Norm(slope, 2), math.Sqrt(float64(len(slope)))
	if steepness < 1e-9 {
		return 0
	}
	if length := floats.Norm(s.path, 2); length > 0 {
		// Under pure noise this has mean 0 and deviation 1.
		agreement := floats.Dot(slope, s.path) / (steepness * length) * mutationLength
		s.boost = min(max(s.boost+boostRate*agreement, -3), 1.5)
	}
	floats.Scale(0.7, s.path)
	floats.AddScaled(s.path, 1/steepness, slope)
	factor := firstStride * math.Exp(s.boost) * math.Pow(age(generation), -strideDecay)
	// With very few weights the slope is sure, and that limit would only make the centre crawl.
	const fewestWeights = 5
	return min(factor, longestStride*max(mutationLength, math.Sqrt(fewestWeights))/steepness)
}
