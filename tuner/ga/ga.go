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
	"github.com/heurtune/heurtune/tuner/internal/ranking"
	"github.com/heurtune/heurtune/tuner/internal/schedule"
)

// Method is the genetic algorithm.
var Method = tuner.Method{
	Name:     "ga",
	Summary:  "a genetic algorithm that adapts to noise, with multi-parent crossover and adaptive mutation",
	Revision: 2,
	New:      newOptimizer,
}

type optimizer struct {
	problem tuner.Problem
	options options
	islands []*island
	record  record
	// restarts counts the times that the islands were founded anew.
	restarts int

	// The generation under way.
	turn   tuner.Turn
	plan   plan
	points [][]float64
}

func newOptimizer(problem tuner.Problem, reader *option.Reader) (tuner.Optimizer, error) {
	o := &optimizer{problem: problem, options: readOptions(reader), record: newRecord(problem.Start)}
	for range o.options.islands {
		o.islands = append(o.islands, newIsland(problem, o.options))
	}
	return o, nil
}

func (o *optimizer) Ask(turn tuner.Turn) [][]float64 {
	o.turn, o.plan, o.points = turn, o.planFor(turn), nil
	if o.plan.Size == 0 {
		return nil
	}
	for i, island := range o.islands {
		if island.noise.games == 0 { // a run that was taken over is not young
			island.noise.generations, island.noise.games = float64(turn.Generation-1), float64(turn.GamesPlayed)
		}
		island.prepare(turn)
		island.breed(o.plan.Size, newRandom(turn.Seed, uint64(1+i)), turn.Interrupted)
		o.points = append(o.points, points(island.genomes())...)
	}
	return o.points
}

func (o *optimizer) Race(trials []tuner.Trial) []int {
	games := slices.Repeat([]int{o.plan.Games}, len(trials))
	for i := range games {
		if i%o.plan.Size < o.plan.replays {
			games[i]++
		}
	}
	return games
}

func (o *optimizer) Tell(trials []tuner.Trial) {
	means := make([]float64, len(trials))
	for i, trial := range trials {
		trial.Scores = trial.Scores[:min(len(trial.Scores), o.plan.Games)]
		means[i] = ranking.Mean(trial)
	}
	share := schedule.Share(len(trials)*o.plan.Games, o.turn)
	standings := ranking.Share(means, tournaments{2}.chances(len(means)))
	for i, island := range o.islands {
		from, to := i*o.plan.Size, (i+1)*o.plan.Size
		island.score(trials[from:to], means[from:to], o.plan.Games)
		island.standing += min(1, forgetting*share) * (floats.Sum(standings[from:to]) - island.standing)
	}
	if o.turn.Generation%o.options.migrationInterval == 0 {
		o.migrate()
	}
	for _, island := range o.islands {
		island.learn(o.plan)
	}
	o.record.add(o.points, trials, means)
	if n := float64(len(o.problem.Start)); o.record.exact() && o.record.idle > patience*(1+2*n/float64(o.plan.Size)) {
		o.restart()
	}
}

// restart founds the islands anew at the best point, with twice the population (Auger and Hansen 2005).
func (o *optimizer) restart() {
	o.restarts, o.record.idle, o.record.median = min(o.restarts+1, mostDoublings), 0, ranking.Failed
	for _, island := range o.islands {
		island.found(o.record.best, 2)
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

// leader returns the island that has lately ranked highest. Islands may have
// found different optima, so their answers are not blended.
func (o *optimizer) leader() *island {
	return slices.MaxFunc(o.islands, func(a, b *island) int { return cmp.Compare(a.standing, b.standing) })
}

func (o *optimizer) Recommend() []float64 {
	if o.record.exact() {
		return slices.Clone(o.record.best)
	}
	return o.leader().recommend()
}

func (o *optimizer) Undetermined() []bool {
	e := o.leader().evidence
	if !slices.Equal(e.origin, o.problem.Start) { // the games before a takeover left no evidence
		return make([]bool, len(e.origin))
	}
	return e.undetermined()
}
