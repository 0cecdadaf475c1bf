package runs

import (
	"context"
	"fmt"
	"math"
	"runtime/debug"

	"github.com/heurtune/heurtune/configs"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/option"
)

const functionName = "function"

// functionGame is a [Function] as a Game, and as its own Player.
type functionGame struct {
	score    func(weights []float64, seed uint64) float64
	space    heuristics.Space
	minimize bool
}

// storedFunction describes a stored run's function, which it cannot play.
func storedFunction(config configs.Config) functionGame {
	return functionGame{space: config.Space, minimize: config.Program["goal"].String() == "minimize"}
}

// program returns what storedFunction needs in the config's program section.
func (g functionGame) program() option.Values {
	if g.minimize {
		return option.Values{"goal": option.Text("minimize")}
	}
	return option.Values{"goal": option.Text("maximize")}
}

func (g functionGame) Info() heuristics.Info {
	return heuristics.Info{
		Name: functionName, Revision: 1, Space: g.space, Metric: "score", Minimize: g.minimize,
		Budget: 10_000, Holdout: 1_000,
	}
}

func (g functionGame) NewPlayer() heuristics.Player { return g }

func (g functionGame) Close() error { return nil }

func (g functionGame) Play(ctx context.Context, jobs []heuristics.Job, outcomes []heuristics.Outcome) error {
	for _, job := range jobs {
		for _, seed := range job.Seeds {
			if err := ctx.Err(); err != nil {
				return err
			}
			outcomes[0], outcomes = g.play(job.Weights, seed), outcomes[1:]
		}
	}
	return nil
}

func (g functionGame) play(weights []float64, seed uint64) (outcome heuristics.Outcome) {
	defer func() {
		if cause := recover(); cause != nil {
			outcome.Failure = &heuristics.Failure{Seed: seed, Reason: fmt.Sprint("panic: ", cause), Output: string(debug.Stack())}
		}
	}()
	score := g.score(weights, seed)
	if math.IsNaN(score) || math.IsInf(score, 0) {
		return heuristics.Outcome{Failure: &heuristics.Failure{Seed: seed, Reason: fmt.Sprint("the score is ", score)}}
	}
	return heuristics.Outcome{Score: score}
}
