package ga

import (
	"math"
	"math/rand"
	"slices"

	"github.com/MaxHalford/eaopt"
	"gonum.org/v1/gonum/floats"

	"github.com/heurtune/heurtune/tuner"
	"github.com/heurtune/heurtune/tuner/internal/ranking"
)

// island is a population, and what it has learnt.
type island struct {
	eaopt.Population
	options  options
	centre   []float64
	answer   []float64
	mutation *mutation
	lead     float64
}

func newIsland(problem tuner.Problem, o options) *island {
	return &island{
		options:  o,
		centre:   slices.Clone(problem.Start),
		answer:   slices.Clone(problem.Start),
		mutation: newMutation(problem.Steps, o.spread),
	}
}

func (s *island) individual(genes []float64, mean float64) eaopt.Individual {
	return eaopt.Individual{Genome: &genome{genes: genes, mean: mean, home: s}, Fitness: -mean, Evaluated: true}
}

// breed replaces the population by the centre, the elite and new children.
func (s *island) breed(size int, random *rand.Rand) {
	s.RNG = random
	for len(s.Individuals) < s.options.smallestIsland() {
		s.Individuals = append(s.Individuals, s.individual(shifted(s.centre, 1, s.mutation.draw(random)), 0))
	}
	if err := s.options.model(size - 1).Apply(&s.Population); err != nil {
		panic(err) // only for a tournament too large, which smallestIsland rules out
	}
	s.Individuals = slices.Insert(s.Individuals, 0, s.individual(slices.Clone(s.centre), 0))
}

func (s *island) score(means []float64) {
	s.lead = 0
	for i, mean := range means {
		s.Individuals[i] = s.individual(genes(s.Individuals[i]), mean)
		if mean < means[0] {
			s.lead++
		} else if mean > means[0] {
			s.lead--
		}
	}
	s.lead /= float64(len(means) - 1)
}

func (s *island) learn(p plan) {
	size := len(s.Individuals)
	means, middle := make([]float64, size), make([]float64, len(s.centre))
	for i, individual := range s.Individuals {
		means[i] = -individual.Fitness
		s.Individuals[i] = s.individual(genes(individual), means[i])
		floats.AddScaled(middle, 1/float64(size), genes(individual))
	}
	merits := ranking.Share(means, winningChances(size, s.options.tournament))
	floats.AddConst(-1/float64(size), merits)
	steps := make([][]float64, size)
	copy(s.centre, middle)
	for i, individual := range s.Individuals {
		steps[i] = shifted(genes(individual), -1, middle)
		floats.AddScaled(s.centre, gain*merits[i], steps[i])
	}
	s.mutation.adapt(steps, merits, math.Exp(sizeRate*(targetLead-s.lead)))
	for i, x := range s.centre {
		margin := s.mutation.sizes[i]
		s.centre[i] = min(max(x, -margin), 1+margin)
		s.answer[i] += min(1, forgetting*p.share) * (s.centre[i] - s.answer[i])
	}
}
