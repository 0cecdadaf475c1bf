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

// MaxCorrelated is the most weights for which an optimizer learns how they
// interact. Beyond it, a full matrix would cost more in arithmetic and in
// checkpoints than any budget could teach it.
const MaxCorrelated = 150

// LimitDeviation returns the standard deviation nearest to the given one that
// is of use on an axis: small enough to stay mostly inside the cube, and large
// enough to reach the next integer, if the axis has integers integerStep apart.
func LimitDeviation(deviation, integerStep float64) float64 {
	return max(min(deviation, 0.3), 0.3*integerStep, 1e-9)
}
