package threes

import (
	"testing"

	"github.com/heurtune/heurtune/heuristics/internal/gametest"
	"github.com/heurtune/heurtune/heuristics/internal/tilegame"
	"github.com/heurtune/heurtune/heuristics/internal/tilegame/tiletest"
)

func TestTheCacheChangesNoResult(t *testing.T) {
	for _, cutoff := range []string{"player.cutoff=0", "player.cutoff=0.05"} {
		game := gametest.New(t, Kind, "player.depth=4", cutoff, "rules.bonus=block")
		tiletest.SameSearch(t, game, func(twin tilegame.Table) { twin.(*table).cache = nil })
	}
}
