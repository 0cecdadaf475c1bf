package runs_test

import (
	"context"
	"fmt"
	"log"
	"math/rand/v2"
	"os"

	"github.com/heurtune/heurtune/heuristics"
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
