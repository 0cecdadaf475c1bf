package lookahead

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/heurtune/heurtune/engine/board"
)

func TestTheBestMoveIsTheFirstOfTheHighestValue(t *testing.T) {
	value := rapid.OneOf(rapid.Float64(), rapid.SampledFrom([]float64{Illegal, 0, math.Copysign(0, -1), 1, -1}))
	rapid.Check(t, func(t *rapid.T) {
		values := Values(rapid.SliceOfN(value, 4, 4).Draw(t, "values"))
		want := board.Direction(slices.Index(values[:], values.Highest()))
		if values.Highest() == Illegal {
			want = board.None
		}
		if got := values.Best(); got != want {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}
