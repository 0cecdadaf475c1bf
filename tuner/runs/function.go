package runs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"

	"github.com/heurtune/heurtune/configs"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/store"
	"github.com/heurtune/heurtune/tuner"
)

// Function is a Go function to tune.
type Function struct {
	// Score plays one game, with a value for each of Weights in order. It must
	// depend on its arguments alone, leave weights unchanged, and be safe for
	// concurrent use. A panic, NaN or infinity fails the candidate.
	Score   func(weights []float64, seed uint64) float64
	Weights heuristics.Space
	// Minimize says that a lower score is better.
	Minimize bool
	// Settings are a config's keys as --set takes them, such as
	// "budget.games=50000", "seed=2" or "search.method=cmaes". The defaults are
	// 10,000 games and a hold-out of 1,000.
	Settings []string
	// Workers is how many games are played at once; 0 means all cores.
	Workers int
	Observer
}

// Tune finds the weights that give f its best mean score. It keeps the run in
// folder, and continues the run that is there, so a program that was stopped
// need only be started again.
func Tune(ctx context.Context, folder string, f Function) (_ tuner.Result, err error) {
	if f.Score == nil {
		return tuner.Result{}, errors.New("the Function has no Score")
	}
	game := functionGame{score: f.Score, space: f.Weights, minimize: f.Minimize}
	config, err := configs.ForGame(game, f.Settings)
	if err != nil {
		return tuner.Result{}, err
	}
	config.Program = game.program()
	run, err := create(folder, config, game)
	if errors.Is(err, store.ErrExists) {
		run, err = open(folder, Changes{Settings: f.Settings}, func(stored configs.Config) (heuristics.Game, error) {
			if stored.Game != functionName || storedFunction(stored).minimize != f.Minimize || !slices.Equal(stored.Space, config.Space) {
				return nil, fmt.Errorf("%s holds a run with other weights or another goal: use a new folder", folder)
			}
			return game, nil
		})
	}
	if err != nil {
		return tuner.Result{}, err
	}
	pool := tuner.NewPool(game, cmp.Or(f.Workers, runtime.GOMAXPROCS(0)))
	defer func() { err = errors.Join(err, pool.Close(), run.Close()) }()
	return run.Complete(ctx, pool, f.Observer)
}
