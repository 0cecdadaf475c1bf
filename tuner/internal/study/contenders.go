package main

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/option"
	"github.com/heurtune/heurtune/tuner"
	"github.com/heurtune/heurtune/tuner/methods"
)

// contender is a tuner. Its last answer is its final one.
type contender struct {
	name string
	// setting tells apart contenders of one name, which share a column.
	setting string
	peer    bool
	// method is the one of ours that it runs, if any.
	method string
	only   func(problem) bool // nil if it plays every problem
	tune   func(context.Context, task) (answers [][]float64, err error)
}

// file keeps each of our methods apart, so that it can be played again alone.
func (c contender) file() string { return cmp.Or(c.method, "peers") }

var (
	pycmaScript  = &script{interpreter: "python", file: "pycma.py"}
	optunaScript = &script{interpreter: "python", file: "tpe.py"}

	ga         = ours("ga", stages)
	cmaes      = ours("cmaes", []float64{1})
	pycma      = scripted("pycma", pycmaScript, "1")
	pycma4     = scripted("pycma×4", pycmaScript, "4")
	plainPycma = scripted("plain pycma", pycmaScript, "plain")
	optuna     = scripted("optuna", optunaScript, "200")
	longOptuna = scripted("optuna×3", optunaScript, "600")
	irace      = scripted("irace", &script{interpreter: "Rscript", file: "race.R"}, "1000")
	spsa       = peer("spsa", onSharedSeeds(1, fishtestGains).search)
	// unchanged shows what doing nothing scores.
	unchanged = contender{name: "start", tune: func(_ context.Context, t task) ([][]float64, error) {
		return [][]float64{t.space.Starts()}, nil
	}}
)

// stages are the shares of its budget at which the default's answer is scored.
var stages = []float64{0.125, 0.25, 0.5, 1}

// ours runs a method through the real run loop, with no option set.
func ours(name string, shares []float64) contender {
	return contender{name: name, method: name, tune: func(ctx context.Context, t task) ([][]float64, error) {
		all := methods.All()
		method := all[slices.IndexFunc(all, func(m tuner.Method) bool { return m.Name == name })]
		optimizer, err := method.New(tuner.NewProblem(t.space), option.NewReader("search", nil))
		if err != nil {
			return nil, err
		}
		seen := &snapshots{budget: t.budget, shares: shares, answers: slices.Repeat([][]float64{t.space.Starts()}, len(shares))}
		pool := tuner.NewPool(t.game, 1)
		_, err = tuner.Run(ctx, tuner.Search{
			Game: t.game, Space: t.space, Opponent: t.opponent, Seed: t.seed, Budget: tuner.Budget{Games: t.budget}, Holdout: 1,
			Optimizer: optimizer, Evaluator: pool, Journal: seen,
		}, tuner.Saved{})
		return seen.answers, errors.Join(err, pool.Close())
	}}
}

// deterministic is c as a user runs it who sets program.deterministic.
func deterministic(c contender) contender {
	tune := c.tune
	c.name, c.only = c.name+", deterministic", func(p problem) bool { return p.exact }
	c.tune = func(ctx context.Context, t task) ([][]float64, error) {
		t.game = deterministicGame{t.game}
		return tune(ctx, t)
	}
	return c
}

// selfPlaying is c as a user runs it who sets player.opponent to self.
func selfPlaying(c contender) contender {
	tune := c.tune
	c.name, c.only = c.name+", self", problem.hasDuel
	c.tune = func(ctx context.Context, t task) ([][]float64, error) {
		t.game, t.opponent = t.selfPlay, t.space.Starts()
		return tune(ctx, t)
	}
	return c
}

type deterministicGame struct{ heuristics.Game }

func (g deterministicGame) Info() heuristics.Info {
	info := g.Game.Info()
	info.Deterministic = true
	return info
}

// snapshots is a Journal that keeps the last answer within each share of the budget.
type snapshots struct {
	budget  int
	shares  []float64
	answers [][]float64
}

func (s *snapshots) Commit(generations []tuner.Generation, _ tuner.Checkpoint) error {
	for _, generation := range generations {
		for i, share := range s.shares {
			if float64(generation.Games) <= share*float64(s.budget) {
				s.answers[i] = generation.Recommended
			}
		}
	}
	return nil
}

func (s *snapshots) Note([]tuner.Note, time.Duration) error   { return nil }
func (s *snapshots) Finish(tuner.Result, time.Duration) error { return nil }
