// Package cmaes is the covariance matrix adaptation evolution strategy, with
// bounds, integers, choices, constraints and noise. Equation numbers are those of Hansen, "The CMA
// Evolution Strategy: A Tutorial" (arXiv:1604.00772).
package cmaes

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/heurtune/heurtune/heuristics/option"
	"github.com/heurtune/heurtune/tuner"
	"github.com/heurtune/heurtune/tuner/internal/choice"
	"github.com/heurtune/heurtune/tuner/internal/cube"
	"github.com/heurtune/heurtune/tuner/internal/ranking"
	"github.com/heurtune/heurtune/tuner/internal/schedule"
	"github.com/heurtune/heurtune/tuner/internal/state"
)

// Method is CMA-ES.
var Method = tuner.Method{
	Name:     "cmaes",
	Summary:  "the covariance matrix adaptation evolution strategy, with bounds and integers",
	Revision: 1,
	New:      newOptimizer,
}

const minPopulation = 4

type optimizer struct {
	problem           tuner.Problem
	population, games int
	// numbers are the axes that the normal distribution covers. The vectors below
	// have only those, apart from points.
	numbers      []int
	integerSteps []float64

	choices              *choice.Shares
	mean                 []float64
	sigma                float64
	covariance           *covariance
	sigmaPath, shapePath []float64
	answer               *cube.Answer

	// The generation under way: its standard normal draws, their steps from
	// the mean in units of sigma, and the points that play.
	turn                 tuner.Turn
	plan                 schedule.Plan
	draws, steps, points [][]float64
}

func newOptimizer(problem tuner.Problem, r *option.Reader) (tuner.Optimizer, error) {
	numbers := choice.Numbers(problem)
	n, start := len(numbers), pick(problem.Start, numbers)
	o := &optimizer{
		problem:      problem,
		numbers:      numbers,
		choices:      choice.New(problem),
		population:   r.Int("population", 0, 0, schedule.MaxPopulation, "candidates in a generation; 0 is 8 + 6 ln(weights)"),
		games:        schedule.ReadGames(r),
		sigma:        schedule.ReadSpread(r, 0.2),
		integerSteps: pick(problem.Steps, numbers),
		mean:         start,
		covariance:   newCovariance(n),
		sigmaPath:    make([]float64, n),
		shapePath:    make([]float64, n),
		answer:       cube.NewAnswer(start),
	}
	if o.population > 0 && o.population < minPopulation {
		r.Refuse("population", fmt.Sprintf("%d is too small: it must be at least %d", o.population, minPopulation))
	}
	if problem.Spreads != nil {
		factors := pick(problem.Spreads, numbers)
		for i, spread := range factors {
			factors[i] = cmp.Or(spread/o.sigma, 1)
		}
		o.covariance.stretch(factors)
	}
	o.keepStepsUseful()
	return o, nil
}

// pick returns the items at these axes.
func pick[T any](all []T, axes []int) []T {
	picked := make([]T, len(axes))
	for i, axis := range axes {
		picked[i] = all[axis]
	}
	return picked
}

// pointAt returns the point with these numbers and the best options.
func (o *optimizer) pointAt(numbers []float64) []float64 {
	point := make([]float64, len(o.problem.Start))
	for i, axis := range o.numbers {
		point[axis] = numbers[i]
	}
	o.choices.Answer(point)
	return point
}

func (o *optimizer) Ask(turn tuner.Turn) [][]float64 {
	total, size := schedule.Games(turn), o.population
	if size == 0 {
		// Twice the usual population, because of the noise, if the budget allows.
		size = max(min(8+int(6*math.Log(float64(len(o.problem.Start)))), total), minPopulation)
	}
	o.turn, o.plan = turn, schedule.Even(total, size)
	if o.games > 0 {
		o.plan.Games = o.games
	}
	o.plan = o.plan.Trim(schedule.Room(turn), minPopulation)

	random := cube.Random(turn.Seed, 0)
	o.draws, o.steps, o.points = nil, nil, nil
	for i := range o.plan.Size {
		draw := cube.Normal(len(o.mean), random)
		if turn.Generation == 1 && i == 0 {
			clear(draw)
		}
		step := o.covariance.step(draw)
		point := floats.AddScaledTo(make([]float64, len(step)), o.mean, o.sigma, step) // (38) to (40)
		o.draws, o.steps, o.points = append(o.draws, draw), append(o.steps, step), append(o.points, o.pointAt(cube.Clip(point)))
	}
	drawn := o.points
	if turn.Generation == 1 && len(drawn) > 0 {
		drawn = drawn[1:]
	}
	o.choices.Draw(drawn, random)
	for i := range o.points {
		o.repair(i)
	}
	return o.points
}

// repair makes a candidate meet the constraints, and makes its step the one that
// leads there, so that the mean stays among such candidates. A step that the
// distribution would hardly give is shortened, as in Hansen, "Injecting External
// Solutions Into CMA-ES" (arXiv:1110.4181).
func (o *optimizer) repair(candidate int) {
	before := pick(o.points[candidate], o.numbers)
	o.points[candidate] = o.problem.Repaired(o.points[candidate])
	after := pick(o.points[candidate], o.numbers)
	if slices.Equal(before, after) {
		return
	}
	step, n := o.steps[candidate], float64(len(after))
	for i := range step {
		step[i] += (after[i] - before[i]) / o.sigma
	}
	draw := o.covariance.draw(step)
	shortening := min(1, (math.Sqrt(n)+2*n/(n+2))/floats.Norm(draw, 2))
	floats.Scale(shortening, step)
	o.draws[candidate] = floats.ScaleTo(draw, shortening, draw)
}

func (o *optimizer) Race(trials []tuner.Trial) []int {
	return slices.Repeat([]int{o.plan.Games}, len(trials))
}

func (o *optimizer) Tell(trials []tuner.Trial) {
	means := ranking.Means(trials)
	best := floats.MaxIdx(means)
	switch means[best] {
	case ranking.Failed:
		copy(o.mean, o.answer.Point())
		o.sigma /= 2
	case floats.Min(means):
		o.sigma *= 1.4 // a plateau: look further
	default:
		o.learn(means)
	}
	o.keepStepsUseful()
	o.answer.Approach(o.mean, min(1, 10*schedule.Share(o.plan.Total(), o.turn)))
	played := make([][]float64, len(o.points))
	for i, point := range o.points {
		played[i] = pick(point, o.numbers)
	}
	o.answer.Avoid(played, means)
}

func (o *optimizer) Recommend() []float64 { return o.problem.Repaired(o.pointAt(o.answer.Point())) }

func (o *optimizer) MarshalBinary() ([]byte, error) { return state.Save(o.fields), nil }

func (o *optimizer) UnmarshalBinary(data []byte) error { return state.Load(data, o.fields) }

func (o *optimizer) fields(c *state.Codec) {
	c.Float(&o.sigma)
	c.Floats(o.mean, o.sigmaPath, o.shapePath)
	o.covariance.fields(c)
	o.answer.Fields(c)
	o.choices.Fields(c)
}
