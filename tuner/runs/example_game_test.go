package runs_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math"
	"os"

	"github.com/heurtune/heurtune/configs"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/tuner"
	"github.com/heurtune/heurtune/tuner/runs"
)

// guessing is a Game: the seed hides a number from 40 to 44, and the score is
// how far the guess is from it.
type guessing struct{}

func (guessing) Info() heuristics.Info {
	return heuristics.Info{
		Name: "guessing", Revision: 1, Metric: "distance", Minimize: true,
		Space: heuristics.Space{{Name: "guess", Start: 10, Min: 0, Max: 100}},
	}
}

// NewPlayer returns the game itself, since a guess needs no memory of its own.
func (g guessing) NewPlayer() heuristics.Player { return g }

func (guessing) Play(ctx context.Context, jobs []heuristics.Job, outcomes []heuristics.Outcome) error {
	for _, job := range jobs {
		for _, seed := range job.Seeds {
			outcomes[0], outcomes = heuristics.Outcome{Score: math.Abs(job.Weights[0] - float64(40+seed%5))}, outcomes[1:]
		}
	}
	return ctx.Err()
}

func (guessing) Close() error { return nil }

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// finish plays a run to its end on two workers, and closes it.
func finish(run *runs.Run, err error) {
	check(err)
	pool := tuner.NewPool(run.Game(), 2)
	_, err = run.Complete(context.Background(), pool, runs.Observer{})
	check(errors.Join(err, pool.Close(), run.Close()))
}

// A Game of your own is run, resumed and inspected as a built-in one is.
func Example_ownGame() {
	folder, err := os.MkdirTemp("", "guessing")
	check(err)
	defer func() { _ = os.RemoveAll(folder) }()

	config, err := configs.ForGame(guessing{}, []string{"budget.games=1000"})
	check(err)
	finish(runs.Create(folder, config))

	// The folder cannot hold the game's code, so resuming takes the game again.
	finish(runs.Open(folder, runs.Changes{Game: guessing{}, Settings: []string{"budget.games=10000"}}))

	status, err := runs.Inspect(folder)
	check(err)
	fmt.Printf("%s: guess %.0f, for a mean %s of %.0f\n", status.State, status.Result.Weights[0], status.Info.Metric, status.Result.Tuned.Mean)
	// Output: finished: guess 42, for a mean distance of 1
}
