package ga

import (
	"fmt"
	"slices"

	"github.com/MaxHalford/eaopt"

	"github.com/heurtune/heurtune/tuner/internal/schedule"
	"github.com/heurtune/heurtune/tuner/internal/state"
)

func (o *optimizer) MarshalBinary() ([]byte, error) { return state.Save(o.fields), nil }

func (o *optimizer) UnmarshalBinary(data []byte) error { return state.Load(data, o.fields) }

func (o *optimizer) fields(c *state.Codec) {
	r := &o.record
	c.Floats(r.best)
	c.Float(&r.score, &r.repeats, &r.median, &r.idle)
	c.Count(&o.restarts, mostDoublings)
	for _, s := range o.islands {
		s.sharedFields(c)
		c.Float(&s.noise.ofSlopes, &s.noise.readings, &s.noise.generations, &s.noise.games)
		c.Floats(s.stride.trail, s.evidence.origin)
		for i := range s.evidence.axes {
			a := &s.evidence.axes[i]
			c.Float(&a.pairs, &a.slope, &a.peak, &a.bend, &a.weight, &a.reach)
		}
		s.choices.Fields(c)
		// By default, children take nothing from their parents that the centre does not hold.
		if o.options.elitism > 0 || o.options.crossoverRate < 1 || o.options.mutationRate < 1 {
			s.populationFields(c)
			c.Floats(s.shares)
		}
	}
}

// sharedFields lists what an island has had in every revision.
func (s *island) sharedFields(c *state.Codec) {
	c.Floats(s.centre, s.stride.path)
	c.Floats(s.mutation.rows...)
	c.Float(&s.standing, &s.stride.boost, &s.noise.ofAll, &s.surplus)
	s.answer.Fields(c)
}

func (s *island) populationFields(c *state.Codec) {
	size := len(s.Individuals)
	c.Count(&size, schedule.MaxPopulation)
	if size == 0 {
		return // revision 1 had none before its first generation
	}
	if size != len(s.Individuals) {
		s.Individuals, s.shares = make(eaopt.Individuals, size), slices.Repeat([]float64{1 / float64(size)}, size)
		for i := range s.Individuals {
			s.Individuals[i] = (&genome{genes: make([]float64, len(s.centre)), home: s}).individual()
		}
	}
	for i, g := range s.genomes() {
		c.Floats(g.genes)
		c.Float(&g.mean)
		g.point = s.playable(g.genes)
		s.Individuals[i] = g.individual()
	}
}

// TakeOver continues from revision 1's centre, mutation, answer and population.
func (o *optimizer) TakeOver(revision int, data []byte) error {
	if revision != 1 {
		return fmt.Errorf("ga has no revision %d", revision)
	}
	o.record.repeats = -1 // the best of the earlier generations is not known
	return state.Load(data, func(c *state.Codec) {
		for _, s := range o.islands {
			s.sharedFields(c)
			s.populationFields(c)
			s.noise.ofAll = 1 - s.noise.ofAll // it held the share of signal
			s.evidence = newEvidence(s.answer.Point())
		}
	})
}
