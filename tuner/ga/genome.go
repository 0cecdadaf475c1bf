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
type twins struct{ mutation []float64 }

func genes(individual eaopt.Individual) []float64 { return individual.Genome.(*genome).genes }

// Evaluate returns the score already played, negated because eaopt minimises.
func (g *genome) Evaluate() (float64, error) { return -g.mean, nil }

func (g *genome) Clone() eaopt.Genome { return &genome{genes: g.genes, mean: g.mean, home: g.home} }

// Crossover puts two children on either side of the island's centre, which
// blends all parents, along the difference of these two.
func (g *genome) Crossover(other eaopt.Genome, _ *rand.Rand) {
	mate, centre := other.(*genome), g.home.centre
	difference := floats.SubTo(make([]float64, len(centre)), g.genes, mate.genes)
	g.twins = &twins{}
	mate.twins = g.twins
	g.genes = shifted(centre, 1/math.Sqrt2, difference)
	mate.genes = shifted(centre, -1/math.Sqrt2, difference)
}

// Mutate adds a step to a copy of a parent. In a child of crossover the step
// replaces most of the parents' difference, so that the spread stays the same.
func (g *genome) Mutate(random *rand.Rand) {
	if g.twins == nil {
		g.genes = shifted(g.genes, 1, g.home.mutation.draw(random))
		return
	}
	fresh := math.Sqrt(1 - inheritance*inheritance)
	if g.twins.mutation == nil {
		g.twins.mutation = g.home.mutation.draw(random)
	} else {
		fresh = -fresh
	}
	mutated := shifted(g.home.centre, fresh, g.twins.mutation)
	for i, x := range g.genes {
		mutated[i] += inheritance * (x - g.home.centre[i])
	}
	g.genes = mutated
}

func shifted(x []float64, factor float64, step []float64) []float64 {
	return floats.AddScaledTo(make([]float64, len(x)), x, factor, step)
}

// source lets eaopt, which takes a math/rand generator, draw from a Stream.
type source struct{ rng.Stream }

func (s *source) Int63() int64    { return int64(s.Uint64() >> 1) }
func (s *source) Seed(seed int64) { s.Stream = rng.New(uint64(seed), 0) }

func newRandom(seed, purpose uint64) *rand.Rand { return rand.New(&source{rng.New(seed, purpose)}) }
