// Package threes has the rules of Threes. Ranks 1 to 3 are the tiles 1 to 3,
// and each further rank doubles the tile.
package threes

import (
	"sync"

	"github.com/heurtune/heurtune/engine/board"
)

// Rules is a version of the game.
type Rules uint8

const (
	// Official has a deck, hints, and a chance of a bonus tile at each draw.
	Official Rules = iota
	// OfficialBlocks is Official with exactly one bonus tile in each 21 draws.
	OfficialBlocks
	// Simple slides as 2048 does, and has no deck, hint or bonus.
	Simple
)

// Tile returns the number on a tile, and 0 for an empty cell.
func Tile(rank int) int {
	if rank < 3 {
		return rank
	}
	return 3 << (rank - 3)
}

// Merge is the game's [board.Merge]. Two tiles of 12288 do not merge, since a
// cell could not hold the result.
func Merge(a, b int) int {
	switch {
	case a*b == 2:
		return 3
	case a == b && a >= 3 && a < board.MaxRank:
		return a + 1
	default:
		return 0
	}
}

// Score returns what a board is worth: 3^(k+1) for each tile of 3*2^k.
func Score(b board.Board) int {
	sum := 0
	for cell := range 16 {
		sum += points[b.Rank(cell)]
	}
	return sum
}

var points = [16]int{3: 3, 9, 27, 81, 243, 729, 2187, 6561, 19683, 59049, 177147, 531441, 1594323}

// Slider returns the moves under these rules.
func (r Rules) Slider() *board.Slider {
	if r == Simple {
		return fullSlider()
	}
	return stepSlider()
}

var (
	fullSlider = sync.OnceValue(func() *board.Slider { return board.NewSlider(board.Merge(Merge).SlideFully) })
	stepSlider = sync.OnceValue(func() *board.Slider { return board.NewSlider(board.Merge(Merge).SlideOnce) })
)

// Landing returns the cells where the new tile may enter after a legal move.
func (r Rules) Landing(before, after board.Board, move board.Direction) board.Cells {
	if r == Simple {
		return after.Empty() & move.TrailingEdge()
	}
	return movedLines(before^after, move)
}

// movedLines returns the trailing cells of the lines that a move changed. A product
// counts each line's changes in its last cell, and a shift carries them to the edge.
func movedLines(change board.Board, move board.Direction) board.Cells {
	fold := &folds[move&3]
	return board.Board(change.Tiles()*fold.line>>(fold.back&63)).Tiles() & fold.edge
}

var folds = [4]struct{ line, back, edge board.Cells }{
	board.Up:    {0x0001000100010001, 0, board.Up.TrailingEdge()},
	board.Down:  {0x0001000100010001, 48, board.Down.TrailingEdge()},
	board.Left:  {0x1111, 0, board.Left.TrailingEdge()},
	board.Right: {0x1111, 12, board.Right.TrailingEdge()},
}

// Ends reports whether a board ends the game although moves may be left.
func (r Rules) Ends(b board.Board) bool { return r != Simple && (^b).Empty() != 0 }
