package ga

import (
	"cmp"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/heurtune/heurtune/tuner/internal/ranking"
)

// tiny keeps a divisor above zero.
const tiny = 1e-300

// reading is what one generation's twins show of the centre's surroundings.
type reading struct {
	// unit is the generation's largest score. The others are divided by it, so
	// that no square overflows.
	unit float64
	// For each pair of twins: its standard step, half the difference of its
	// scores, and how far their mean lies below the centre's score.
	steps         [][]float64
	slopes, drops []float64
	// gaps are the differences of the twins' ranks, which no outlier can swamp.
	gaps []float64
	// flatness ranks the drops, the smallest highest, with mean 0 and variance 1.
	flatness []float64
	// lead is the share of the children that the centre beats, less the share
	// that beat it: 0 when mutation's effects drown in noise, and 1 when it ruins all.
	lead float64
}

// read takes the scores of a population whose centre comes first.
func read(genomes []*genome) reading {
	r, worst := reading{unit: tiny}, math.MaxFloat64
	for _, g := range genomes {
		if g.mean != ranking.Failed {
			worst, r.unit = min(worst, g.mean), max(r.unit, math.Abs(g.mean))
		}
	}
	score := func(g *genome) float64 { return min(max(g.mean, worst)/r.unit, 1) }
	centre, means := genomes[0], make([]float64, len(genomes))
	for i, g := range genomes {
		means[i] = g.mean
	}
	ranks := standardRanks(means)
	for i, second := range genomes[1:] {
		r.lead += float64(cmp.Compare(centre.mean, second.mean)) / float64(len(genomes)-1)
		if first := genomes[i]; second.mirrored() && first.twins == second.twins {
			drop := score(centre) - (score(first)+score(second))/2
			r.steps, r.drops = append(r.steps, first.twins.standard), append(r.drops, drop)
			r.slopes, r.gaps = append(r.slopes, (score(first)-score(second))/2), append(r.gaps, ranks[i]-ranks[i+1])
			if r.flatness = append(r.flatness, -drop); min(first.mean, second.mean) == ranking.Failed {
				r.flatness[len(r.flatness)-1] = ranking.Failed
			}
		}
	}
	r.flatness = standardRanks(r.flatness)
	return r
}

// rereadSlopes takes the same genomes' scores after a penalty. The drops stay as
// they were played, or the penalty would feed on itself.
func (r reading) rereadSlopes(genomes []*genome) {
	again := read(genomes)
	floats.ScaleTo(r.slopes, again.unit/r.unit, again.slopes)
	copy(r.gaps, again.gaps)
}

// standardRanks replaces scores by their ranks, scaled to mean 0 and variance 1.
func standardRanks(scores []float64) []float64 {
	size := len(scores)
	prizes := make([]float64, size)
	for rank := range prizes {
		prizes[rank] = float64(size-1-2*rank) * math.Sqrt(3/float64(max(size*size-1, 1)))
	}
	return ranking.Share(scores, prizes)
}

func meanSquare(x []float64) float64 { return floats.Dot(x, x) / float64(max(len(x), 1)) }

// steepness is the slopes' size over the drops', relative to the wanted one. On
// a round hill it grows with the way to the top, in units of a mutation.
func (r reading) steepness() float64 {
	if len(r.steps) == 0 {
		return 1
	}
	return clamp(math.Sqrt((meanSquare(r.slopes)+tiny)/(meanSquare(r.drops)+tiny)), 0.02, steepest) / wantedSteepness
}

// wall is 0 if the worst twin loses up to ten times what twins usually differ
// from the centre, and 1 from a hundred times. Such a twin makes slopes and drops
// equal, so that steepness cannot tell how much too wide mutation is.
func (r reading) wall() float64 {
	sizes, worst := []float64{0}, tiny
	for k, drop := range r.drops {
		slope := math.Abs(r.slopes[k])
		sizes, worst = append(sizes, math.Abs(drop+slope), math.Abs(drop-slope)), max(worst, drop+slope)
	}
	if usual := median(sizes); usual > 0 {
		return clamp(math.Log10(worst/usual)-1, 0, 1)
	}
	return 0
}

// unevenness is how much the drops differ, from 0 on a round hill to 1.
func (r reading) unevenness() float64 {
	if len(r.drops) < 2 {
		return 0
	}
	return math.Sqrt(stat.PopVariance(r.drops, nil) / (meanSquare(r.drops) + tiny))
}
