package main

import (
	"context"
	"errors"
	"slices"

	"github.com/heurtune/heurtune/configs"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/tuner"
	"github.com/heurtune/heurtune/tuner/internal/synthetic"
)

// problem is a game in which higher is better, and the budgets to compare at.
type problem struct {
	name     string
	budgets  []int
	space    heuristics.Space
	opponent []float64
	exact    bool // the scores have no noise
	// instance returns the game of the run with this seed.
	instance func(seed uint64) heuristics.Game
	// score returns the true scores of answers to that run.
	score func(ctx context.Context, seed uint64, answers [][]float64) ([]float64, error)
	// duel is nil unless two sets of weights can play each other.
	duel func(first, second []float64, seed uint64) float64
	// selfPlay is then the game in which they do.
	selfPlay heuristics.Game
}

func (p problem) hasDuel() bool { return p.duel != nil }

// task is one run of one tuner.
type task struct {
	problem
	game   heuristics.Game
	budget int
	seed   uint64
}

// configured judges every tuner's answers on the same fresh games.
func configured(name, source string, freshGames int, budgets ...int) (problem, error) {
	config, err := configs.Load(source, nil, nil)
	if err != nil {
		return problem{}, err
	}
	game, err := config.NewGame()
	return problem{
		name: name, budgets: budgets, space: config.Space, opponent: config.Opponent,
		instance: func(uint64) heuristics.Game { return game },
		score: func(ctx context.Context, _ uint64, answers [][]float64) (means []float64, err error) {
			pool := tuner.NewPool(game, 1)
			scores, _, err := tuner.Compare(ctx, tuner.Match{Game: game, Evaluator: pool, Opponent: config.Opponent, Games: freshGames}, answers...)
			for _, score := range scores {
				means = append(means, score.Mean)
			}
			return means, errors.Join(err, pool.Close())
		},
	}, err
}

// known judges answers by a formula.
func known(list []*synthetic.Problem, truth func(*synthetic.Problem, []float64) float64) (problems []problem) {
	for _, s := range list {
		problems = append(problems, problem{
			name: s.Name, budgets: slices.Compact([]int{s.SmallBudget, s.LargeBudget}), space: s.Info().Space, exact: s.Exact(), duel: s.Duel, selfPlay: s.SelfPlay(),
			instance: func(uint64) heuristics.Game { return s },
			score: func(_ context.Context, _ uint64, answers [][]float64) (scores []float64, _ error) {
				for _, answer := range answers {
					scores = append(scores, truth(s, answer))
				}
				return scores, nil
			},
		})
	}
	return problems
}

func negatedLoss(s *synthetic.Problem, values []float64) float64 { return lossScore(s.Loss(values)) }

// lossScore counts a loss under BBOB's last target as none.
func lossScore(loss float64) float64 {
	if loss < 1e-8 {
		return 0
	}
	return -loss
}
