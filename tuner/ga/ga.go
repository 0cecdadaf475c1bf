// Package ga is the default optimizer: a genetic algorithm for noisy scores, on
// eaopt's populations, models, selectors and ring migration.
package ga

import (
	"cmp"
	"slices"

	"github.com/MaxHalford/eaopt"
	"gonum.org/v1/gonum/floats"

	"github.com/heurtune/heurtune/heuristics/option"
	"github.com/heurtune/heurtune/tuner"
	"github.com/heurtune/heurtune/tuner/internal/cube"
	"github.com/heurtune/heurtune/tuner/internal/ranking"
	"github.com/heurtune/heurtune/tuner/internal/schedule"
)

// Method is the genetic algorithm.
var Method = tuner.Method{
	Name:     "ga",
	Summary:  "a genetic algorithm for noisy scores, with multi-parent crossover and adaptive mutation",
	Revision: 1,
	New:      newOptimizer,
}

type optimizer struct {
	options options
	islands []*island

	// The generation under way.
	turn tuner.Turn
	plan schedule.Plan
}

func newOptimizer(problem tuner.Problem, reader *option.Reader) (tuner.Optimizer, error) {
	o := &optimizer{options: readOptions(reader)}
	for range o.options.islands {
		o.islands = append(o.islands, newIsland(problem, o.options))
	}
	return o, nil
}

func (o *optimizer) Ask(turn tuner.Turn) [][]float64 {
	o.turn, o.plan = turn, o.planFor(turn)
	if o.plan.Size == 0 {
		return nil
	}
	var points [][]float64
	for i, island := range o.islands {
		island.mutation.interrupted = turn.Interrupted
		island.breed(o.plan.Size, newRandom(turn.Seed, uint64(1+i)))
		for _, individual := range island.Individuals {
			points = append(points, cube.Clip(genes(individual)))
		}
	}
	return points
}

func (o *optimizer) Race(trials []tuner.Trial) []int {
	return slices.Repeat([]int{o.plan.Games}, len(trials))
}

func (o *optimizer) Tell(trials []tuner.Trial) {
	share := schedule.Share(len(trials)*o.plan.Games, o.turn)
	standings := merits(ranking.Means(trials), 2)
	for i, island := range o.islands {
		from, to := i*o.plan.Size, (i+1)*o.plan.Size
		island.score(trials[from:to])
		island.standing += min(1, forgetting*share) * (floats.Sum(standings[from:to]) - island.standing)
	}
	if o.turn.Generation%o.options.migrationInterval == 0 {
		o.migrate()
	}
	for _, island := range o.islands {
		island.learn(o.turn.Generation, share)
	}
}

func (o *optimizer) migrate() {
	var ring eaopt.Populations
	for _, island := range o.islands {
		ring = append(ring, island.Population)
	}
	if len(ring) > 2 {
		ring = append(ring, ring[0]) // MigRing leaves the ring open
	}
	eaopt.MigRing{NMigrants: uint(o.options.migrants)}.Apply(ring, newRandom(o.turn.Seed, 0))
}

// Recommend returns the answer of the island that has lately ranked highest.
// Islands may have found different optima, so their answers are not blended.
func (o *optimizer) Recommend() []float64 {
	best := slices.MaxFunc(o.islands, func(a, b *island) int { return cmp.Compare(a.standing, b.standing) })
	return best.answer.Point()
}
