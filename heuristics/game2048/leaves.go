package game2048

import (
	"github.com/heurtune/heurtune/engine/board"
	"github.com/heurtune/heurtune/heuristics/internal/lookahead"
)

const (
	allCells    board.Cells = 0x1111111111111111
	firstColumn board.Cells = 0x0001000100010001
	lastColumn              = firstColumn << 12
)

// lastValues returns each move's value with two moves to go, given the boards
// after the first. Nearly all of a search's time goes here.
func (s *search) lastValues(b board.Board, after *[4]board.Board) (values lookahead.Values) {
	ply := &s.ply
	ply.RunCount, ply.BoardCount, ply.FewestEmpty = 0, 0, 16
	var moves [4]int
	for move, slid := range after {
		if slid == b {
			values[move] = lookahead.Illegal
		} else if value, found := s.cache.Get(lookahead.NewKey(slid, 1, 0, 0)); found {
			values[move] = value
		} else {
			moves[ply.BoardCount] = move
			await(ply, slid)
		}
	}
	s.judge.Reply(ply)
	for i, move := range moves[:ply.BoardCount] {
		slid, empty, twos, fours := after[move], ply.Boards[i].Empty, ply.Boards[i].Sums[0], ply.Boards[i].Sums[1]
		// Only a tile in the last empty cell can end the game.
		values[move] = s.mean(slid, s.orStuck(slid.With(empty, 1), twos), s.orStuck(slid.With(empty, 2), fours))
		s.cache.Put(lookahead.NewKey(slid, 1, 0, 0), values[move])
	}
	return values
}

// await adds a board to the ply.
func await(ply *lookahead.Ply, b board.Board) {
	empty := b.Empty()
	tops, lefts := empty&^(empty<<16), empty&^(empty<<4&^firstColumn)
	bottoms, rights := empty&^(empty>>16), empty&^(empty>>4&^lastColumn)
	a := &ply.Boards[ply.BoardCount]
	a.Board, a.Empty, a.FirstRun = b, empty, ply.RunCount
	a.Vertical, a.Horizontal = carryDown(runNumbers(tops), tops, empty), runNumbers(lefts)
	a.Fronts = uint64(tops<<board.Up | bottoms<<board.Down | lefts<<board.Left | rights<<board.Right)
	count := ply.RunCount
	for ; tops|lefts != 0; tops, lefts = tops.Rest(), lefts.Rest() {
		top, left := board.Board(tops.First()), board.Board(lefts.First())
		run := &ply.Runs[count]
		run[0].Vertical, run[0].Horizontal, run[1].Vertical, run[1].Horizontal = b+top, b+left, b+2*top, b+2*left
		count++
	}
	ply.RunCount, ply.BoardCount, ply.FewestEmpty = count, ply.BoardCount+1, min(ply.FewestEmpty, empty.Count())
}

// runNumbers returns, for each cell, the number of the last run that starts there or before.
func runNumbers(starts board.Cells) uint64 { return uint64(starts.Rest() * allCells) }

// carryDown gives each cell of a vertical run the number that its top has.
func carryDown(numbers uint64, tops, cells board.Cells) uint64 {
	numbers &= 15 * uint64(tops)
	lower := 15 * uint64(cells^tops)
	numbers |= numbers << 16 & lower
	return numbers | numbers<<32&lower&(lower<<16)
}
