package game2048

import (
	"math"
	"strconv"
	"testing"

	"github.com/heurtune/heurtune/engine/board"
	"github.com/heurtune/heurtune/engine/internal/vectors"
	"github.com/heurtune/heurtune/engine/rng"
)

func TestMovesMatchTheVectors(t *testing.T) {
	for _, v := range vectors.Read(t, "testdata/moves.csv") {
		before := vectors.Board(t, v[0], Tile)
		_, after := vectors.Slide(Slider(), before, v[1])
		if gain := worth(after) - worth(before); after != vectors.Board(t, v[2], Tile) || strconv.Itoa(gain) != v[3] {
			t.Errorf("%v: got %016x, gain %d", v, after, gain)
		}
	}
}

func TestTheLargestTilesStay(t *testing.T) {
	before := vectors.Board(t, "32768 32768 16384 16384", Tile)
	if _, after := vectors.Slide(Slider(), before, "left"); after != vectors.Board(t, "32768 32768 32768 0", Tile) {
		t.Errorf("got %016x", after)
	}
	if !Slider().Stuck(^board.Board(0)) {
		t.Error("a board full of 32768s has a move")
	}
}

func TestNewTilesScoreNothingAndFollowTheOdds(t *testing.T) {
	for _, probability := range []float64{0, 0.1, 1} {
		const games = 10_000
		fours := 0
		for seed := range uint64(games) {
			g := New(probability, rng.New(seed, 0))
			if g.Board.Tiles().Count() != 2 || g.Board.Largest() > 2 || g.Score() != 0 {
				t.Fatalf("the game starts as %016x with score %d", g.Board, g.Score())
			}
			fours += (g.Board &^ 0x1111111111111111).Tiles().Count()
		}
		if share := float64(fours) / (2 * games); math.Abs(share-probability) > 4*math.Sqrt(probability*(1-probability)/(2*games)) {
			t.Errorf("%g of the tiles are 4s, want %g", share, probability)
		}
	}
}
