package cube

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/heurtune/heurtune/tuner/internal/ranking"
	"github.com/heurtune/heurtune/tuner/internal/state"
)

// Answer is a running average of a search's centre, which cancels the jitter
// that noisy scores give it.
type Answer struct {
	average []float64
	// refuge is the latest best candidate. It stands in for the average while
	// that lies among failures.
	refuge []float64
	unsafe bool
}

// NewAnswer returns an Answer that is at start.
func NewAnswer(start []float64) *Answer {
	return &Answer{average: slices.Clone(start), refuge: slices.Clone(start)}
}

// Point returns the answer, inside the cube.
func (a *Answer) Point() []float64 {
	if a.unsafe {
		return Clip(a.refuge)
	}
	return Clip(a.average)
}

// Safe reports whether Point is the average, and not the refuge.
func (a *Answer) Safe() bool { return !a.unsafe }

// Approach moves the average this share of the way to centre.
func (a *Answer) Approach(centre []float64, share float64) {
	for i, x := range centre {
		a.average[i] += share * (x - a.average[i])
	}
}

// Avoid takes the average to be unsafe if the nearest of a generation's points
// failed.
func (a *Answer) Avoid(points [][]float64, means []float64) {
	if best := floats.MaxIdx(means); means[best] != ranking.Failed {
		copy(a.refuge, points[best])
	}
	a.unsafe = false
	if !slices.Contains(means, ranking.Failed) {
		return
	}
	nearest := math.Inf(1)
	for i, point := range points {
		if distance := floats.Distance(point, a.average, 2); distance < nearest {
			nearest, a.unsafe = distance, means[i] == ranking.Failed
		}
	}
}

// Fields saves or restores the answer.
func (a *Answer) Fields(c *state.Codec) {
	c.Floats(a.average, a.refuge)
	c.Bool(&a.unsafe)
}
