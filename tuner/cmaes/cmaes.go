// Package cmaes is the covariance matrix adaptation evolution strategy, with
// bounds, integers and noise. Equation numbers are those of Hansen, "The CMA
// Evolution Strategy: A Tutorial" (arXiv:1604.00772).
package cmaes

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/heurtune/heurtune/heuristics/option"
	"github.com/heurtune/heurtune/tuner"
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
	population, games int
	integerSteps      []float64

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
	n := len(problem.Start)
	o := &optimizer{
		population:   r.Int("population", 0, 0, schedule.MaxPopulation, "candidates in a generation; 0 is 8 + 6 ln(weights)"),
		games:        schedule.ReadGames(r),
		sigma:        schedule.ReadSpread(r, 0.2),
		integerSteps: problem.Steps,
		mean:         slices.Clone(problem.Start),
		covariance:   newCovariance(n),
		sigmaPath:    make([]float64, n),
		shapePath:    make([]float64, n),
		answer:       cube.NewAnswer(problem.Start),
	}
	if o.population > 0 && o.population < minPopulation {
		r.Refuse("population", fmt.Sprintf("%d is too small: it must be at least %d", o.population, minPopulation))
	}
	o.keepStepsUseful()
	return o, nil
}

func (o *optimizer) Ask(turn tuner.Turn) [][]float64 {
	total, size := schedule.Games(turn), o.population
	if size == 0 {
		// Twice the usual population, because of the noise, if the budget allows.
		size = max(min(8+int(6*math.Log(float64(len(o.mean)))), total), minPopulation)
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
		o.draws, o.steps, o.points = append(o.draws, draw), append(o.steps, step), append(o.points, cube.Clip(point))
	}
	return o.points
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
		o.update(means)
	}
	o.keepStepsUseful()
	o.answer.Approach(o.mean, min(1, 10*schedule.Share(o.plan.Total(), o.turn)))
	o.answer.Avoid(o.points, means)
}

func (o *optimizer) Recommend() []float64 { return o.answer.Point() }

func (o *optimizer) MarshalBinary() ([]byte, error) { return state.Save(o.fields), nil }

func (o *optimizer) UnmarshalBinary(data []byte) error { return state.Load(data, o.fields) }

func (o *optimizer) fields(c *state.Codec) {
	c.Float(&o.sigma)
	c.Floats(o.mean, o.sigmaPath, o.shapePath)
	o.covariance.fields(c)
	o.answer.Fields(c)
}
