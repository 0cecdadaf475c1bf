// Package random is random search: the baseline that any optimizer should
// beat. Uniform samples race each other, and the winner challenges the champion.
package random

import (
	"math/rand/v2"
	"slices"

	"github.com/heurtune/heurtune/heuristics/option"
	"github.com/heurtune/heurtune/tuner"
	"github.com/heurtune/heurtune/tuner/internal/choice"
	"github.com/heurtune/heurtune/tuner/internal/cube"
	"github.com/heurtune/heurtune/tuner/internal/ranking"
	"github.com/heurtune/heurtune/tuner/internal/schedule"
	"github.com/heurtune/heurtune/tuner/internal/state"
)

// Method is random search.
var Method = tuner.Method{
	Name:     "random",
	Summary:  "uniform samples that race the best so far; a baseline",
	Revision: 1,
	New:      newOptimizer,
}

type optimizer struct {
	problem           tuner.Problem
	population, games int
	// champion is the first candidate of every generation.
	champion []float64

	// The generation under way.
	points [][]float64
	rounds []round
	played int   // rounds
	given  []int // each candidate's games
	spare  int   // the games that the generation may still give out
}

func newOptimizer(problem tuner.Problem, r *option.Reader) (tuner.Optimizer, error) {
	return &optimizer{
		problem:    problem,
		population: r.Int("population", 64, 2, schedule.MaxPopulation, "candidates in a generation, the champion included"),
		games:      schedule.ReadGames(r),
		champion:   slices.Clone(problem.Start),
	}, nil
}

func (o *optimizer) Ask(turn tuner.Turn) [][]float64 {
	first := schedule.Even(schedule.Games(turn), o.population)
	if o.games > 0 {
		first.Games = o.games
	}
	o.spare = schedule.Room(turn)
	o.rounds, o.played = fitRace(first, o.spare), 0
	if len(o.rounds) == 0 {
		return nil
	}
	random := cube.Random(turn.Seed, 0)
	o.points = [][]float64{slices.Clone(o.champion)}
	for range o.rounds[0].challengers {
		o.points = append(o.points, o.sample(random))
	}
	choice.New(o.problem).Draw(o.points[1:], random)
	for i, point := range o.points {
		o.points[i] = o.problem.Repaired(point)
	}
	o.given = make([]int, len(o.points))
	return o.points
}

// sample is uniform, except on an axis whose length says nothing of scale. There
// it is a spread from the champion.
func (o *optimizer) sample(random *rand.Rand) []float64 {
	point := make([]float64, len(o.champion))
	for i := range point {
		point[i] = random.Float64()
	}
	for i, spread := range o.problem.Spreads {
		if spread > 0 {
			point[i] = o.champion[i] + max(spread, o.problem.Steps[i])*random.NormFloat64()
		}
	}
	return cube.Clip(point)
}

func (o *optimizer) Race(trials []tuner.Trial) []int {
	if o.played < len(o.rounds) {
		next := o.rounds[o.played]
		o.played++
		// A challenger that takes the place of a failed one has games to catch up,
		// for which the budget may have no room.
		for _, i := range append([]int{0}, standings(trials)[:next.challengers]...) {
			if more := next.games - o.given[i]; more <= o.spare && !trials[i].Failed {
				o.given[i], o.spare = next.games, o.spare-more
			}
		}
	}
	return slices.Clone(o.given)
}

// Tell decides on the last round's games alone: the earlier ones chose the
// challenger, so they flatter it.
func (o *optimizer) Tell(trials []tuner.Trial) {
	challenger := standings(trials)[0]
	final := func(trial tuner.Trial) float64 {
		if last := len(o.rounds) - 1; last > 0 {
			trial.Scores = trial.Scores[min(o.rounds[last-1].games, len(trial.Scores)):]
		}
		return ranking.Mean(trial)
	}
	if !trials[challenger].Failed && (trials[0].Failed || final(trials[challenger]) > final(trials[0])) {
		o.crown(o.points[challenger])
	}
}

// crown keeps the former champion's place on each axis that had no part in the win.
func (o *optimizer) crown(winner []float64) {
	active := o.problem.ActiveIn([][]float64{winner})
	for i, coordinate := range winner {
		if active == nil || active[0][i] {
			o.champion[i] = coordinate
		}
	}
}

func (o *optimizer) Recommend() []float64 { return slices.Clone(o.champion) }

func (o *optimizer) MarshalBinary() ([]byte, error) { return state.Save(o.fields), nil }

func (o *optimizer) UnmarshalBinary(data []byte) error { return state.Load(data, o.fields) }

func (o *optimizer) fields(c *state.Codec) { c.Floats(o.champion) }
