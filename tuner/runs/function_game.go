package runs

import (
	"context"
	"fmt"
	"runtime/debug"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/option"
)

const functionName = "function"

// functionGame is a [Function] as a Game, and as its own Player.
type functionGame struct {
	score    func(weights []float64, seed uint64) float64
	space    heuristics.Space
	minimize bool
	version  string
}

// program returns the config's program section: what a run must remember of g.
func (g functionGame) program() option.Values {
	program := option.Values{"goal": option.Text("maximize")}
	if g.minimize {
		program["goal"] = option.Text("minimize")
	}
	if g.version != "" {
		program["version"] = option.Text(g.version)
	}
	return program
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
	weights := make([]float64, len(g.space)) // a copy, which score may change
	for _, job := range jobs {
		for _, seed := range job.Seeds {
			if err := ctx.Err(); err != nil {
				return err
			}
			copy(weights, job.Weights)
			outcomes[0], outcomes = g.play(weights, seed), outcomes[1:]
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
	return heuristics.Outcome{Score: g.score(weights, seed)}
}
