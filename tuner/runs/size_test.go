package runs_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/heurtune/heurtune/engine/rng"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/store"
	"github.com/heurtune/heurtune/tuner/runs"
)

// BenchmarkFileSize measures the sizes that docs/formats.md gives.
func BenchmarkFileSize(b *testing.B) {
	for _, size := range []struct{ weights, games int }{{222, 100_000}, {1000, 1_000_000}} {
		for _, noise := range []float64{1000, 0} {
			b.Run(fmt.Sprintf("%d weights, noise %v", size.weights, noise), func(b *testing.B) {
				f := noisyBowl(size.weights, noise)
				f.Settings = []string{fmt.Sprint("budget.games=", size.games)}
				for b.Loop() {
					reportSize(b, f)
				}
			})
		}
	}
}

// noisyBowl has noise that other weights do not share, even on the same seed.
func noisyBowl(weights int, noise float64) runs.Function {
	table, best := heuristics.Table{Name: "T", Shape: [3]int{weights}}, make([]float64, weights)
	for i := range best {
		best[i] = 5 * math.Sin(float64(i))
	}
	return runs.Function{
		Weights: table.Cells(heuristics.Weight{Min: -10, Max: 10}), Minimize: true,
		Score: func(values []float64, seed uint64) (loss float64) {
			for i, x := range values {
				loss += math.Abs(x - best[i])
			}
			random := rng.New(seed, math.Float64bits(loss))
			return loss + noise*random.Float64()
		},
	}
}

func reportSize(b *testing.B, f runs.Function) {
	folder := b.TempDir()
	if _, err := runs.Tune(b.Context(), folder, f); err != nil {
		b.Fatal(err)
	}
	status, err := runs.Inspect(folder)
	if err != nil {
		b.Fatal(err)
	}
	info, err := os.Stat(filepath.Join(folder, store.FileName))
	if err != nil {
		b.Fatal(err)
	}
	b.ReportMetric(float64(status.Checkpoint.Generation), "generations")
	b.ReportMetric(float64(info.Size())/1e6, "MB")
}
