package threes

import (
	"strconv"
	"strings"
	"testing"

	"github.com/heurtune/heurtune/engine/board"
	"github.com/heurtune/heurtune/engine/internal/vectors"
	"github.com/heurtune/heurtune/engine/rng"
)

func TestOfficialMovesMatchTheVectors(t *testing.T) {
	for _, v := range vectors.Read(t, "testdata/official-moves.csv") {
		before := vectors.Board(t, v[0], Tile)
		move, after := vectors.Slide(Official.Slider(), before, v[1])
		var landing board.Cells
		for line := range strings.FieldsSeq(v[3]) {
			i := int(line[0] - '0')
			landing |= board.Cell([4]int{board.Up: 12 + i, board.Down: i, board.Left: 4*i + 3, board.Right: 4 * i}[move])
		}
		if after != vectors.Board(t, v[2], Tile) || Official.Landing(before, after, move) != landing || strconv.Itoa(Score(after)) != v[4] {
			t.Errorf("%v: got %016x, landing %016x, score %d", v, after, Official.Landing(before, after, move), Score(after))
		}
	}
}

func TestSimpleMovesMatchTheVectors(t *testing.T) {
	for _, v := range vectors.Read(t, "testdata/simple-moves.csv") {
		if _, after := vectors.Slide(Simple.Slider(), vectors.Board(t, v[0], Tile), v[1]); after != vectors.Board(t, v[2], Tile) {
			t.Errorf("%v: got %016x", v, after)
		}
	}
}

func TestMergingTwo6144sEndsTheOfficialGame(t *testing.T) {
	for rules, ends := range map[Rules]bool{Official: true, OfficialBlocks: true, Simple: false} {
		g := New(rules, rng.New(1, 0))
		g.Board = vectors.Board(t, "6144 6144 0 0", Tile)
		if rules.Ends(g.Board) {
			t.Errorf("rules %d: the game ends too soon", rules)
		}
		g.Advance(vectors.Slide(rules.Slider(), g.Board, "left"))
		if alone := g.Board == vectors.Board(t, "12288", Tile); rules.Ends(g.Board) != ends || alone != ends || Score(g.Board) < 1594323 {
			t.Errorf("rules %d: the board is %016x, with score %d", rules, g.Board, Score(g.Board))
		}
	}
}
