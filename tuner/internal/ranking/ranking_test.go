package ranking

import (
	"math"
	"slices"
	"testing"

	"github.com/heurtune/heurtune/tuner"
)

func TestFailuresRankBelowAnyScore(t *testing.T) {
	worst, best := -math.MaxFloat64, math.MaxFloat64
	means := Means([]tuner.Trial{{Failed: true}, {Scores: []float64{worst, worst}}, {Scores: []float64{best, best}}})
	if got := Order(means); !slices.Equal(got, []int{2, 1, 0}) || means[2] != best {
		t.Errorf("the means %v have the order %v", means, got)
	}
}

func TestTiesSplitTheirPrizes(t *testing.T) {
	got := Share([]float64{5, 7, 5, 1}, []float64{10, 4, 2, 0})
	if want := []float64{3, 10, 3, 0}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
