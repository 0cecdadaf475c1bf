package main

import (
	"fmt"
	"unsafe"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/heurtune/heurtune/heuristics/internal/lookahead"
)

// writeForesee writes lookahead.Foreseer's Foresee. All pairs have the same
// weights and tiles, so it works out each tile's arrival once for them all.
func (k *kernel) writeForesee(name string) {
	k.open(name, "func(weights, outlook, queries, worths *byte, pairs int)")
	k.slideQueries()

	var l *landings
	k.pass("survey", parameter("pairs"), func() { l = k.survey() })

	var o lookahead.Outlook
	outlook := parameter("outlook")
	field := func(offset uintptr) operand.Mem { return operand.Mem{Base: outlook, Disp: int(offset)} }
	rank, last := copyOf(field(unsafe.Offsetof(o.First))), field(unsafe.Offsetof(o.Last))
	asm.Label("tile")
	a, at := k.arrival(broadcast(rank)), k.tileNotes(rank)
	k.pass("mean", parameter("pairs"), func() { asm.VMOVDQU(l.mean(a), at) })
	asm.INCQ(rank)
	asm.CMPQ(rank, last)
	asm.JLE(operand.LabelRef("tile"))

	hint := asm.GP64()
	asm.LEAQ(field(unsafe.Offsetof(o.Hints)), hint)
	k.weighHints(hint, copyOf(field(unsafe.Offsetof(o.HintCount))))
	k.close()
}

// tileNotes returns where a pair's values for a tile are.
func (k *kernel) tileNotes(rank operand.Op) operand.Mem {
	offset := copyOf(rank)
	asm.SHLQ(operand.U8(5), offset)
	return operand.Mem{Base: k.notes, Index: offset, Scale: 1, Disp: 32 * (firstTileNote - 1)}
}

// weighHints restates lookahead.Outlook.Worth, with a loop for each width of hint.
func (k *kernel) weighHints(hint, count reg.Register) {
	var h lookahead.Hint
	field := func(offset uintptr) operand.Mem { return operand.Mem{Base: hint, Disp: int(offset)} }
	asm.Label("hint")
	weight, at, worths := asm.XMM(), k.tileNotes(field(unsafe.Offsetof(h.First))), parameter("worths")
	asm.VMOVDDUP(field(unsafe.Offsetof(h.Weight)), weight)
	for width := 1; width <= lookahead.WidestHint; width++ {
		wider := fmt.Sprint("wider_than_", width)
		asm.CMPQ(field(unsafe.Offsetof(h.Count)), operand.U8(width))
		asm.JNE(operand.LabelRef(wider))
		k.pass(fmt.Sprint("width_", width), parameter("pairs"), func() {
			best := bestSums(at, width)
			asm.VMULPD(weight, best, best)
			asm.VADDPD(operand.Mem{Base: worths}, best, best)
			asm.VMOVDQU(best, operand.Mem{Base: worths})
			advance(worths, 2*8)
		})
		asm.Label(wider)
	}
	advance(hint, int(unsafe.Sizeof(h)))
	asm.DECQ(count)
	asm.JNZ(operand.LabelRef("hint"))
}

// bestSums returns, for both queries of a pair, the best move's sum over some tiles, as float64s.
func bestSums(values operand.Mem, tiles int) reg.Register {
	var sums [2]vector
	for which := range sums {
		for tile := range tiles {
			wide := asm.YMM()
			asm.VCVTPS2PD(values.Offset(32*tile+16*which), wide)
			fold(&sums[which], binary(asm.VADDPD), wide)
		}
	}
	better, best := binary(asm.VMAXPD)(binary(asm.VUNPCKLPD)(sums[0], sums[1]), binary(asm.VUNPCKHPD)(sums[0], sums[1])), asm.XMM()
	asm.VMAXPD(half(better, 0), half(better, 1), best)
	return best
}
