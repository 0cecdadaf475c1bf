package tiletest

import (
	"testing"

	"github.com/heurtune/heurtune/engine/board"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/internal/tilegame"
)

// SameSearch checks that altering a batch changes no value, to the last bit, in
// a few positions.
func SameSearch(t *testing.T, game heuristics.Game, alter func(tilegame.Batch)) {
	t.Helper()
	g := game.(*tilegame.Game)
	judge := g.Evaluator.NewJudge(1)
	judge.Load(0, g.Evaluator.Space().Starts())
	batch, twin := g.NewBatch(judge), g.NewBatch(judge)
	alter(twin)
	for _, b := range []board.Board{0x0012_0132_2345_9876, 0x1203_3141_2456_a987, 0x0001_0012_0123_1245} {
		position := tilegame.Position{Board: b, Next: []int{2}, Deck: []int{1, 3, 3}}
		want, err := twin.Values(t.Context(), position, g.Options.Depth)
		if got, _ := batch.Values(t.Context(), position, g.Options.Depth); err != nil || got != want {
			t.Errorf("%016x: got %v, want %v (%v)", b, got, want, err)
		}
	}
}
