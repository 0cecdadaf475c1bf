// Package synthetic has noisy problems whose true expected score is known, for
// testing and comparing optimizers.
package synthetic

import (
	"context"
	"fmt"
	"math"

	"github.com/heurtune/heurtune/engine/rng"
	"github.com/heurtune/heurtune/heuristics"
)

// Problem is a heuristics.Game in which higher is better.
type Problem struct {
	Name, Summary string
	// Unseen says that no optimizer's defaults were chosen with this problem.
	Unseen bool
	// SmallBudget and LargeBudget are numbers of games worth comparing at.
	SmallBudget, LargeBudget int

	space   heuristics.Space
	optimum []float64
	loss    loss
	// startLoss scales the loss, so that the start weights lose 1.
	startLoss float64
	payoff    payoff
	noise     noise
	shared    float64
}

// Find returns the problem of All with this name.
func Find(name string) (*Problem, error) {
	for _, p := range All() {
		if p.Name == name {
			return p, nil
		}
	}
	return nil, fmt.Errorf("no synthetic problem is called %q", name)
}

// Info implements heuristics.Game.
func (p *Problem) Info() heuristics.Info {
	return heuristics.Info{
		Name: p.Name, Revision: 1, Evaluator: p.Name, Space: p.space, Metric: "score",
		Budget: p.LargeBudget, Holdout: 10_000,
	}
}

// Expected returns the mean score of values over all seeds.
func (p *Problem) Expected(values []float64) float64 {
	return p.payoff(p.loss(p.offsets(values)) / p.startLoss)
}

// Optimum returns weights with the highest expected score. Callers do not
// change them.
func (p *Problem) Optimum() []float64 { return p.optimum }

// Regret returns how far values fall short of the optimum's expected score, as
// a share of the start weights' shortfall: 1 at the start, 0 at the optimum.
func (p *Problem) Regret(values []float64) float64 {
	return (p.payoff(0) - p.Expected(values)) / (p.payoff(0) - p.payoff(1))
}

// offsets returns values minus the optimum, in units of each weight's range.
func (p *Problem) offsets(values []float64) []float64 {
	offsets := make([]float64, len(values))
	for i, w := range p.space {
		offsets[i] = (values[i] - p.optimum[i]) / (w.Max - w.Min)
	}
	return offsets
}

// NewPlayer implements heuristics.Game.
func (p *Problem) NewPlayer() heuristics.Player { return player{p} }

type player struct{ *Problem }

func (player) Close() error { return nil }

func (p player) Play(ctx context.Context, jobs []heuristics.Job, outcomes []heuristics.Outcome) error {
	for _, job := range jobs {
		if err := ctx.Err(); err != nil {
			return err
		}
		expected, offsets := p.Expected(job.Weights), p.offsets(job.Weights)
		var identity uint64
		for _, value := range job.Weights {
			identity = rng.Derive(identity, math.Float64bits(value))
		}
		for i, seed := range job.Seeds {
			outcomes[i] = heuristics.Outcome{Score: p.noise(expected, luck(seed, identity, offsets, p.shared)), Moves: 1}
		}
		outcomes = outcomes[len(job.Seeds):]
	}
	return nil
}
