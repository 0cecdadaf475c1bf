package game2048

import (
	"math/bits"

	"github.com/heurtune/heurtune/engine/board"
	"github.com/heurtune/heurtune/heuristics/internal/lookahead"
)

// leaves is the last ply of a search, where nearly all of its time goes.
//
// Wherever a new tile lands in a run of empty cells, a slide along that run
// gives the same board. So the judge slides one board for each run, which is
// half as many as one for each cell. Only whether the slide is legal depends on
// the cell, and that is worked out for all cells at once.
type leaves struct {
	// sources and values have two entries for each run: with a 2 and with a 4.
	sources              [lookahead.MostQueries]lookahead.Sources
	values               [lookahead.MostQueries]lookahead.Values
	vertical, horizontal uint8 // the runs so far
	// runs has those of each cell, after each move.
	runs [4][16]struct{ vertical, horizontal uint8 }
}

const (
	allCells    board.Cells = 0x1111111111111111
	firstColumn board.Cells = 0x0001000100010001
	lastColumn              = firstColumn << 12
	mostRuns                = lookahead.MostQueries / 2
)

// lastValues is values with two moves to go, given the boards after the first.
func (s *search) lastValues(b board.Board, after *[4]board.Board) (values lookahead.Values) {
	l := &s.leaves
	l.vertical, l.horizontal = 0, 0
	var open [4]bool
	for move, slid := range after {
		if slid == b {
			values[move] = lookahead.Illegal
		} else if value, found := s.cache.Get(lookahead.NewKey(slid, 1, 0, 0)); found {
			values[move] = value
		} else {
			open[move] = true
			l.add(move, slid)
		}
	}
	count := 2 * max(l.vertical, l.horizontal)
	s.judge.ValueSlides(l.sources[:count], l.values[:count])
	for move, slid := range after {
		if open[move] {
			twos, fours := l.sums(move, slid)
			if last := slid.Empty(); last.Rest() == 0 { // only a tile in the last cell can end the game
				twos, fours = s.orStuck(slid.With(last, 1), twos), s.orStuck(slid.With(last, 2), fours)
			}
			values[move] = s.mean(slid, twos, fours)
			s.cache.Put(lookahead.NewKey(slid, 1, 0, 0), values[move])
		}
	}
	return values
}

// add numbers the runs of a board, and makes their sources.
func (l *leaves) add(move int, b board.Board) {
	empty := b.Empty()
	tops, lefts := empty&^(empty<<16), empty&^(empty<<4&^firstColumn)
	runs, vertical, horizontal := &l.runs[move&3], l.vertical, l.horizontal
	for cells := empty; cells != 0; cells = cells.Rest() {
		shift := uint(bits.TrailingZeros64(uint64(cells))) & 63
		cell, two, four := shift/4, b.With(cells.First(), 1), b.With(cells.First(), 2)
		v, isTop := runs[(cell-4)&15].vertical, uint8(tops>>shift&1)
		v ^= (v ^ vertical) & -isTop // a new run, or that of the cell above
		vertical, horizontal = vertical+isTop, horizontal+uint8(lefts>>shift&1)
		v, h := v%mostRuns, (horizontal-1)%mostRuns
		runs[cell].vertical, runs[cell].horizontal = v, h
		l.sources[2*v].Vertical, l.sources[2*v+1].Vertical = two, four
		l.sources[2*h].Horizontal, l.sources[2*h+1].Horizontal = two, four
	}
	l.vertical, l.horizontal = vertical, horizontal
}

// sums adds up the best legal move's value with a 2, and with a 4, on each empty cell.
func (l *leaves) sums(move int, b board.Board) (twos, fours float64) {
	packed := packedBy(b)
	noTwo, noFour := packed&^mergesBeside(b, 1), packed&^mergesBeside(b, 2)
	runs := &l.runs[move&3]
	for cells := b.Empty(); cells != 0; cells = cells.Rest() {
		shift := uint(bits.TrailingZeros64(uint64(cells))) & 63
		v, h := 2*(runs[shift/4].vertical%mostRuns), 2*(runs[shift/4].horizontal%mostRuns)
		twos += best(&l.values[v], &l.values[h], &penalties[noTwo>>shift&15])
		fours += best(&l.values[v+1], &l.values[h+1], &penalties[noFour>>shift&15])
	}
	return twos, fours
}

func best(vertical, horizontal, penalty *lookahead.Values) float64 {
	return max(vertical[0]+penalty[0], vertical[1]+penalty[1], horizontal[2]+penalty[2], horizontal[3]+penalty[3])
}

// penalties has, for each set of illegal moves, what to add to the values.
var penalties = func() (table [16]lookahead.Values) {
	for moves := range table {
		for move := range 4 {
			if moves>>move&1 == 1 {
				table[moves][move] = lookahead.Illegal
			}
		}
	}
	return table
}()
