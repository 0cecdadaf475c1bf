package memory

import (
	"math"
	"testing"

	"github.com/heurtune/heurtune/engine/rng"
	"github.com/heurtune/heurtune/heuristics/memory/internal/exact"
)

func TestLog2Table(t *testing.T) {
	for i := 1; i < len(log2Table()); i++ {
		if got := log2Table()[i]; math.Abs(got-math.Log2(float64(i))) > 1e-12 {
			t.Fatalf("log2(%d) = %v", i, got)
		}
	}
}

// At (5, 2) the first card has a known mate 2 times in 8. Otherwise the second
// matches it 1 time in 7, matches a known card 2 times, and is new 4 times.
func TestSamplesEstimateTheExpectations(t *testing.T) {
	stream := rng.New(1, 0)
	matched := entropy(4, 1) * 2 / 8
	for feature, want := range map[[2]float64]moveScores{
		{1, 0}: {exact.One: 2.0 / 8, exact.Two: 2.0/8 + 6.0/8/7},
		{0, 1}: {
			exact.One: entropy(5, 2) - matched - entropy(5, 3)*6/8,
			exact.Two: entropy(5, 2) - matched - (3*entropy(4, 2)+4*entropy(5, 4))/7*6/8,
		},
	} {
		for move, got := range infogainScores(feature[:], 5, 2, 400_000, &stream) {
			if math.Abs(got-want[move]) > 0.006 {
				t.Errorf("weights %v, %d-move: got %v, want %v", feature, move, got, want[move])
			}
		}
	}
}
