package game2048

import (
	"testing"

	"github.com/heurtune/heurtune/heuristics/internal/gametest"
	"github.com/heurtune/heurtune/heuristics/internal/tilegame"
	"github.com/heurtune/heurtune/heuristics/internal/tilegame/tiletest"
)

func TestTheCacheChangesNoResult(t *testing.T) {
	for _, cutoff := range []string{"player.cutoff=0", "player.cutoff=0.05"} {
		game := gametest.New(t, Kind, "player.depth=4", cutoff)
		tiletest.SameSearch(t, game, func(twin tilegame.Batch) { twin.(*batch).cache = nil })
	}
}
