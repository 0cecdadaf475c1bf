package tileeval

import (
	"math/bits"

	"github.com/heurtune/heurtune/engine/board"
	"github.com/heurtune/heurtune/engine/threes"
	"github.com/heurtune/heurtune/heuristics/internal/lookahead"
	"github.com/heurtune/heurtune/heuristics/internal/tileeval/layout"
)

type portableThrees struct {
	portable
	landings landings
}

// landings is the boards after a position's four moves, before the new tile.
type landings struct {
	leaves [4]leaf
	// places has in each cell's nibble a bit for each move after which the tile may land there.
	places board.Cells
	// counts has each move's number of places. The sum of its evaluations is fixed,
	// which is the same for any tile, plus totals.
	counts, fixed, totals [4]int32
	// sums has the sum of the entries with the tile in each place.
	sums [64]entry
}

func (p *portableThrees) Judge(queries []lookahead.Query, verdicts []lookahead.Verdict) {
	p.slide(queries)
	for i, query := range queries {
		t, l := p.tabulationFor(i), &p.landings
		t.lookUp(&p.slid[i], &l.leaves)
		t.survey(l, query.Board)
		for tile := range query.Count {
			l.totals = [4]int32{}
			t.land(l, t.changesBy(query.First+tile))
			if t.Detailed {
				t.addDetails(l, int(query.First+tile))
			}
			values := &verdicts[i].Values[tile]
			values[0], values[1], values[2], values[3] = l.mean(0), l.mean(1), l.mean(2), l.mean(3)
		}
	}
	for i := range queries {
		verdicts[i].Choose(&p.slid[i])
	}
}

func (l *landings) mean(move int) float64 {
	return float64(float32(l.fixed[move]+l.totals[move]) / float32(l.counts[move]))
}

// survey finds the places, and what is the same in all of them.
func (t *tabulation) survey(l *landings, before board.Board) {
	if t.Rules == threes.Simple {
		l.places = 0
		for move := range board.None {
			if after := l.leaves[move].board; after != before {
				l.places |= t.Rules.Landing(before, after, move) << move
			}
		}
	} else {
		l.places = movedLines(l.leaves[0].board^before, l.leaves[1].board^before, l.leaves[2].board^before, l.leaves[3].board^before)
	}
	for move := range l.leaves {
		leaf, count := &l.leaves[move], int32((l.places>>move&allCells)*allCells>>60)
		whole := TermUnit*t.Room[(leaf.rows>>emptyShift-1)&15] + onlyIf(leaf.board&largeCorners != 0, leaf.corner)
		// An illegal move has no places, so its mean is -1/0, which is minus infinity.
		l.counts[move], l.fixed[move] = count, count*whole+(count-1)>>31
	}
}

const (
	allCells = 0x1111111111111111
	// largeCorners has the bits of the corners that only ranks from LowestThreesCorner up
	// can set. That rank is a power of two.
	largeCorners = (16 - layout.LowestThreesCorner) * 0x1001_0000_0000_1001
)

// movedLines is the official Landing of all four moves at once, from what each changed.
func movedLines(up, down, left, right board.Board) board.Cells {
	const row, column = 0xffff, 0x000f000f000f000f
	up, down, left, right = up|up<<32, down|down>>32, left|left<<8, right|right>>8
	vertical := ((up|up<<16)&(row<<48) | (down|down>>16)&row).Tiles()
	horizontal := ((left|left<<4)&(column<<12) | (right|right>>4)&column).Tiles()
	return vertical&^row<<board.Up | vertical&row<<board.Down | horizontal&^column<<board.Left | horizontal&column<<board.Right
}

// land adds to each move's total what its links come to with the tile in each
// place. The tile changes four links, so only those are looked up again.
func (t *tabulation) land(l *landings, tile *changes) {
	_, _ = t.traps[0], tile[0][0][0] // Check for nil once, not in the loop.
	for places := l.places; places != 0; places &= places - 1 {
		place := uint(bits.TrailingZeros64(uint64(places))) & 63
		// Turn the board and the row so that the place comes first.
		leaf, c := &l.leaves[place&3], &tile[place>>2]
		b := uint64(leaf.board)
		column, row := bits.RotateLeft64(b, -int(place&60)), bits.RotateLeft16(uint16(b>>(place&48)), -int(place&12))
		rows, columns := leaf.rows+c[0][row>>4&15]+c[1][row>>12], leaf.columns+c[2][column>>16&15]+c[3][column>>48&15]
		sum, trapped := rows+columns, rows&trappedMask|columns&trappedMask>>1
		l.totals[place&3] += int32(sum>>partShift) + t.traps[uint8(trapped)] + t.traps[trapped>>8]
		if sum&(mergeMask|emptyMask) == 0 {
			l.totals[place&3] -= t.Dead[0]
		}
		l.sums[place] = sum
	}
}

// addDetails adds the terms that no link has.
func (t *tabulation) addDetails(l *landings, rank int) {
	for move := range board.None {
		b, whole := l.leaves[move].board, t.arrival(rank, move)
		for first, second := range diagonals {
			whole += t.diagonals[b.Rank(first)][b.Rank(second)]
		}
		l.totals[move] += l.counts[move] * whole
	}
	for places := l.places; places != 0; places &= places - 1 {
		place := bits.TrailingZeros64(uint64(places)) & 63
		l.totals[place&3] += t.freedom(l.sums[place])
		for corners := touching[place>>2]; corners != 0; corners = corners.Rest() {
			l.totals[place&3] += t.diagonals[rank&15][l.leaves[place&3].board.Rank(bits.TrailingZeros64(uint64(corners))/4)]
		}
	}
}

// touching has the cells that touch each one at a corner.
var touching = func() (cells [16]board.Cells) {
	for first, second := range diagonals {
		cells[first], cells[second] = cells[first]|board.Cell(second), cells[second]|board.Cell(first)
	}
	return cells
}()
