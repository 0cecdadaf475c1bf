// Package synthetic has noisy problems whose true expected score is known, for
// testing and comparing optimizers.
package synthetic

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/heurtune/heurtune/engine/rng"
	"github.com/heurtune/heurtune/heuristics"
)

// Problem is a heuristics.Game in which higher is better.
type Problem struct {
	Name, Summary string
	// SmallBudget and LargeBudget are numbers of games worth comparing at. They
	// are equal if there is only one.
	SmallBudget, LargeBudget int
	// Duel, if the problem has two players, returns the first one's result.
	Duel func(first, second []float64, seed uint64) float64

	space   heuristics.Space
	optimum []float64
	loss    loss
	// unit divides the loss. It is mostly what the start weights lose.
	unit   float64
	payoff payoff
	noise  noise
	shared float64
}

// Find returns the problem with this name.
func Find(name string) (*Problem, error) {
	for _, p := range slices.Concat(All(), Clear(), Polished(), Mixed()) {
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
func (p *Problem) Expected(values []float64) float64 { return p.payoff(p.Loss(values)) }

// Loss is 0 at the optimum. It is 1 at the start, unless the problem's maker
// gives it a unit of its own.
func (p *Problem) Loss(values []float64) float64 { return p.loss(p.offsets(values)) / p.unit }

// Exact reports whether the scores have no noise.
func (p *Problem) Exact() bool { return p.noise(0.5, 1) == p.noise(0.5, -1) }

// Optimum returns weights with the highest expected score. Callers do not
// change them.
func (p *Problem) Optimum() []float64 { return p.optimum }

// Regret returns how far values fall short of the optimum's expected score, as
// a share of the start weights' shortfall: 1 at the start, 0 at the optimum.
func (p *Problem) Regret(values []float64) float64 {
	return (p.payoff(0) - p.Expected(values)) / (p.payoff(0) - p.Expected(p.space.Starts()))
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
		identity := Identity(job.Weights)
		for i, seed := range job.Seeds {
			outcomes[i] = heuristics.Outcome{Score: p.noise(expected, luck(seed, identity, offsets, p.shared)), Moves: 1}
		}
		outcomes = outcomes[len(job.Seeds):]
	}
	return nil
}

// Identity is a hash of values, for noise that changes with any of them.
func Identity(values []float64) (hash uint64) {
	for _, value := range values {
		hash = rng.Derive(hash, math.Float64bits(value))
	}
	return hash
}
