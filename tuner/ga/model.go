package ga

import (
	randv2 "math/rand/v2"
	"slices"

	"github.com/MaxHalford/eaopt"
	"gonum.org/v1/gonum/floats"

	"github.com/heurtune/heurtune/tuner/internal/choice"
)

// picksEach is how many places the pool of parents has for each individual. A
// large pool follows the tournaments' chances closely.
const picksEach = 16

// selection is the first half of a generation: its Selector picks parents, and
// the island's centre moves towards their blend and takes on their choices.
type selection struct {
	eaopt.Selector
	home *island
	// stride turns the blend's standard offset from the population's mean into
	// the factor by which the centre follows it.
	stride func(offset []float64) float64
}

// Apply recombines all parents at once, as an evolution strategy does (Beyer
// and Schwefel 2002, section 3.4), and leaves their shares in the island.
func (m selection) Apply(population *eaopt.Population) error {
	s, size := m.home, len(population.Individuals)
	_, picks, err := m.Selector.Apply(uint(picksEach*size), population.Individuals, population.RNG)
	if err != nil {
		return err
	}
	s.shares = make([]float64, size)
	for _, i := range picks {
		s.shares[i] += 1 / float64(len(picks))
	}
	merits := slices.Clone(s.shares)
	floats.AddConst(-1/float64(size), merits)
	norm := floats.Norm(merits, 2)
	if norm < 1e-9 {
		return nil
	}
	offset, move := make([]float64, len(s.centre)), make([]float64, len(s.centre))
	for i, g := range s.genomes() {
		standard, step, side := s.stepTo(g)
		floats.AddScaled(offset, side*merits[i]/norm, standard)
		floats.AddScaled(move, side*merits[i]/norm, step)
	}
	s.centre = shifted(s.centre, m.stride(offset), move)
	// The centre is left out, as its options would get the credit for not mutating.
	children := points(s.genomes()[1:])
	s.choices.Learn(children, s.shares[1:], s.problem.ActiveIn(children), s.choiceRate())
	s.choices.Answer(s.centre)
	return nil
}

// stepTo returns the step that leads from the centre to a genome when it is
// multiplied by side, without the axes that had no part in the genome's games.
func (s *island) stepTo(g *genome) (standard, step []float64, side float64) {
	if g.mirrored() {
		return g.twins.standard, g.twins.step, g.side
	}
	live := s.liveAxes(g.point)
	standard = s.mutation.standardize(masked(shifted(g.genes, -1, s.centre), live))
	return standard, masked(s.mutation.shape(standard), live), 1
}

func masked(step []float64, live []bool) []float64 {
	for i := range step {
		if !live[i] {
			step[i] = 0
		}
	}
	return step
}

// breeding is the second half: it replaces the population by the centre, the
// elite, and twins of the parents that selection left.
type breeding struct {
	options
	home *island
	size int
}

func (m breeding) Apply(population *eaopt.Population) error {
	random, s, parents := population.RNG, m.home, population.Individuals
	if len(parents) == 1 { // a founder, whose children can differ by mutation alone
		m.elitism, m.crossoverRate, m.mutationRate = 0, 1, 1
	}
	elite, _, err := eaopt.SelElitism{}.Apply(uint(min(m.elitism, len(parents))), slices.Clone(parents), random)
	if err != nil {
		return err
	}
	next := append(eaopt.Individuals{s.centreGenome().individual()}, elite...)
	cumulative := floats.CumSum(make([]float64, len(s.shares)), s.shares)
	child := func(t *twins, side float64) eaopt.Individual {
		i, _ := slices.BinarySearch(cumulative, random.Float64())
		genes := genomeOf(parents[min(i, len(parents)-1)]).genes
		return (&genome{genes: genes, home: s, twins: t, side: side}).individual()
	}
	var children []*genome
	for len(next) < m.size {
		t := &twins{}
		first, second := child(t, 1), child(t, -1)
		if random.Float64() < m.crossoverRate {
			first.Crossover(second, random)
		}
		if random.Float64() < m.mutationRate {
			first.Mutate(random)
			second.Mutate(random)
		}
		next, children = append(next, first, second), append(children, genomeOf(first), genomeOf(second))
	}
	s.inheritChoices(children, randv2.New(random))
	for pair := range slices.Chunk(children, 2) {
		s.place(pair[0], pair[1])
	}
	population.Individuals = next[:m.size]
	return nil
}

func (m breeding) Validate() error { return nil }

// inheritChoices gives each child its options, in the shares that they have among
// parents. Twins get the same, unless that would leave them nothing to differ in.
func (s *island) inheritChoices(children []*genome, random *randv2.Rand) {
	if s.problem.Options == nil {
		return
	}
	alike := len(choice.Numbers(s.problem)) > 0
	var drawn [][]float64
	for _, g := range children {
		g.genes = slices.Clone(g.genes) // They may still be its parent's.
		if g.side > 0 || !alike {
			drawn = append(drawn, g.genes)
		}
	}
	s.choices.Draw(drawn, random)
	for i, n := range s.problem.Options {
		for k := 1; alike && n > 0 && k < len(children); k += 2 {
			children[k].genes[i] = children[k-1].genes[i]
		}
	}
}

// place finds the points that twins play. It takes their step back on the axes
// that have no part in their games, so that those learn nothing from them.
func (s *island) place(first, second *genome) {
	first.point, second.point = s.playable(first.genes), s.playable(second.genes)
	t := first.twins
	if t.step == nil || s.problem.Options == nil && s.problem.Active == nil {
		return
	}
	for i, live := range s.liveAxes(first.point, second.point) {
		if !live && !s.isChoice(i) {
			first.genes[i], second.genes[i] = s.centre[i], s.centre[i]
		}
		if !live {
			t.standard[i], t.step[i] = 0, 0
		}
	}
	first.point, second.point = s.playable(first.genes), s.playable(second.genes)
}
