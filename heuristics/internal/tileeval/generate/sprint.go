package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"

	"github.com/heurtune/heurtune/heuristics/internal/tileeval/layout"
)

// writeSprint writes lookahead.Sprinter's Sprint. The new tiles are dealt by
// scalar instructions, which run beside the vector ones.
func (k *kernel) writeSprint(name string) {
	k.open(name, "func(weights, queries *byte, pairs int)", basicNotes)
	asm.Label("round")
	k.slideOrStop()

	k.weights = parameter("weights")
	games, generator := parameter("queries"), newSplitMix()
	k.pass("evaluate", parameter("pairs"), func() {
		asm.VMOVDQU(ban(k.note(unchangedNote), k.valueSlides()), k.note(valuesNote))
		advance(k.weights, 32*layout.Vectors)
		k.eachGame(games, generator.draw)
	})

	games, p := parameter("queries"), placer{number(0x1111111111111111), number(1)}
	k.pass("choose", parameter("pairs"), func() {
		asm.VMOVDQU(pack(k.after(), firstOf(isHighest(load(k.note(valuesNote))))), k.note(0))
	})
	k.pass("place", parameter("pairs"), func() { k.eachGame(games, p.place) })
	asm.JMP(operand.LabelRef("round"))

	asm.Label("over")
	k.close()
}

// slideOrStop notes the slides and which of them are illegal, and leaves the
// kernel if a game has no move.
func (k *kernel) slideOrStop() {
	games := parameter("queries")
	k.pass("slide", parameter("pairs"), func() {
		packed := asm.YMM()
		asm.VMOVDQU(operand.Mem{Base: games}, packed.AsX())
		asm.VINSERTI128(operand.U8(1), operand.Mem{Base: games, Disp: gameSize}, packed, packed)
		advance(games, 2*gameSize)
		before := k.unpack(packed)
		banned := illegal(unchanged(before, k.noteSlides(before)))
		asm.VMOVDQU(banned, k.note(unchangedNote))

		legal := asm.GP32()
		asm.VMOVMSKPS(banned, legal)
		asm.NOTL(legal)
		for _, moves := range []operand.U32{0x0f, 0xf0} {
			asm.TESTL(moves, legal)
			asm.JZ(operand.LabelRef("over"))
		}
	})
}
