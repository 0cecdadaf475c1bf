package main

import (
	"unsafe"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"

	"github.com/heurtune/heurtune/heuristics/internal/lookahead"
	"github.com/heurtune/heurtune/heuristics/internal/tileeval/layout"
)

// valueSlides values the boards after the slide, as 2048 does.
func (k *kernel) valueSlides() vector {
	e, after := evaluation{kernel: k}, k.after()
	e.addLines(after, func(h heights) heights { return h })
	empty := countEmpty(after)
	e.addRoom(empty)
	if k.detailed {
		e.addTerms(layout.Freedom, or(freedomIndex(empty, sumBytes(e.mergeable)), intsOf(-1<<8)))
	}
	total := addInts(e.total(), k.corner(after))
	if k.detailed {
		total = subtractInts(total, e.forced(after, empty))
	}
	if k.roomy {
		return toFloats(total)
	}
	cornered := and(equalInts(empty, intsOf(1)), equalInts(e.mergeable, bytesOf(0)))
	return toFloats(subtractInts(total, and(cornered, k.danger(after))))
}

// danger returns the penalty of a board whose one empty cell is all that is
// left. After a slide, that cell is in the last register.
func (k *kernel) danger(b boards) vector {
	asm.Comment("Which new tiles could merge beside the last empty cell?")
	small := load(table("small", func(rank int) int {
		if rank <= 2 {
			return rank
		}
		return 0
	}))
	edge := lookUp(small, b[3])
	beside := or(lookUp(small, b[2]), or(nextLine(edge), previousLine(edge)))
	return lookUpInts(k.weight(layout.Dead), sumBytes(and(beside, isZero(b[3]))))
}

func toFloats(ints vector) vector {
	floats := asm.YMM()
	asm.VCVTDQ2PS(ints, floats)
	return floats
}

func minusInfinity() vector { return intsOf(0xff800000) }

func ban(moves, values vector) vector { return choose(moves, minusInfinity(), values) }

// storeValues notes values, and writes them into the verdicts, at this offset from their Values.
func (k *kernel) storeValues(values vector, at operand.Mem) {
	asm.VMOVDQU(values, k.note(valuesNote))
	at = at.Offset(int(unsafe.Offsetof(lookahead.Verdict{}.Values)))
	for which := range 2 {
		wide := asm.YMM()
		asm.VCVTPS2PD(half(values, which), wide)
		asm.VMOVDQU(wide, at.Offset(which*verdictSize))
	}
}

// storeBest writes a verdict's first 16 bytes: the move, and the board after it.
func (k *kernel) storeBest() {
	values := load(k.note(valuesNote))
	both := k.withBoard(firstOf(andNot(equalInts(values, minusInfinity()), isHighest(values))))
	for which := range 2 {
		asm.VMOVDQU(half(both, which), operand.Mem{Base: k.verdicts, Disp: which * verdictSize})
	}
}

// withBoard returns a move in the low 8 bytes of each half, and the board after it in the others.
func (k *kernel) withBoard(move vector) vector {
	return binary(asm.VPUNPCKLQDQ)(move, pack(k.after(), move))
}

func isHighest(values vector) vector {
	return equalInts(values, acrossMoves(binary(asm.VMAXPS), values))
}

// firstOf returns the number of the first of some moves, or 4 if there is none.
func firstOf(moves vector) vector {
	distances := table("distances", func(i int) int { return (4 - i/4) * (1 - min(i%4, 1)) })
	return subtractBytes(intsOf(4), acrossMoves(maxBytes, and(moves, distances)))
}

// acrossMoves combines the four int32s of each half, into all four.
func acrossMoves(combine func(a, b vector) vector, v vector) vector {
	v = combine(v, shuffleInts(v, 0b01_00_11_10))
	return combine(v, shuffleInts(v, 0b10_11_00_01))
}

// pack returns the board of one move in the low 8 bytes of each half.
func pack(b boards, move vector) vector {
	asm.Comment("Gather that move's cells, turn them upright, and pack them into nibbles.")
	var cells vector
	for r := range b {
		fold(&cells, func(gathered, more vector) vector {
			blended := asm.YMM()
			asm.VPBLENDD(operand.U8(0x11<<r), more, gathered, blended)
			return blended
		}, lookUpInts(b[r], move))
	}
	// Cell (row, column) lies at the sum of a part for its row and one for its column.
	place := func(move, cell int) (i int) {
		for layout.CellAt(i/4, 4*move+i%4) != cell {
			i++
		}
		return i
	}
	rows := lookUpInts(table("rows", func(i int) int { return place(i/4, 4*(i%4)) }), move)
	columns := lookUpInts(table("columns", func(i int) int { return place(i/4, i%4) - place(i/4, 0) }), move)
	upright := lookUp(cells, addBytes(lookUp(rows, table("row", func(i int) int { return i / 4 })), columns))
	nibbles := dotBytes(upright, intsOf(0x10011001))
	return binary(asm.VPACKUSWB)(nibbles, nibbles)
}
