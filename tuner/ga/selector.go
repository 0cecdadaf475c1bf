package ga

import (
	"math/rand"

	"github.com/MaxHalford/eaopt"

	"github.com/heurtune/heurtune/tuner/internal/ranking"
)

// tournaments picks each individual as often as it would win tournaments among
// this many contestants (Blickle and Thiele 1996). Stochastic universal sampling
// (Baker 1987) stands in for the draws, whose luck would add to the games' noise.
type tournaments struct{ contestants int }

var _ eaopt.Selector = tournaments{}

// Apply picks n parents, with repeats. It returns only their indexes, since
// selection needs no more, and no worker plays while it runs.
func (t tournaments) Apply(n uint, individuals eaopt.Individuals, random *rand.Rand) (eaopt.Individuals, []int, error) {
	scores := make([]float64, len(individuals))
	for i, individual := range individuals {
		scores[i] = -individual.Fitness
	}
	indexes := make([]int, 0, n)
	due := random.Float64()
	for i, chance := range ranking.Share(scores, t.chances(len(scores))) {
		for due += chance * float64(n); due >= 1; due-- {
			indexes = append(indexes, i)
		}
	}
	return nil, indexes, nil
}

func (t tournaments) Validate() error { return nil }

// chances returns each rank's chance of winning a tournament, best first.
func (t tournaments) chances(size int) []float64 {
	contestants := min(t.contestants, size)
	chances := make([]float64, size)
	chances[0] = float64(contestants) / float64(size)
	for rank := 1; rank <= size-contestants; rank++ {
		chances[rank] = chances[rank-1] * float64(size-rank-contestants+1) / float64(size-rank)
	}
	return chances
}
