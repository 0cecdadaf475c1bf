// Package cube has what every optimizer needs to sample the unit cube.
package cube

import (
	"math/rand/v2"

	"github.com/heurtune/heurtune/engine/rng"
)

// Clip returns the point of the cube that is nearest to x.
func Clip(x []float64) []float64 {
	point := make([]float64, len(x))
	for i, coordinate := range x {
		point[i] = min(max(coordinate, 0), 1)
	}
	return point
}

// Random returns the generator of a generation's seed for one purpose.
func Random(seed, purpose uint64) *rand.Rand {
	stream := rng.New(seed, purpose)
	return rand.New(&stream)
}

// Normal returns n independent standard normal numbers.
func Normal(n int, random *rand.Rand) []float64 {
	z := make([]float64, n)
	for i := range z {
		z[i] = random.NormFloat64()
	}
	return z
}
