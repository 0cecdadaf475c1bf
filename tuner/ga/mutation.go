package ga

import (
	"math"
	"math/rand"
	"slices"
)

const (
	inheritance = 0.2
	gain        = 2.0
	sizeRate    = 0.1
	targetLead  = 0.5
	forgetting  = 5.0
	axisRate    = 0.15
)

// mutation is a normal distribution of steps.
type mutation struct {
	sizes, integerSteps []float64
}

func newMutation(integerSteps []float64, spread float64) *mutation {
	m := &mutation{sizes: slices.Repeat([]float64{spread}, len(integerSteps)), integerSteps: integerSteps}
	m.adapt(nil, nil, 1)
	return m
}

func (m *mutation) draw(random *rand.Rand) []float64 {
	step := make([]float64, len(m.sizes))
	for i, size := range m.sizes {
		step[i] = size * random.NormFloat64()
	}
	return step
}

func (m *mutation) adapt(steps [][]float64, merits []float64, growth float64) {
	for i, size := range m.sizes {
		change := 0.0
		for k, step := range steps {
			change += merits[k] * min(step[i]*step[i]/(size*size), 16)
		}
		m.sizes[i] = max(min(size*growth*math.Exp(axisRate*change), 0.3), 0.3*m.integerSteps[i], 1e-9)
	}
}
