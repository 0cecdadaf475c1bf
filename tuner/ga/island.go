package ga

import (
	"math"
	"math/rand"
	"slices"

	"github.com/MaxHalford/eaopt"

	"github.com/heurtune/heurtune/tuner"
	"github.com/heurtune/heurtune/tuner/internal/choice"
	"github.com/heurtune/heurtune/tuner/internal/cube"
	"github.com/heurtune/heurtune/tuner/internal/ranking"
)

// island is a population, and what it has learnt.
type island struct {
	eaopt.Population
	// shares has each individual's share of the pool of parents.
	shares   []float64
	problem  tuner.Problem
	options  options
	selector eaopt.Selector

	// centre is the blend of all parents, around which crossover puts children.
	centre   []float64
	choices  *choice.Shares
	stride   stride
	mutation *mutation
	noise    noise
	answer   *cube.Answer
	evidence *evidence
	// Running averages: of the island's merit among all islands, and of how far
	// the centre's lead exceeds the wanted one.
	standing, surplus float64

	// In the generation under way, live marks the numbers that are active in the
	// centre. reading is that of the twins with the centre's options, and sizing
	// that of those which also have its settled integers.
	live            []bool
	reading, sizing reading
	// slopesOnly says that each child plays its twin. Its score then shows
	// nothing of how they both compare with the centre.
	slopesOnly bool
	pace       pace
}

func newIsland(problem tuner.Problem, o options) *island {
	s := &island{
		problem: problem, options: o, selector: tournaments{o.tournament}, pace: usualPace,
		noise: noise{ofSlopes: 1, ofAll: 1}, answer: cube.NewAnswer(problem.Start), evidence: newEvidence(problem.Start),
	}
	s.found(problem.Start, 1)
	return s
}

// found starts a population at a point, with mutations this many times their first size.
func (s *island) found(point []float64, width float64) {
	deviations := make([]float64, len(point))
	for i := range deviations {
		deviations[i] = clamp(width*s.firstDeviation(i), s.narrowest(i), widestEver)
	}
	s.centre, s.choices = slices.Clone(point), choice.New(s.problem)
	s.mutation, s.stride = newMutation(deviations), newStride(len(point))
	s.Individuals, s.shares = eaopt.Individuals{s.centreGenome().individual()}, []float64{1}
}

func (s *island) centreGenome() *genome {
	return &genome{genes: s.centre, point: s.playable(s.centre), home: s}
}

func (s *island) genomes() []*genome {
	genomes := make([]*genome, len(s.Individuals))
	for i, individual := range s.Individuals {
		genomes[i] = genomeOf(individual)
	}
	return genomes
}

func (s *island) apply(model eaopt.Model) {
	if err := model.Apply(&s.Population); err != nil {
		panic(err) // none of the selectors can fail
	}
}

// breed makes the next generation, whose first candidate is the centre.
func (s *island) breed(size int, random *rand.Rand, interrupted <-chan struct{}) {
	s.RNG = random
	s.mutation.begin(s.pace.evenness*(1-s.noise.slopeClarity()), interrupted)
	s.apply(breeding{options: s.options, home: s, size: size})
	s.live = s.liveAxes(genomeOf(s.Individuals[0]).point)
}

// score gives the individuals their fitness, before any of them migrates. Each
// is judged on as many games as all played.
func (s *island) score(trials []tuner.Trial, means []float64, games int) {
	genomes := s.genomes()
	for i, g := range genomes {
		g.mean = means[i]
	}
	s.evidence.addChoices(genomes, s.problem)
	// Children with another option that matters stand on another hill. Those
	// with another value of a settled integer say nothing of the size of mutation,
	// which cannot shrink on that axis.
	kin := alike(genomes, func(_ int, x float64) float64 { return x }, s.isTellingChoice)
	near := alike(kin, func(axis int, x float64) float64 { return math.Floor(x / s.problem.Steps[axis]) }, s.isSettled)
	s.reading, s.sizing = read(kin), read(near)
	if !s.slopesOnly {
		s.noise.measure(s.sizing, trials, games)
	}
	if s.penalize(genomes, s.reading) {
		s.reading.rereadSlopes(kin)
		s.sizing.rereadSlopes(near)
	}
	for i, g := range genomes {
		s.Individuals[i] = g.individual()
	}
}

// isTellingChoice reports whether an axis is a choice whose option seems to matter.
func (s *island) isTellingChoice(axis int) bool {
	return s.isChoice(axis) && s.evidence.axes[axis].bendScore() > 1
}

// alike returns the genomes whose points fall in the same class as the first
// one's, on each axis that counts.
func alike(genomes []*genome, class func(axis int, x float64) float64, counts func(axis int) bool) []*genome {
	centre := genomes[0].point
	genomes = slices.Clone(genomes)
	for i, x := range centre {
		if counts(i) {
			genomes = slices.DeleteFunc(genomes, func(g *genome) bool { return class(i, g.point[i]) != class(i, x) })
		}
	}
	return genomes
}

func points(genomes []*genome) [][]float64 {
	points := make([][]float64, len(genomes))
	for i, g := range genomes {
		points[i] = g.point
	}
	return points
}

// learn selects parents, moves the centre and the answer, and adapts mutation.
// A generation with a span of k sees through noise √k times as well, so steps
// that are √k times as long gain and stray as much as k usual ones would.
func (s *island) learn(p plan) {
	means := make([]float64, len(s.Individuals))
	for i, g := range s.genomes() {
		if means[i] = g.mean; g.home != s { // a migrant
			s.Individuals[i] = (&genome{genes: g.genes, point: g.point, mean: g.mean, home: s}).individual()
		}
	}
	s.noise.pass(p)
	s.evidence.addNumbers(s.reading, s.mutation, s.live, !s.slopesOnly)
	cut := s.urgentCut()
	s.apply(selection{Selector: s.selector, home: s, stride: func(offset []float64) float64 {
		return cut * s.stride.next(offset, s.sizing, s.noise, count(s.live), s.pace.firstStride, p.span)
	}})
	switch {
	case s.slopesOnly:
	case slices.Min(means) < slices.Max(means):
		s.reshape(p.span)
		s.resize(cut*s.growth(means, p.span), false)
	case means[0] == ranking.Failed:
		s.centre = s.answer.Point()
		s.choices.Answer(s.centre)
		s.resize(0.5, false)
	default: // a plateau: look further
		s.resize(1.3, true)
	}
	s.confine()
	s.restrain(p.span)
	s.answer.Approach(s.centre, min(1, forgetting*float64(p.Total())/s.noise.games))
	s.answer.Avoid(points(s.genomes()), means)
}

// choiceRate is how far the options' shares follow one generation's parents.
func (s *island) choiceRate() float64 {
	return blend(noisyChoiceRate/math.Sqrt(s.noise.age()), clearChoiceRate, s.noise.slopeClarity())
}

// recommend returns the centre's running average, with the commonest options.
func (s *island) recommend() []float64 {
	point := s.answer.Point()
	if s.answer.Safe() {
		s.choices.Answer(point)
		for i, a := range s.evidence.axes {
			if s.isChoice(i) && a.isIdleChoice() {
				point[i] = s.evidence.origin[i]
			}
		}
	}
	return s.playable(point)
}
