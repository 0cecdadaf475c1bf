package threes

import (
	"testing"

	rules "github.com/heurtune/heurtune/engine/threes"
	"github.com/heurtune/heurtune/heuristics/internal/full"
	"github.com/heurtune/heurtune/heuristics/internal/gametest"
	"github.com/heurtune/heurtune/heuristics/internal/tileeval"
	"github.com/heurtune/heurtune/heuristics/internal/tilegame"
	"github.com/heurtune/heurtune/heuristics/internal/tilegame/tiletest"
)

func TestTheCacheChangesNoResult(t *testing.T) {
	for _, cutoff := range []string{"player.cutoff=0", "player.cutoff=0.05"} {
		game := gametest.New(t, Kind, "player.depth=4", cutoff)
		tiletest.SameSearch(t, game, func(twin tilegame.Batch) { twin.(*batch).cache = nil })
	}
}

func TestOutlooksTellPlacesInABlockApart(t *testing.T) {
	s := search{rules: rules.OfficialBlocks}
	const largest = 9
	draws := s.rules.AppendDraws(nil, rules.Supply{}, largest)
	// A bonus leaves the deck as it was, and ends the block's bonuses.
	before := s.outlook(rules.Supply{}, largest).Last
	if after := s.outlook(draws[len(draws)-1].Left, largest).Last; before != 6 || after != 3 {
		t.Errorf("the highest ranks to come are %d and then %d, want 6 and 3", before, after)
	}
}

// A typed position has no place in a block of draws, so this follows a game.
func TestTheCacheChangesNoResultInBlocks(t *testing.T) {
	evaluator := full.New(tileeval.Game{IsThrees: true, Rules: rules.OfficialBlocks})
	judge := evaluator.NewJudge(1)
	judge.Load(0, evaluator.Space().Starts())
	cached, bare := newBatch(rules.OfficialBlocks, tilegame.Options{Depth: 3}, judge), newBatch(rules.OfficialBlocks, tilegame.Options{Depth: 3}, judge)
	bare.cache = nil
	cached.Deal(0, 1)
	game := &cached.games[0]
	for moves := 0; moves < 200 && cached.Step(t.Context(), 1) < 0; moves++ {
		root := node{game.Board, game.Supply, 3, 1}
		if got, want := cached.values(t.Context(), root, game.Hint), bare.values(t.Context(), root, game.Hint); got != want {
			t.Fatalf("move %d: got %v, want %v", moves, got, want)
		}
	}
	if largest := rules.Tile(game.Board.Largest()); largest < 192 {
		t.Errorf("the game reached only %d, too little for every kind of bonus hint", largest)
	}
}
