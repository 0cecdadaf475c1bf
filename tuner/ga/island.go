package ga

import (
	"math"
	"math/rand"
	"slices"

	"github.com/MaxHalford/eaopt"
	"gonum.org/v1/gonum/floats"

	"github.com/heurtune/heurtune/tuner"
	"github.com/heurtune/heurtune/tuner/internal/cube"
	"github.com/heurtune/heurtune/tuner/internal/ranking"
)

// island is a population, and what it has learnt.
type island struct {
	eaopt.Population
	options options

	// centre is the blend of all parents, around which crossover puts children.
	centre   []float64
	stride   stride
	mutation *mutation
	answer   *cube.Answer
	// Running averages: of the island's merit among all islands, of its
	// signalShare, and of how far its centreLead exceeds the wanted one.
	standing, signal, surplus float64

	lead float64 // in the generation under way
}

func newIsland(problem tuner.Problem, o options) *island {
	return &island{
		options:  o,
		centre:   slices.Clone(problem.Start),
		stride:   stride{path: make([]float64, len(problem.Start))},
		mutation: newMutation(problem.Steps, o.spread),
		answer:   cube.NewAnswer(problem.Start),
	}
}

func (s *island) individual(genes []float64, mean float64) eaopt.Individual {
	return eaopt.Individual{Genome: &genome{genes: genes, mean: mean, home: s}, Fitness: -mean, Evaluated: true}
}

// breed replaces the population by the centre, the elite and new children.
func (s *island) breed(size int, random *rand.Rand) {
	s.RNG = random
	s.mutation.drawn = nil
	if len(s.Individuals) == 0 { // founders, who never play
		for range size {
			s.Individuals = append(s.Individuals, s.individual(shifted(s.centre, 1, s.mutation.draw(random)), 0))
		}
		s.mutation.drawn = nil
	}
	if err := s.options.model(size - 1).Apply(&s.Population); err != nil {
		panic(err) // only for a tournament too large, which smallestIsland rules out
	}
	s.Individuals = slices.Insert(s.Individuals, 0, s.individual(slices.Clone(s.centre), 0))
}

// score gives the individuals their fitness, before any of them migrates.
func (s *island) score(trials []tuner.Trial) {
	means := ranking.Means(trials)
	for i, mean := range means {
		s.Individuals[i] = s.individual(genes(s.Individuals[i]), mean)
	}
	s.lead = centreLead(means)
	if share, known := signalShare(trials); known {
		s.signal += 0.25 * (share - s.signal)
	}
}

// learn moves the centre and the answer, and adapts mutation. The generation
// has this share of all games so far.
func (s *island) learn(generation int, share float64) {
	points, means := make([][]float64, len(s.Individuals)), make([]float64, len(s.Individuals))
	for i, individual := range s.Individuals {
		points[i], means[i] = genes(individual), -individual.Fitness
		s.Individuals[i] = s.individual(points[i], means[i]) // a migrant is at home here now
	}
	switch {
	case !allEqual(means):
		s.climb(points, merits(means, s.options.tournament), generation)
		s.mutation.resize(s.growth(means, generation), s.options.widest())
	case means[0] == ranking.Failed:
		copy(s.centre, s.answer.Point())
		s.mutation.resize(0.5, s.options.widest())
	default: // a plateau: look further
		s.mutation.resize(1.3, 1)
	}
	// A centre that may lie just outside the cube can rest on a bound.
	for i, x := range s.centre {
		margin := s.mutation.deviation(i) / 2
		s.centre[i] = min(max(x, -margin), 1+margin)
	}
	s.answer.Approach(s.centre, min(1, forgetting*share))
	s.answer.Avoid(points, means)
}

// climb puts the centre at the population's middle, plus a stride towards the
// candidates that win tournaments, and makes steps like theirs more likely.
func (s *island) climb(points [][]float64, merits []float64, generation int) {
	clear(s.centre)
	for _, point := range points {
		floats.AddScaled(s.centre, 1/float64(len(points)), point)
	}
	slope, steps := make([]float64, len(s.centre)), make([][]float64, len(points))
	for i, point := range points {
		steps[i] = s.mutation.standardize(shifted(point, -1, s.centre))
		floats.AddScaled(slope, merits[i], steps[i])
	}
	floats.AddScaled(s.centre, s.stride.next(slope, generation), s.mutation.shape(slope))
	s.mutation.reshape(steps, merits, max(s.signal, 0))
}

// growth returns the factor on the spread that brings the centre's lead nearer
// to the wanted one. Noise lowers the lead, so it never makes the spread collapse.
func (s *island) growth(means []float64, generation int) float64 {
	excess := s.lead - wantedLead(len(s.centre), generation)
	s.surplus += 0.25 * (excess - s.surplus)
	growth := math.Exp(-spreadRate*excess - spreadUrgency*s.surplus*math.Abs(s.surplus))
	if median := ranking.Order(means)[len(means)/2]; means[median] == ranking.Failed {
		return min(growth, 0.8)
	}
	return growth
}
