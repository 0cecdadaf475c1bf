package game2048

import (
	"context"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/heurtune/heurtune/engine/board"
	"github.com/heurtune/heurtune/engine/rng"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/internal/full"
	"github.com/heurtune/heurtune/heuristics/internal/gametest"
	"github.com/heurtune/heurtune/heuristics/internal/lookahead"
	"github.com/heurtune/heurtune/heuristics/internal/tables"
	"github.com/heurtune/heurtune/heuristics/internal/tileeval"
	"github.com/heurtune/heurtune/heuristics/internal/tilegame"
)

func TestSlidingEachRunOnceChangesNoValue(t *testing.T) {
	rules := tileeval.Game{FourProbability: 0.1}
	checkRuns(t, full.New(rules))
	checkRuns(t, tables.New(rules).Evaluator)
}

func checkRuns(t *testing.T, evaluator *tileeval.Evaluator) {
	for _, judge := range []lookahead.Judge{evaluator.NewJudge(1), evaluator.NewPortableJudge(1)} {
		s := &newBatch(0.1, tilegame.Options{Depth: 2}, judge).search
		rapid.Check(t, func(t *rapid.T) {
			judge.Load(0, drawWeights(t, evaluator.Space()))
			stream := rng.New(rapid.Uint64().Draw(t, "seed"), 0)
			palette := rapid.SampledFrom([][]int{{0, 1, 2}, {0, 0, 0, 3}, {0, 1, 2, 3, 4, 5, 6, 7}, {0, 1, 15}}).Draw(t, "palette")
			for range 20 {
				var b board.Board
				for cell := range 16 {
					b = b.With(board.Cell(cell), palette[stream.IntN(len(palette))])
				}
				if got, want := s.values(t.Context(), b, 2, 1), cellByCell(t.Context(), s, b); got != want {
					t.Fatalf("%016x: got %v, want %v", b, got, want)
				}
			}
		})
	}
}

// drawWeights draws each weight within its bounds or at a limit of what a config allows.
func drawWeights(t *rapid.T, space heuristics.Space) []float64 {
	weights := gametest.RandomWeights(space, rapid.Uint64().Draw(t, "weights"))
	if rapid.Bool().Draw(t, "ordinary") {
		return weights
	}
	for i, w := range space {
		limits := []float64{-1e12, 0, 1e12}
		if strings.HasSuffix(w.Name, "_power") {
			limits = []float64{0, 8}
		}
		weights[i] = rapid.SampledFrom(limits).Draw(t, w.Name)
	}
	return weights
}

func cellByCell(ctx context.Context, s *search, b board.Board) (values lookahead.Values) {
	var after [4]board.Board
	s.moves.Slide(b, &after)
	for move, slid := range after {
		if values[move] = lookahead.Illegal; slid != b {
			values[move] = s.expected(ctx, slid, 1, 1)
		}
	}
	return values
}
