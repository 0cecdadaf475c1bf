package ga

import (
	"slices"

	"github.com/MaxHalford/eaopt"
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

// winningChances returns, by rank, the chance of winning a tournament among
// size candidates.
func winningChances(size, contestants int) []float64 {
	chances := make([]float64, size)
	chances[0] = float64(contestants) / float64(size)
	for rank := 1; rank <= size-contestants; rank++ {
		chances[rank] = chances[rank-1] * float64(size-rank-contestants+1) / float64(size-rank)
	}
	return chances
}
