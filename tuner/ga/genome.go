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
	// genes may lie outside the cube; the candidate plays the nearest point
	// inside. Clones share them, so they are replaced and never changed.
	genes []float64
	mean  float64 // its score in its last generation
	home  *island
	// twins is set by crossover, and shared by the two children.
	twins *twins
}

// twins mutate in opposite directions, so that the difference of their scores
// shows the slope free of curvature.
type twins struct {
	mutation []float64 // the first twin's, once drawn
	room     float64   // the share of a mutation's size that crossover left
}

func genes(individual eaopt.Individual) []float64 { return individual.Genome.(*genome).genes }

// Evaluate returns the score already played, negated because eaopt minimises.
func (g *genome) Evaluate() (float64, error) { return -g.mean, nil }

func (g *genome) Clone() eaopt.Genome { return &genome{genes: g.genes, mean: g.mean, home: g.home} }

// Crossover puts two children on either side of the island's centre, which
// blends all parents, along the difference of these two.
func (g *genome) Crossover(other eaopt.Genome, _ *rand.Rand) {
	mate, centre := other.(*genome), g.home.centre
	difference := floats.SubTo(make([]float64, len(centre)), g.genes, mate.genes)
	g.twins = &twins{room: math.Sqrt(1 - inheritance*inheritance)}
	mate.twins = g.twins
	g.genes = shifted(centre, inheritance/math.Sqrt2, difference)
	mate.genes = shifted(centre, -inheritance/math.Sqrt2, difference)
}

func (g *genome) Mutate(random *rand.Rand) {
	switch {
	case g.twins == nil:
		g.genes = shifted(g.genes, 1, g.home.mutation.draw(random))
	case g.twins.mutation == nil:
		g.twins.mutation = g.home.mutation.draw(random)
		g.genes = shifted(g.genes, g.twins.room, g.twins.mutation)
	default:
		g.genes = shifted(g.genes, -g.twins.room, g.twins.mutation)
	}
}

func shifted(x []float64, factor float64, step []float64) []float64 {
	return floats.AddScaledTo(make([]float64, len(x)), x, factor, step)
}

// source lets eaopt, which takes a math/rand generator, draw from a Stream.
type source struct{ rng.Stream }

func (s *source) Int63() int64    { return int64(s.Uint64() >> 1) }
func (s *source) Seed(seed int64) { s.Stream = rng.New(uint64(seed), 0) }

func newRandom(seed, purpose uint64) *rand.Rand { return rand.New(&source{rng.New(seed, purpose)}) }
