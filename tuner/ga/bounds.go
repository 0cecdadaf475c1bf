package ga

import (
	"gonum.org/v1/gonum/stat"

	"github.com/heurtune/heurtune/tuner/internal/cube"
	"github.com/heurtune/heurtune/tuner/internal/ranking"
)

// playable returns the point near genes that lies in the cube and meets every constraint.
func (s *island) playable(genes []float64) []float64 { return s.problem.Repaired(cube.Clip(genes)) }

// liveAxes marks the axes that are numbers and have a part in the games of one of the points.
func (s *island) liveAxes(points ...[]float64) []bool {
	live := make([]bool, len(s.centre))
	for _, active := range s.problem.ActiveIn(points) {
		for i := range live {
			live[i] = live[i] || active[i]
		}
	}
	for i := range live {
		live[i] = (live[i] || s.problem.Active == nil) && !s.isChoice(i)
	}
	return live
}

// count returns the number of live axes, and at least 1.
func count(live []bool) float64 {
	n := 0.0
	for _, is := range live {
		if is {
			n++
		}
	}
	return max(n, 1)
}

func (s *island) isChoice(axis int) bool {
	return s.problem.Options != nil && s.problem.Options[axis] > 0
}

// penalize charges each child for the part of its step that a bound or a
// constraint cut off, at the rate that steps cost on average (after Hansen et al.
// 2009). A shorter step loses less, which would lure the centre to the bounds.
// It reports whether any score changed.
func (s *island) penalize(genomes []*genome, r reading) bool {
	if len(r.drops) == 0 {
		return false
	}
	centre, deviations := genomes[0], s.mutation.deviations()
	spared, changed := make([]float64, len(genomes)), false
	for k, g := range genomes {
		for i, deviation := range deviations {
			if s.live[i] {
				whole, cut := (g.genes[i]-centre.genes[i])/deviation, (g.point[i]-centre.point[i])/deviation
				spared[k] += max(whole*whole-cut*cut, 0)
			}
		}
	}
	cost := blend(noisyPenalty, clearPenalty, s.noise.slopeClarity()) * stat.Mean(r.drops, nil) / count(s.live)
	for k, g := range genomes {
		if cost > 0 && spared[k] > 1e-9 {
			g.mean, changed = max(g.mean-cost*spared[k]*r.unit, ranking.Failed), true
		}
	}
	return changed
}

// confine keeps the centre near a point that can play. It may lie just outside,
// which lets it rest on a bound.
func (s *island) confine() {
	confined := s.playable(s.centre)
	for i, deviation := range s.mutation.deviations() {
		if margin := boundMargin * deviation; !s.isChoice(i) {
			confined[i] += clamp(s.centre[i]-confined[i], -margin, margin)
		}
	}
	s.centre = confined
}
