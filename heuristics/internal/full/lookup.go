package full

import "github.com/heurtune/heurtune/engine/board"

// entry is what the portable judge knows of a line, and 0 if nothing. Its
// fields are placed so that a board's entries can simply be added up.
type entry uint64

const (
	// The lowest bits count the entries that are known.
	knownMask = 15
	// A row's empty cells.
	emptyShift = 4
	// The line's part of the evaluation, with room above it for carries.
	partShift = 16
	// Twice a row's largest rank, plus 1 if that earns the corner's weight. Of
	// this field the greatest counts, not the sum.
	largestShift = 59
)

// total is Evaluate before rounding, from the portable judge's tables.
func (p *portable) total(b board.Board) int32 {
	t := b.Transpose()
	r0, r1, r2, r3 := p.rows[0][uint16(b)], p.rows[1][uint16(b>>16)], p.rows[2][uint16(b>>32)], p.rows[3][b>>48]
	sum := r0 + r1 + r2 + r3 + p.columns[uint16(t)] + p.columns[uint16(t>>16)] + p.columns[uint16(t>>32)] + p.columns[t>>48] +
		p.turns[uint8(t>>48)] + p.turns[uint8(t>>4)] + p.turns[t>>56]
	if sum&knownMask != 8 {
		p.meet(b)
		return p.total(b)
	}
	empty, inCorner := sum>>emptyShift&15, max(r0, r1, r2, r3)>>largestShift&1
	total := int32(sum>>partShift) + termUnit*int32(p.room[empty]) + p.corner*int32(inCorner)
	if empty <= 1 {
		total -= p.danger(b, b.Empty())
	}
	return total
}

// meet computes the entries of a board's lines that are not known yet.
func (p *portable) meet(b board.Board) {
	for i := range 4 {
		row, column := b.Row(i), b.Transpose().Row(i)
		if e := &p.columns[column]; *e == 0 {
			*e, p.met = p.columnEntry(column), append(p.met, e)
		}
		if e := &p.rows[i][row]; *e == 0 {
			*e, p.met = p.rowEntry(i, row), append(p.met, e)
		}
	}
}

func (p *portable) columnEntry(line uint16) entry {
	if known := p.columns[line]; known != 0 {
		return known
	}
	return 1 | entry(uint32(p.line(line)))<<partShift
}

func (p *portable) rowEntry(row int, line uint16) entry {
	b := board.Board(line) << (16 * row)
	part, path := int32(0), snakePath[4*row:][:4]
	for i, cell := range path {
		part += p.cell(cell, b.Rank(cell))
		if i > 0 {
			part += p.snakeStep(b.Rank(path[i-1]), b.Rank(cell))
		}
	}
	ranks := board.LineOf(line)
	largest := max(ranks[0], ranks[1], ranks[2], ranks[3])
	key := 2 * largest
	if b.LargestCorner() == largest && largest >= p.lowestCorner {
		key++
	}
	empty := 4 - b.Tiles().Count()
	return p.columnEntry(line) + entry(empty)<<emptyShift + entry(uint32(part))<<partShift + entry(key)<<largestShift
}
