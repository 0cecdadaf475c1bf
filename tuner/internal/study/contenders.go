package main

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/heurtune/heurtune/heuristics/option"
	"github.com/heurtune/heurtune/tuner"
	"github.com/heurtune/heurtune/tuner/methods"
)

// contender is a tuner. Its last answer is its final one.
type contender struct {
	name string
	peer bool
	tune func(ctx context.Context, p problem, budget int, seed uint64) (answers [][]float64, err error)
}

// contenders has the default method first.
var contenders = []contender{
	ours("ga", stages),
	ours("cmaes", []float64{1}),
	peer("pycma", "python", "pycma.py", "1"),
	peer("pycma×4", "python", "pycma.py", "4"),
	peer("optuna", "python", "tpe.py"),
	peer("irace", "Rscript", "race.R"),
}

// stages are the shares of its budget at which the default's answer is scored.
var stages = []float64{0.125, 0.25, 0.5, 1}

// ours runs a method through the real run loop, with no option set.
func ours(name string, shares []float64) contender {
	return contender{name: name, tune: func(ctx context.Context, p problem, budget int, seed uint64) ([][]float64, error) {
		all := methods.All()
		method := all[slices.IndexFunc(all, func(m tuner.Method) bool { return m.Name == name })]
		optimizer, err := method.New(tuner.NewProblem(p.space), option.NewReader("search", nil))
		if err != nil {
			return nil, err
		}
		seen := &snapshots{budget: budget, shares: shares, answers: slices.Repeat([][]float64{p.space.Starts()}, len(shares))}
		pool := tuner.NewPool(p.game, 1)
		_, err = tuner.Run(ctx, tuner.Search{
			Game: p.game, Space: p.space, Opponent: p.opponent, Seed: seed, Budget: tuner.Budget{Games: budget}, Holdout: 1,
			Optimizer: optimizer, Evaluator: pool, Journal: seen,
		}, tuner.Saved{})
		return seen.answers, errors.Join(err, pool.Close())
	}}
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
