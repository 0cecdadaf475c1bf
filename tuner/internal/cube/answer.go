package cube

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/heurtune/heurtune/tuner/internal/ranking"
	"github.com/heurtune/heurtune/tuner/internal/state"
)

// Answer is a running average of a search's centre, which cancels the jitter
// that noisy scores give it.
type Answer struct{ average []float64 }

// NewAnswer returns an Answer that is at start.
func NewAnswer(start []float64) Answer { return Answer{slices.Clone(start)} }

// Point returns the answer, inside the cube.
func (a Answer) Point() []float64 { return Clip(a.average) }

// Approach moves the answer this share of the way to centre.
func (a Answer) Approach(centre []float64, share float64) {
	for i, x := range centre {
		a.average[i] += share * (x - a.average[i])
	}
}

// Avoid moves the answer to the best of the points if it is itself one that
// failed. If all failed, there is nowhere better to go.
func (a Answer) Avoid(points [][]float64, means []float64) {
	answer, best := a.Point(), floats.MaxIdx(means)
	for i, point := range points {
		if means[i] == ranking.Failed && means[best] != ranking.Failed && slices.Equal(point, answer) {
			copy(a.average, points[best])
		}
	}
}

// Fields saves or restores the answer.
func (a Answer) Fields(c *state.Codec) { c.Floats(a.average) }
