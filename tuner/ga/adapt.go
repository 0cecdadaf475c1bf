package ga

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/heurtune/heurtune/tuner/internal/ranking"
)

// reshape stretches mutation along the twins that lost least, and squeezes it
// along the others, at constant volume (Glasmachers and Krause 2020, with ranks
// for curvatures). A weight's own scale is learnt fastest, since there are far
// fewer scales than correlations.
func (s *island) reshape(span float64) {
	r, n := s.sizing, count(s.live)
	if len(r.steps) < 2 {
		return
	}
	pairs, sureness := float64(len(r.steps)), clarity(s.noise.ofAll)*r.unevenness()
	noisyRate := math.Sqrt(span) * s.pace.pairRate * math.Exp(signalBoost*max(1-s.noise.ofAll, 0)) / math.Sqrt(pairs)
	rate := max(noisyRate, sureness*clearPairRate*math.Sqrt(min(1, n/pairs)))
	scales := make([]float64, len(s.centre))
	for k, z := range r.steps {
		for i, x := range z {
			scales[i] += r.flatness[k] * x * x
		}
		s.mutation.stretch(z, math.Exp(rate*r.flatness[k]))
	}
	mean := floats.Sum(masked(scales, s.live)) / n
	for i, scale := range scales {
		if scales[i] = 1; s.live[i] {
			change := (math.Sqrt(span)*axisRate + sureness*clearAxisRate) / math.Sqrt((n+3)*pairs) * (scale - mean) / 2
			scales[i] = math.Exp(clamp(change, -0.5, 0.5))
		}
	}
	s.mutation.scaleColumns(scales)
	// The way that the centre keeps going gets longer steps (Hansen 2016, equation 26).
	path := s.stride.path
	s.mutation.stretch(path, 1+s.noise.slopeClarity()*pathRate*floats.Dot(path, path)/(n+1.3))
}

// growth returns the factor on the size of mutation. Noisy scores make it keep
// the centre's lead at the wanted one, a success rule (Rechenberg 1973) under
// which noise widens mutation. Clear ones make it follow the way left to the top.
func (s *island) growth(means []float64, span float64) float64 {
	r, n := s.sizing, count(s.live)
	wanted := max(firstLead-leadByWeights*math.Log(n/20)-leadByAge*math.Log(s.noise.age()), leastLead)
	// More games give the same mutation a larger lead, as they do a correlation.
	excess := r.lead - wanted*math.Sqrt(span/(1+(span-1)*wanted*wanted))
	s.surplus += 0.25 * (excess - s.surplus)
	ifNoisy := math.Sqrt(span) * (-spreadRate*excess - spreadUrgency*s.surplus*math.Abs(s.surplus))
	// A stride that keeps overshooting shows a kink or a wall, which look equally steep at any size.
	overshoot := min(s.stride.boost, 0) * (overshootShrink*max(r.lead, 0) + wallShrink*r.wall())
	ifClear := steepnessRate*math.Log(r.steepness()) + agreementRate*s.stride.agreement - clearLeadRate*(r.lead-clearLead) + overshoot
	pace := math.Sqrt(min(float64(len(r.steps))/n, 1))
	growth := math.Exp(blend(ifNoisy, pace*ifClear, clarity(s.noise.ofAll)))
	if median(means) == ranking.Failed {
		return min(growth, 0.8)
	}
	return growth
}

// urgentCut returns a factor below 1, for this generation's stride and the next
// one's mutation, if mutation is so wide that it ruins nearly every child.
func (s *island) urgentCut() float64 {
	if s.sizing.lead < 0.8 {
		return 1
	}
	return clamp(math.Pow(s.sizing.steepness()/ruinousSteepness, urgentRate), 0.3, 1)
}

// resize multiplies the live axes' deviations by growth, within their limits.
// Under noise, wide mutation pulls the centre away from a steep side and so off
// the optimum, which is why an axis that seems not to matter has a limit.
func (s *island) resize(growth float64, onPlateau bool) {
	deviations, leastGrown := s.mutation.deviations(), math.MaxFloat64
	for i, deviation := range deviations {
		if s.live[i] {
			leastGrown = min(leastGrown, deviation/s.firstDeviation(i))
		}
	}
	for i, deviation := range deviations {
		widest := max(s.pace.widestSpread, s.options.spread)
		if s.hasSpread(i) { // the axis's length says nothing of scale
			widest = min(max(widest, s.firstDeviation(i)), s.firstDeviation(i)*max(4, 2*leastGrown))
		}
		if widest = blend(widest, widestEver, s.noise.slopeClarity()); onPlateau {
			widest = widestEver
		}
		if s.live[i] {
			deviation *= growth
		}
		s.mutation.setDeviation(i, max(min(deviation, widest), s.narrowest(i)))
	}
}

func (s *island) hasSpread(axis int) bool {
	return s.problem.Spreads != nil && s.problem.Spreads[axis] > 0
}

func (s *island) firstDeviation(axis int) float64 {
	if s.hasSpread(axis) {
		return min(s.problem.Spreads[axis], widestEver)
	}
	return s.options.spread
}

// isSettled reports whether an axis is an integer that mutation seldom changes.
func (s *island) isSettled(axis int) bool {
	return !s.isChoice(axis) && s.problem.Steps[axis] > 0 && s.mutation.deviation(axis) < 0.4*s.problem.Steps[axis]
}

// narrowest still reaches an integer's next value.
func (s *island) narrowest(axis int) float64 { return max(0.3*s.problem.Steps[axis], 1e-13) }
