package ga

import (
	"github.com/MaxHalford/eaopt"

	"github.com/heurtune/heurtune/tuner/internal/schedule"
	"github.com/heurtune/heurtune/tuner/internal/state"
)

func (o *optimizer) MarshalBinary() ([]byte, error) { return state.Save(o.fields), nil }

func (o *optimizer) UnmarshalBinary(data []byte) error { return state.Load(data, o.fields) }

func (o *optimizer) fields(c *state.Codec) {
	for _, island := range o.islands {
		island.fields(c)
	}
}

func (s *island) fields(c *state.Codec) {
	c.Floats(s.centre, s.stride.path)
	c.Floats(s.mutation.rows...)
	c.Float(&s.standing, &s.stride.boost, &s.signal, &s.surplus)
	s.answer.Fields(c)
	size := len(s.Individuals)
	c.Count(&size, schedule.MaxPopulation)
	if size != len(s.Individuals) {
		s.Individuals = make(eaopt.Individuals, size)
		for i := range s.Individuals {
			s.Individuals[i] = s.individual(make([]float64, len(s.centre)), 0)
		}
	}
	for i, individual := range s.Individuals {
		g := individual.Genome.(*genome)
		c.Floats(g.genes)
		c.Float(&g.mean)
		s.Individuals[i].Fitness = -g.mean
	}
}
