package ga

import (
	"slices"

	"github.com/MaxHalford/eaopt"
	"gonum.org/v1/gonum/floats"

	"github.com/heurtune/heurtune/tuner/internal/ranking"
)

// model is eaopt's generational model with an elite and a changing size.
type model struct {
	eaopt.ModGenerational
	elite, size int
}

var _ eaopt.Model = model{}

func (o options) model(size int) model {
	return model{
		ModGenerational: eaopt.ModGenerational{
			Selector:  eaopt.SelTournament{NContestants: uint(o.tournament)},
			CrossRate: o.crossoverRate,
			MutRate:   o.mutationRate,
		},
		elite: o.elitism,
		size:  size,
	}
}

// Apply replaces the population by its elite and its children.
func (m model) Apply(population *eaopt.Population) error {
	next, _, err := eaopt.SelElitism{}.Apply(uint(m.elite), population.Individuals, population.RNG)
	for err == nil && len(next) < m.size {
		brood := eaopt.Population{Individuals: slices.Clone(population.Individuals), RNG: population.RNG}
		err = m.ModGenerational.Apply(&brood)
		next = append(next, brood.Individuals[:len(brood.Individuals)&^1]...) // whole pairs of twins
	}
	if err != nil {
		return err
	}
	population.Individuals = next[:m.size]
	return nil
}

// merits returns each candidate's chance of winning a tournament, less the
// average chance, and scaled so that the sum of squares is 1 without ties.
func merits(means []float64, contestants int) []float64 {
	size := len(means)
	chances := make([]float64, size)
	chances[0] = float64(contestants) / float64(size)
	for rank := 1; rank <= size-contestants; rank++ {
		chances[rank] = chances[rank-1] * float64(size-rank-contestants+1) / float64(size-rank)
	}
	floats.AddConst(-1/float64(size), chances)
	floats.Scale(1/floats.Norm(chances, 2), chances)
	return ranking.Share(means, chances)
}
