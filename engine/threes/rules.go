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
	fold := &folds[move&3]
	changed := (before ^ after).Tiles()
	changed |= changed >> (fold.far & 63)
	changed |= changed >> (fold.near & 63)
	return changed << (fold.back & 63) & move.TrailingEdge()
}

// folds are the shifts that gather each line's changes in its first cell, and
// then carry them to the trailing edge.
var folds = [4]struct{ far, near, back uint8 }{
	board.Up: {32, 16, 48}, board.Down: {32, 16, 0}, board.Left: {8, 4, 12}, board.Right: {8, 4, 0},
}

// Ends reports whether a board ends the game although moves may be left.
func (r Rules) Ends(b board.Board) bool { return r != Simple && (^b).Empty() != 0 }
