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
		k.noteSlides(k.unpackRun(load(operand.Mem{Base: runs})))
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
	nibble := func(offset uintptr, scale operand.U8) reg.Register {
		r := asm.GP64()
		asm.SHRXQ(shift, field(offset), r)
		asm.ANDL(operand.U8(15), r.As32())
		asm.SHLL(scale, r.As32())
		return r
	}
	run := func(offset uintptr) vector {
		return operand.Mem{Base: first, Index: nibble(offset, noteShift), Scale: 1, Disp: 32 * valuesNote}
	}
	values := asm.YMM()
	asm.VPBLENDD(operand.U8(0b1100_1100), run(unsafe.Offsetof(a.Horizontal)), load(run(unsafe.Offsetof(a.Vertical))), values)

	asm.Comment("Move the cell's bit for each move into that move's sign.")
	bits := asm.YMM()
	for tile := range 2 {
		set, spread := asm.GP64(), asm.YMM()
		asm.SHRXQ(shift, field(unsafe.Offsetof(a.Illegal)).Offset(8*tile), set)
		asm.VMOVD(set.As32(), spread.AsX())
		if tile == 0 {
			bits = spread
		} else {
			asm.VINSERTI128(operand.U8(1), spread.AsX(), bits, bits)
		}
	}
	signs := binary(asm.VPSLLVD)(shuffleInts(bits, 0), table("to_sign", func(i int) int { return (31 - i/4) * (1 - min(i%4, 1)) }))
	asm.VBLENDVPS(signs, minusInfinity(), values, values)

	best, wide := acrossMoves(binary(asm.VMAXPS), values), asm.XMM()
	asm.VUNPCKLPS(half(best, 1), half(best, 0), wide)
	asm.VCVTPS2PD(wide, wide)
	asm.VADDPD(wide, half(sums, 0), half(sums, 0))
	asm.BLSRQ(cells, cells)
	asm.JNZ(operand.LabelRef("cell"))
	asm.VMOVDQU(half(sums, 0), field(unsafe.Offsetof(a.Sums)))
}
