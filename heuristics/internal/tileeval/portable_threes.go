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
		l, m := p.lookupFor(i), &p.landings
		l.lookUp(&p.slid[i], &m.leaves)
		l.survey(m, query.Board)
		for tile := range query.Count {
			m.totals = [4]int32{}
			l.land(m, l.changesBy(query.First+tile))
			if l.Detailed {
				l.addDetails(m, int(query.First+tile))
			}
			values := &verdicts[i].Values[tile]
			values[0], values[1], values[2], values[3] = m.mean(0), m.mean(1), m.mean(2), m.mean(3)
		}
	}
	for i := range queries {
		verdicts[i].Choose(&p.slid[i])
	}
}

func (m *landings) mean(move int) float64 {
	return float64(float32(m.fixed[move]+m.totals[move]) / float32(m.counts[move]))
}

// survey finds the places, and what is the same in all of them.
func (l *lookup) survey(m *landings, before board.Board) {
	if l.Rules == threes.Simple {
		m.places = 0
		for move := range board.None {
			if after := m.leaves[move].board; after != before {
				m.places |= l.Rules.Landing(before, after, move) << move
			}
		}
	} else {
		m.places = movedLines(m.leaves[0].board^before, m.leaves[1].board^before, m.leaves[2].board^before, m.leaves[3].board^before)
	}
	for move := range m.leaves {
		f, count := &m.leaves[move], int32((m.places>>move&allCells)*allCells>>60)
		whole := TermUnit*l.Room[(f.rows>>emptyShift-1)&15] + onlyIf(f.board&largeCorners != 0, f.corner)
		// An illegal move has no places, so its mean is -1/0, which is minus infinity.
		m.counts[move], m.fixed[move] = count, count*whole+(count-1)>>31
	}
}

const (
	allCells = 0x1111111111111111
	// A corner whose rank is LowestThreesCorner or more, a power of two, has one of these bits.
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
func (l *lookup) land(m *landings, tile *changes) {
	_, _ = l.traps[0], tile[0][0][0] // Check for nil once, not in the loop.
	for places := m.places; places != 0; places &= places - 1 {
		place := uint(bits.TrailingZeros64(uint64(places))) & 63
		// Turn the board and the row so that the place comes first.
		f, c := &m.leaves[place&3], &tile[place>>2]
		b := uint64(f.board)
		column, row := bits.RotateLeft64(b, -int(place&60)), bits.RotateLeft16(uint16(b>>(place&48)), -int(place&12))
		rows, columns := f.rows+c[0][row>>4&15]+c[1][row>>12], f.columns+c[2][column>>16&15]+c[3][column>>48&15]
		sum, trapped := rows+columns, rows&trappedMask|columns&trappedMask>>1
		m.totals[place&3] += int32(sum>>partShift) + l.traps[uint8(trapped)] + l.traps[trapped>>8]
		if sum&(mergeMask|emptyMask) == 0 {
			m.totals[place&3] -= l.Dead[0]
		}
		m.sums[place] = sum
	}
}

// addDetails adds the terms that no link has.
func (l *lookup) addDetails(m *landings, rank int) {
	for move := range board.None {
		b, whole := m.leaves[move].board, l.arrival(rank, move)
		for first, second := range diagonals {
			whole += l.diagonals[b.Rank(first)][b.Rank(second)]
		}
		m.totals[move] += m.counts[move] * whole
	}
	for places := m.places; places != 0; places &= places - 1 {
		place := bits.TrailingZeros64(uint64(places)) & 63
		m.totals[place&3] += l.freedom(m.sums[place])
		for corners := touching[place>>2]; corners != 0; corners = corners.Rest() {
			m.totals[place&3] += l.diagonals[rank&15][m.leaves[place&3].board.Rank(bits.TrailingZeros64(uint64(corners))/4)]
		}
	}
}

// changes has what a new tile adds to the entries of its cell's four links, by the
// rank at their other ends: the next cell in the row and the one before, and likewise in the column.
type changes [16][4][16]entry

// changesBy tabulates a tile when it is first needed, since most ranks never come.
func (l *lookup) changesBy(rank uint8) *changes {
	c := &l.changes[rank]
	if !l.tabulated[rank] {
		l.tabulated[rank] = true
		for link, cells := range &linkCells {
			e, way := &l.entries[link], link/16*2
			for other := range uint8(16) {
				c[cells[0]][way][other], c[cells[1]][way+1][other] = e[other<<4|rank]-e[other<<4], e[rank<<4|other]-e[other]
			}
		}
	}
	return c
}

// touching has the cells that touch each one at a corner.
var touching = func() (cells [16]board.Cells) {
	for first, second := range diagonals {
		cells[first], cells[second] = cells[first]|board.Cell(second), cells[second]|board.Cell(first)
	}
	return cells
}()
