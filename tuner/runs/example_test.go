package runs_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log"
	"math/rand/v2"
	"os"

	"github.com/heurtune/heurtune/configs"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/results/export"
	"github.com/heurtune/heurtune/tuner"
	"github.com/heurtune/heurtune/tuner/cluster"
	"github.com/heurtune/heurtune/tuner/runs"
)

// An archer aims into a gusty wind that pushes each arrow 3 to the right and 1
// up on average. Tuning finds the aim that misses by least.
func ExampleTune() {
	folder, err := os.MkdirTemp("", "archer") // name a lasting one, and the run resumes
	if err != nil {
		log.Fatal(err)
	}
	result, err := runs.Tune(context.Background(), folder, runs.Function{
		Weights: heuristics.Space{{Name: "x", Min: -10, Max: 10}, {Name: "y", Min: -10, Max: 10}},
		Score: func(aim []float64, seed uint64) float64 {
			wind := rand.New(rand.NewPCG(seed, 0))
			x, y := aim[0]+3+wind.NormFloat64(), aim[1]+1+wind.NormFloat64()
			return x*x + y*y
		},
		Minimize: true,
		Settings: []string{"budget.games=20000"},
	})
	_ = os.RemoveAll(folder)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("aim at %.0f, %.0f: %s than the start\n", result.Weights[0], result.Weights[1], result.Gain.Verdict)
	// Output: aim at -3, -1: better than the start
}

// A preset or a config file is tuned as the tune command does it.
func ExampleLoad() {
	folder, err := os.MkdirTemp("", "threes")
	check(err)
	defer func() { _ = os.RemoveAll(folder) }()

	config, err := runs.Load("threes-classic", []string{"budget.games=4000", "holdout.games=1000"})
	check(err)
	run, err := runs.Create(folder, config)
	check(err)
	pool := tuner.NewPool(run.Game(), 2)
	result, err := run.Complete(context.Background(), pool, runs.Observer{})
	check(errors.Join(err, pool.Close(), run.Close()))
	fmt.Println(result.Conclusion())
	// Output: The tuned weights are significantly better.
}

// Weights from a file, a run or the binary are scored beside the start weights.
func ExampleCompare() {
	config, err := runs.Load("2048", nil)
	check(err)
	game, err := config.NewGame()
	check(err)
	file, err := runs.OpenWeights("tuned:2048")
	check(err)
	tuned, _, err := file.Values(config, game.Info())
	check(err)
	played, err := runs.Compare(context.Background(), config, runs.MatchOptions{Games: 200}, config.Space.Starts(), tuned)
	check(err)
	fmt.Println(played.Differences[0].Verdict)
	// Output: better
}

// Weights are written in any of the export command's formats.
func ExampleOpenWeights() {
	file, err := runs.OpenWeights("tuned:threes-classic")
	check(err)
	source, err := export.Render(file, "python", nil)
	check(err)
	fmt.Println(file.Names(), bytes.Contains(source, []byte("EMPTY = ")))
	// Output: [empty mono smooth max_corner merge] true
}

// A cluster plays a run's games. The worker would be a process on another machine.
func ExampleOpenOnly() {
	folder, err := os.MkdirTemp("", "guessing")
	check(err)
	defer func() { _ = os.RemoveAll(folder) }()
	config, err := configs.ForGame(guessing{}, []string{"budget.games=2000"})
	check(err)
	ctx, stop := context.WithCancel(context.Background())
	defer stop()

	coordinator, err := cluster.Connect(ctx, cluster.Options{Listen: "127.0.0.1:0"})
	check(err)
	worker := cluster.Worker{URL: coordinator.URL(), Cores: 2, Open: runs.OpenOnly(config)} // or runs.OpenBuiltIn
	go func() { _ = worker.Work(ctx) }()

	run, err := runs.Create(folder, config)
	check(err)
	description, err := run.Description()
	check(err)
	check(coordinator.Host(cluster.Run{Game: run.Game(), Description: description}))
	result, err := run.Complete(ctx, coordinator, runs.Observer{})
	check(errors.Join(err, coordinator.Close(), run.Close()))
	fmt.Println(result.Gain.Verdict)
	// Output: better
}
