package game2048

import (
	"slices"
	"testing"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/internal/gametest"
)

func TestANormalizedMatrixHasNoNegativeEntryAndPlaysAlike(t *testing.T) {
	game := gametest.New(t, Kind, "player.evaluator=classic", "player.depth=2")
	start := game.Info().Space.Starts()
	normal := game.(heuristics.Normalizer).Normalize(start)
	if want := []float64{264, 136, 72, 72, 20, 26, 24, 28, 9, 9, 9, 9, 6, 4, 2, 0, 100, 100}; !slices.Equal(normal, want) || start[0] != 255 {
		t.Errorf("%v became %v", start, normal)
	}
	if outcomes := gametest.Play(t, game, gametest.Job(game, start, 3), gametest.Job(game, normal, 3)); !slices.Equal(outcomes[:3], outcomes[3:]) {
		t.Errorf("they play differently: %v", outcomes)
	}
}
