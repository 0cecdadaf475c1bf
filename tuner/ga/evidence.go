package ga

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/heurtune/heurtune/tuner"
)

// evidence gathers what the games have shown of each weight's effect.
type evidence struct {
	// origin is where the search stood when the gathering began.
	origin []float64
	axes   []effect
}

// effect regresses the twins' scores on their step along one axis. Scores count
// in deviations of their generation, and steps in mutations.
type effect struct {
	pairs float64
	// slope sums the step times the twins' difference, and peak is the highest
	// standard score that it has had. For a choice, slope/pairs is the gain from
	// having the start's option.
	slope, peak float64
	// bend/weight is the loss that a step costs, and 1/weight that figure's variance. For
	// a choice it is the loss from not having the centre's option.
	bend, weight float64
	// reach is the latest size of a mutation that leaves all other weights as they are.
	reach float64
}

func newEvidence(origin []float64) *evidence {
	return &evidence{origin: slices.Clone(origin), axes: make([]effect, len(origin))}
}

// addNumbers takes a generation's twins, whose drops may be unknown.
func (e *evidence) addNumbers(r reading, m *mutation, live []bool, hasDrops bool) {
	if len(r.steps) < 2 {
		return
	}
	pairs, owns := float64(len(r.steps)), make([][]float64, len(r.steps))
	for k, z := range r.steps {
		owns[k] = m.own(z)
	}
	size, gapSize := math.Sqrt(meanSquare(r.slopes))+tiny, math.Sqrt(meanSquare(r.gaps))+tiny
	// Steps of equal length tell only how an axis's loss differs from the mean
	// loss of all axes. That mean comes from the centre's lead.
	meanLoss := 0.0
	if len(live) >= fewestForEqualLength {
		meanLoss = clamp(stat.Mean(r.drops, nil)/max(size, stat.PopStdDev(r.drops, nil)), -5, 10) / float64(len(live))
	}
	steps := make([]float64, len(owns))
	for i := range e.axes {
		for k, own := range owns {
			steps[k] = own[i]
		}
		a, scale := &e.axes[i], math.Sqrt(meanSquare(steps))
		if !live[i] || scale == 0 {
			continue
		}
		for k, step := range steps {
			u := step / scale
			if a.slope += u * r.gaps[k] / gapSize; hasDrops {
				a.bend += (u*u - 1) * ((u*u-1)*meanLoss - r.flatness[k])
				a.weight += (u*u - 1) * (u*u - 1)
			}
		}
		a.pairs, a.reach = a.pairs+pairs, 1/scale
		a.peak = max(a.peak, math.Abs(a.slope)/math.Sqrt(a.pairs+10))
	}
}

// addChoices compares the children that have the centre's option with the others.
func (e *evidence) addChoices(genomes []*genome, problem tuner.Problem) {
	children := genomes[1:]
	if problem.Options == nil {
		return
	}
	active := problem.ActiveIn(points(children))
	for i, options := range problem.Options {
		var scores, held []float64
		for k, g := range children {
			if options > 0 && (active == nil || active[k][i]) {
				scores, held = append(scores, g.mean), append(held, g.point[i])
			}
		}
		a, ranks := &e.axes[i], standardRanks(scores)
		gain, weight := gainOf(genomes[0].point[i], held, ranks)
		a.bend, a.weight = a.bend+gain, a.weight+weight
		gain, weight = gainOf(e.origin[i], held, ranks)
		a.slope, a.pairs = a.slope+gain, a.pairs+weight
	}
}

// gainOf regresses the children's ranks on whether they hold an option.
func gainOf(option float64, held, ranks []float64) (gain, weight float64) {
	share := float64(floats.Count(func(x float64) bool { return x == option }, held)) / float64(max(len(held), 1))
	for k, x := range held {
		if x == option {
			gain, weight = gain+ranks[k], weight+1-share
		}
	}
	return gain, weight
}

func (a effect) bendScore() float64 { return a.bend / math.Sqrt(a.weight+1) }

// isIdleChoice reports whether so many candidates have shown no gain from the
// centre's option, and no loss from the start's, that the start's may as well stay.
func (a effect) isIdleChoice() bool {
	return a.weight > 500 && a.bendScore() < 0.5 && a.slope > -2*math.Sqrt(a.pairs)
}

// chance is about how often a weight with no effect shows as much as this one.
// The formula is fitted to simulated runs.
func (a effect) chance() float64 {
	bend := max(a.bendScore(), 0)
	return min(math.Exp((2.3-a.peak*a.peak-bend*bend)/2), 1)
}

// undetermined marks the weights that show no effect. Of the others, about
// falseShare show theirs by luck (Benjamini and Hochberg 1995).
func (e *evidence) undetermined() []bool {
	chances := make([]float64, len(e.axes))
	for i, a := range e.axes {
		chances[i] = a.chance()
	}
	limit := 0.0
	for rank, chance := range slices.Sorted(slices.Values(chances)) {
		if chance <= falseShare*float64(rank+1)/float64(len(chances)) {
			limit = chance
		}
	}
	undetermined := make([]bool, len(chances))
	for i, chance := range chances {
		undetermined[i] = chance > limit
	}
	return undetermined
}

// restrain draws the centre's undetermined weights towards the origin, so that
// luck does not carry them off. If that costs score, selection pushes back, which
// is evidence and ends it. Many weak weights can also show together what none
// does alone, and then they go free.
func (s *island) restrain(span float64) {
	e := s.evidence
	var weak []int
	var slopes, bends float64
	for i, undetermined := range e.undetermined() {
		if a := e.axes[i]; undetermined && s.live[i] && a.pairs > 0 {
			weak = append(weak, i)
			slopes, bends = slopes+(a.slope*a.slope/a.pairs-1)/math.Sqrt2, bends+a.bendScore()
		}
	}
	together := max(slopes, bends) / math.Sqrt(float64(len(weak))+tiny) // a standard score
	t := s.noise.generations
	rate := span * s.pace.pullRate * t / ((t + pullDelay) * (t + pullDelay)) * (1 - s.noise.slopeClarity())
	for _, i := range weak {
		// The pull fades as either standard score grows, and ends at about 2.
		free := clamp(0.7*max(together-0.4, e.axes[i].bendScore()-0.8), 0, 1)
		// A far weight goes no faster than mutation can tell whether it should.
		reach := 2 * e.axes[i].reach
		s.centre[i] -= rate * (1 - free) * clamp(s.centre[i]-e.origin[i], -reach, reach)
	}
}
