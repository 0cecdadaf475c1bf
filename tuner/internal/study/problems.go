package main

import (
	"context"
	"errors"
	"regexp"

	"github.com/heurtune/heurtune/configs"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/tuner"
	"github.com/heurtune/heurtune/tuner/internal/synthetic"
)

// problem is a game in which higher is better, with a small and a large budget.
type problem struct {
	name    string
	unseen  bool // no default was chosen with it
	budgets [2]int
	// source is a config, and scoring the number of fresh games that score an
	// answer. A synthetic problem has neither, as its true score is known.
	source  string
	scoring int

	game     heuristics.Game
	space    heuristics.Space
	opponent []float64
}

var games = []problem{
	{name: "2048", source: "2048", budgets: [2]int{20_000, 100_000}, scoring: 10_000},
	{name: "memory", source: "memory", budgets: [2]int{20_000, 200_000}, scoring: 200_000},
	{name: "threes", source: "threes", unseen: true, budgets: [2]int{20_000, 100_000}, scoring: 10_000},
	{name: "sanguosha-basic", source: "sanguosha-basic", unseen: true, budgets: [2]int{10_000, 100_000}, scoring: 20_000},
	{name: "sanguosha", source: "sanguosha", unseen: true, budgets: [2]int{10_000, 50_000}, scoring: 10_000},
	{name: "connect-four", source: "configs/examples/connect-four/connect-four.yaml", unseen: true, budgets: [2]int{1000, 5000}, scoring: 1500},
}

func loadProblems(names *regexp.Regexp) (problems []problem, err error) {
	for _, p := range games {
		if !names.MatchString(p.name) {
			continue
		}
		config, err := configs.Load(p.source, nil, nil)
		if err != nil {
			return nil, err
		}
		if p.game, err = config.NewGame(); err != nil {
			return nil, err
		}
		p.space, p.opponent = config.Space, config.Opponent
		problems = append(problems, p)
	}
	for _, s := range synthetic.All() {
		if names.MatchString(s.Name) {
			problems = append(problems, problem{
				name: s.Name, unseen: s.Unseen, budgets: [2]int{s.SmallBudget, s.LargeBudget}, game: s, space: s.Info().Space,
			})
		}
	}
	return problems, nil
}

// score judges every tuner's answers on the same fresh games.
func (p problem) score(ctx context.Context, answers [][]float64) (means []float64, err error) {
	if known, ok := p.game.(*synthetic.Problem); ok {
		for _, answer := range answers {
			means = append(means, known.Expected(answer))
		}
		return means, nil
	}
	pool := tuner.NewPool(p.game, 1)
	scores, _, err := tuner.Compare(ctx, tuner.Match{Game: p.game, Evaluator: pool, Opponent: p.opponent, Games: p.scoring}, answers...)
	for _, score := range scores {
		means = append(means, score.Mean)
	}
	return means, errors.Join(err, pool.Close())
}
