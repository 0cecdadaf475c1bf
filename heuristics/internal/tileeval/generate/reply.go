package main

import (
	"unsafe"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/heurtune/heurtune/heuristics/internal/lookahead"
)

// writeReply writes lookahead.Replier's Reply. A pair is one run: with a new 2
// in the low half, and a new 4 in the high one.
func (k *kernel) writeReply(name string) {
	k.open(name, "func(weights, ply *byte)")
	var p lookahead.Ply
	ply, runs, awaiting := parameter("ply"), asm.GP64(), asm.GP64()
	field := func(offset uintptr) operand.Mem { return operand.Mem{Base: ply, Disp: int(offset)} }
	asm.LEAQ(field(unsafe.Offsetof(p.Runs)), runs)
	k.pass("slide", copyOf(field(unsafe.Offsetof(p.RunCount))), func() {
		packed := load(operand.Mem{Base: runs})
		after := k.noteSlides(k.unpackRun(packed))
		// A 2 and a 4 have no bit in common, so this is the board without either.
		asm.VMOVDQU(stays(k.unpack(and(packed, swapHalves(packed))), after), k.note(unchangedNote))
		advance(runs, int(unsafe.Sizeof(lookahead.Run{})))
	})
	evaluate := func(label string, roomy bool) {
		k.roomy = roomy
		k.pass(label, copyOf(field(unsafe.Offsetof(p.RunCount))), func() { asm.VMOVDQU(k.valueSlides(), k.note(valuesNote)) })
	}
	asm.CMPQ(field(unsafe.Offsetof(p.FewestEmpty)), operand.U8(2))
	asm.JG(operand.LabelRef("roomy"))
	evaluate("evaluate", false)
	asm.JMP(operand.LabelRef("sum"))
	asm.Label("roomy")
	evaluate("evaluate_roomy", true)

	asm.Label("sum")
	asm.LEAQ(field(unsafe.Offsetof(p.Boards)), awaiting)
	k.pass("board", copyOf(field(unsafe.Offsetof(p.BoardCount))), func() {
		sumCells(awaiting)
		advance(awaiting, int(unsafe.Sizeof(lookahead.Awaiting{})))
	})
	k.close()
}

// stays returns the moves that left a board's tiles alone, whatever came between them.
func stays(before, after boards) (same vector) {
	for r := range before {
		fold(&same, and, equalBytes(fixed(asm.VPSIGNB)(after[r], before[r]), before[r]))
	}
	return illegal(same)
}

// sumCells restates lookahead.Ply.Sum for one board.
func sumCells(awaiting reg.Register) {
	var a lookahead.Awaiting
	field := func(offset uintptr) operand.Mem { return operand.Mem{Base: awaiting, Disp: int(offset)} }
	cells, first, sums := copyOf(field(unsafe.Offsetof(a.Empty))), copyOf(field(unsafe.Offsetof(a.FirstRun))), load(bytesOf(0))
	asm.SHLQ(operand.U8(noteShift), first)
	asm.ADDQ(frame.base, first)

	asm.Label("cell")
	shift := asm.GP64()
	asm.TZCNTQ(cells, shift)
	nibble := func(offset uintptr) reg.GPVirtual {
		r := asm.GP64()
		asm.SHRXQ(shift, field(offset), r)
		asm.ANDL(operand.U8(15), r.As32())
		return r
	}
	vertical, horizontal := nibble(unsafe.Offsetof(a.Vertical)), nibble(unsafe.Offsetof(a.Horizontal))
	asm.SHLL(operand.U8(noteShift), vertical.As32())
	asm.SHLL(operand.U8(noteShift), horizontal.As32())
	ofRuns := func(note int) vector {
		both, at := asm.YMM(), operand.Mem{Base: first, Disp: 32 * note}
		asm.VPBLENDD(operand.U8(0b1100_1100), at.Idx(horizontal, 1), load(at.Idx(vertical, 1)), both)
		return both
	}

	asm.Comment("Move the cell's bit for each move into that move's sign.")
	fronts := binary(asm.VPSLLVD)(broadcast(nibble(unsafe.Offsetof(a.Fronts))), table("to_sign", func(i int) int { return (31 - i/4) * (1 - min(i%4, 1)) }))
	signs, values := and(fronts, ofRuns(unchangedNote)), ofRuns(valuesNote)
	asm.VBLENDVPS(signs, minusInfinity(), values, values)

	best, wide := acrossMoves(binary(asm.VMAXPS), values), asm.XMM()
	asm.VUNPCKLPS(half(best, 1), half(best, 0), wide)
	asm.VCVTPS2PD(wide, wide)
	asm.VADDPD(wide, half(sums, 0), half(sums, 0))
	asm.BLSRQ(cells, cells)
	asm.JNZ(operand.LabelRef("cell"))
	asm.VMOVDQU(half(sums, 0), field(unsafe.Offsetof(a.Sums)))
}
