package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/heurtune/heurtune/engine/rng"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/tuner/internal/synthetic"
)

// lastExact is the last of BBOB's functions that have no noise.
const lastExact = 24

// bbobScript evaluates pycma's own BBOB functions; it describes its protocol.
var bbobScript = &script{interpreter: "python", file: "bbob.py"}

func bbobSuite(first, last int) (problems []problem) {
	for _, weights := range []int{5, 10} {
		for function := first; function <= last; function++ {
			problems = append(problems, bbob(function, weights, 300, 3000))
		}
	}
	return problems
}

// bbob gives each run another instance of a function, as BBOB's rules do.
func bbob(function, weights int, budgets ...int) problem {
	space := make(heuristics.Space, weights)
	for i := range space {
		space[i] = heuristics.Weight{Name: fmt.Sprintf("w%d", i), Min: -5, Max: 5}
	}
	return problem{
		name: fmt.Sprintf("f%d-%d", function, weights), budgets: budgets, space: space, exact: function <= lastExact,
		instance: func(seed uint64) heuristics.Game { return bbobGame{function, seed, space} },
		score: func(_ context.Context, seed uint64, answers [][]float64) ([]float64, error) {
			var points []string
			for _, answer := range answers {
				points = append(points, "true:"+join(answer, ","))
			}
			scores, err := bbobGame{function, seed, space}.losses(points)
			for i, loss := range scores {
				scores[i] = lossScore(loss)
			}
			return scores, err
		},
	}
}

// bbobGame is a Game and its own Player, for one goroutine at a time.
type bbobGame struct {
	function int
	instance uint64
	space    heuristics.Space
}

func (g bbobGame) Info() heuristics.Info {
	return heuristics.Info{Name: "bbob", Revision: 1, Space: g.space, Metric: "score"}
}

func (g bbobGame) NewPlayer() heuristics.Player { return g }
func (g bbobGame) Close() error                 { return nil }

// Play draws the noise from the weights as well as the seed, since in BBOB no
// two evaluations share any.
func (g bbobGame) Play(ctx context.Context, jobs []heuristics.Job, outcomes []heuristics.Outcome) error {
	var points []string
	for _, job := range jobs {
		identity, text := synthetic.Identity(job.Weights), join(job.Weights, ",")
		for _, seed := range job.Seeds {
			points = append(points, fmt.Sprintf("%d:%s", uint32(rng.Derive(seed, identity)), text))
		}
	}
	losses, err := g.losses(points)
	for i, loss := range losses {
		outcomes[i] = heuristics.Outcome{Score: -loss, Moves: 1}
	}
	return errors.Join(err, ctx.Err())
}

func (g bbobGame) losses(points []string) ([]float64, error) {
	if err := bbobScript.send(fmt.Sprintf("%d %d %s", g.function, g.instance, strings.Join(points, " "))); err != nil {
		return nil, err
	}
	reply, err := bbobScript.receive()
	if err != nil {
		return nil, err
	}
	return split(reply, " ")
}
