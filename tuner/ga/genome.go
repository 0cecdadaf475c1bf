package ga

import (
	"math"
	"math/rand"

	"github.com/MaxHalford/eaopt"
	"gonum.org/v1/gonum/floats"

	"github.com/heurtune/heurtune/engine/rng"
)

// genome is a candidate as eaopt sees it.
type genome struct {
	// genes may lie outside the cube or break a constraint, and point is the
	// valid point nearby that plays. Clones share both, so neither is changed
	// once the generation is bred.
	genes, point []float64
	mean         float64 // its score in its last generation
	home         *island
	// twins is shared by two new children, and side is 1 for the first of them
	// and -1 for the second.
	twins *twins
	side  float64
}

// twins mutate in opposite directions (Brockhoff et al. 2010), so that the
// difference of their scores shows the slope, and their sum the curvature.
type twins struct {
	standard, step []float64 // the first twin's mutation, before and after it is shaped
	crossed        bool
}

// mirrored reports whether the genome is the island's centre plus or minus its twins' step.
func (g *genome) mirrored() bool { return g.twins != nil && g.twins.crossed && g.twins.step != nil }

func genomeOf(individual eaopt.Individual) *genome { return individual.Genome.(*genome) }

func (g *genome) individual() eaopt.Individual {
	return eaopt.Individual{Genome: g, Fitness: -g.mean, Evaluated: true}
}

// Evaluate returns the score already played, negated because eaopt minimises.
func (g *genome) Evaluate() (float64, error) { return -g.mean, nil }

func (g *genome) Clone() eaopt.Genome {
	return &genome{genes: g.genes, point: g.point, mean: g.mean, home: g.home}
}

// Crossover puts two children on either side of the island's centre, which
// blends all parents, along the difference of these two (Ono and Kobayashi 1997).
func (g *genome) Crossover(other eaopt.Genome, _ *rand.Rand) {
	mate, centre := other.(*genome), g.home.centre
	difference := shifted(g.genes, -1, mate.genes)
	g.genes, mate.genes = shifted(centre, 1/math.Sqrt2, difference), shifted(centre, -1/math.Sqrt2, difference)
	g.twins.crossed = true
}

// Mutate adds the twins' step to a copy of a parent. In a child of crossover the
// step takes the place of the parents' difference, so that the spread stays the same.
func (g *genome) Mutate(random *rand.Rand) {
	if g.twins.step == nil {
		g.twins.standard, g.twins.step = g.home.mutation.draw(random)
	}
	if g.twins.crossed {
		g.genes = g.home.centre
	}
	g.genes = shifted(g.genes, g.side, g.twins.step)
}

func shifted(x []float64, factor float64, step []float64) []float64 {
	return floats.AddScaledTo(make([]float64, len(x)), x, factor, step)
}

func clamp(x, least, most float64) float64 { return min(max(x, least), most) }

// source lets eaopt, which takes a math/rand generator, draw from a Stream.
type source struct{ rng.Stream }

func (s *source) Int63() int64    { return int64(s.Uint64() >> 1) }
func (s *source) Seed(seed int64) { s.Stream = rng.New(uint64(seed), 0) }

func newRandom(seed, purpose uint64) *rand.Rand { return rand.New(&source{rng.New(seed, purpose)}) }
