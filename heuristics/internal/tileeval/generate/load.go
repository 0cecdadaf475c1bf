package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/heurtune/heurtune/heuristics/internal/tileeval/layout"
)

// loadQueries loads a pair of queries, or of games, which begin as queries do.
func loadQueries(first reg.Register, size int) vector {
	packed := asm.YMM()
	asm.VBROADCASTI128(operand.Mem{Base: first}, packed)
	asm.VINSERTI128(operand.U8(1), operand.Mem{Base: first, Disp: size}, packed, packed)
	return packed
}

// unpack spreads the board that starts each half over the four registers, once for each move.
func (k *kernel) unpack(packed vector) (b boards) {
	asm.Comment("Unpack two boards: cell c becomes byte 8*(c%2) + c/2.")
	cells := and(binary(asm.VPUNPCKLQDQ)(packed, shiftRight(packed, 4)), bytesOf(15))
	for r := range b {
		b[r] = lookUp(cells, table("register", func(i int) int {
			cell := layout.CellAt(r, i)
			return 8*(cell%2) + cell/2
		}))
	}
	return b
}

// unpackRun takes the first two moves from one board, and the others from the next.
func (k *kernel) unpackRun(packed vector) (b boards) {
	asm.Comment("Unpack two pairs of boards into their even and their odd cells.")
	for parity, cells := range []vector{and(packed, bytesOf(15)), and(shiftRight(packed, 4), bytesOf(15))} {
		for r := range b {
			fold(&b[r], or, lookUp(cells, table("register", func(i int) int {
				if cell := layout.CellAt(r, i); cell%2 == parity {
					return i&8 + cell/2
				}
				return -1
			})))
		}
	}
	return b
}
