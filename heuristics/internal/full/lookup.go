package full

import "github.com/heurtune/heurtune/engine/board"

// total is Evaluate before rounding, from the portable judge's tables.
func (p *portable) total(b board.Board) int32 {
	t := b.Transpose()
	r0, r1, r2, r3 := p.lines[uint16(b)], p.lines[uint16(b>>16)], p.lines[uint16(b>>32)], p.lines[b>>48]
	c0, c1, c2, c3 := p.lines[uint16(t)], p.lines[uint16(t>>16)], p.lines[uint16(t>>32)], p.lines[t>>48]
	lines := r0 + r1 + r2 + r3 + c0 + c1 + c2 + c3
	if r0&r1&r2&r3&c0&c1&c2&c3&1 == 0 {
		lines = p.meet(b) + p.meet(t)
	}
	s, steps := unwound(b), &p.steps
	total := (lines-8)>>1 + steps[0][uint8(s)] + steps[1][uint8(s>>4)] + steps[2][uint8(s>>8)] + steps[3][uint8(s>>12)] +
		steps[4][uint8(s>>16)] + steps[5][uint8(s>>20)] + steps[6][uint8(s>>24)] + steps[7][uint8(s>>28)] +
		steps[8][uint8(s>>32)] + steps[9][uint8(s>>36)] + steps[10][uint8(s>>40)] + steps[11][uint8(s>>44)] +
		steps[12][uint8(s>>48)] + steps[13][uint8(s>>52)] + steps[14][s>>56]
	free := b.Empty()
	total += p.roomWorth(free) + p.cornerWorth(b)
	if free.Rest() == 0 {
		total -= p.danger(b, free)
	}
	return total
}

// unwound returns the ranks in the order of the snake.
func unwound(b board.Board) board.Board {
	swap := (b ^ b>>8) & 0x00ff000000ff0000
	b ^= swap | swap<<8
	swap = (b ^ b>>4) & 0x0f0f00000f0f0000
	return b ^ (swap | swap<<4)
}

// meet adds up the entries of a board's rows, and fills in those that are missing.
func (p *portable) meet(b board.Board) (sum int32) {
	for row := range 4 {
		line := b.Row(row)
		if p.lines[line] == 0 {
			p.lines[line], p.met = 2*p.line(line)+1, append(p.met, line)
		}
		sum += p.lines[line]
	}
	return sum
}
