package game2048

import "github.com/heurtune/heurtune/engine/board"

// moveSets has a nibble for each cell, with a bit for each direction.
type moveSets uint64

const (
	verticalMoves   = 1<<board.Up | 1<<board.Down
	horizontalMoves = 1<<board.Left | 1<<board.Right
)

// packedBy returns, for each empty cell, the moves that would change nothing
// with a tile there that merges with none.
func packedBy(b board.Board) moveSets {
	empty, tiles := b.Empty(), b.Tiles()
	mergeable := tiles &^ (^b).Empty()
	columnPairs := (b ^ b>>16).Empty() & mergeable
	rowPairs := (b ^ b>>4).Empty() & mergeable &^ lastColumn
	up := packing(empty&^(empty<<16), empty&(tiles>>16), columnPairs)
	down := packing(empty&^(empty>>16), empty&(tiles<<16), columnPairs)
	left := packing(runStarts(empty), empty&(tiles>>4)&^lastColumn, rowPairs)
	right := packing(empty&^(empty>>4&^lastColumn), empty&(tiles<<4)&^firstColumn, rowPairs)
	return moveSets(up<<board.Up | down<<board.Down | left<<board.Left | right<<board.Right)
}

// packing returns the cells where a new tile would make one move illegal. front
// has the cells with no gap ahead of them, holes has the empty cells with a tile
// behind them, and pairs has the tiles that the move merges.
func packing(front, holes, pairs board.Cells) board.Cells {
	if holes != 0 {
		front &= holes
	}
	if holes.Rest()|pairs != 0 {
		front = 0
	}
	return front
}

// mergesBeside returns, for each cell, the moves that would merge a tile of
// this rank there with a neighbour.
func mergesBeside(b board.Board, rank int) moveSets {
	alike := (b ^ board.Board(0).With(allCells, rank)).Empty()
	return moveSets((alike<<16|alike>>16)*verticalMoves | (alike<<4&^firstColumn|alike>>4&^lastColumn)*horizontalMoves)
}
