package main

import (
	"math"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/heurtune/heurtune/engine/board"
	"github.com/heurtune/heurtune/heuristics/internal/tileeval/layout"
)

// writeSprint writes a kernel that plays greedy moves, and returns how many each
// game made. The new tiles are dealt by scalar instructions, which run beside the vector ones.
func (k *kernel) writeSprint(name string) {
	k.open(name, "func(weights, games *byte, pairs int) (moves int)")
	moves := number(0)
	asm.Label("round")
	k.slideOrStop()

	games, generator, stride := parameter("games"), newSplitMix(), operand.U32(32*layout.Size(k.detailed))
	draw, place := generator.draw2048, place2048
	if k.threes {
		draw, place = generator.drawThrees, placeThrees
	}
	var l *landings
	k.weighingPass("evaluate", stride, func() {
		if k.threes {
			l = k.survey()
		} else {
			asm.VMOVDQU(ban(k.note(unchangedNote), k.valueSlides()), k.note(valuesNote))
		}
		k.eachGame(games, draw)
		k.nextPair(games)
	})
	if k.threes {
		games = parameter("games")
		k.weighingPass("hints", stride, func() {
			l.valueHints(games)
			k.nextPair(games)
		})
	}
	k.pass("choose", parameter("pairs"), func() {
		asm.VMOVDQU(k.withBoard(firstOf(isHighest(load(k.note(valuesNote))))), k.note(0))
	})
	games, allCells := parameter("games"), number(0x1111111111111111)
	k.pass("place", parameter("pairs"), func() {
		k.eachGame(games, func(m gameMemory) { place(m, allCells) })
		k.nextPair(games)
	})
	asm.INCQ(moves)
	asm.JMP(operand.LabelRef("round"))

	asm.Label("over")
	asm.Store(moves, asm.Return("moves"))
	k.close()
}

// slideOrStop notes the slides and which of them are illegal, or in Threes which
// lines stay. It leaves the kernel if a game has no move, or may end by its next merge.
func (k *kernel) slideOrStop() {
	games := parameter("games")
	k.pass("slide", parameter("pairs"), func() {
		before := k.unpack(loadQueries(games, int(k.game().Size())))
		lines := unchanged(before, k.noteSlides(before))
		banned := illegal(lines)
		if k.threes {
			asm.VMOVDQU(lines, k.note(unchangedNote))
			k.eachGame(games, func(m gameMemory) {
				asm.CMPQ(m.field("largest"), operand.U8(board.MaxRank-1))
				asm.JGE(operand.LabelRef("over"))
			})
		} else {
			asm.VMOVDQU(banned, k.note(unchangedNote))
		}
		k.nextPair(games)

		legal := asm.GP32()
		asm.VMOVMSKPS(banned, legal)
		asm.NOTL(legal)
		for _, moves := range []operand.U32{0x0f, 0xf0} {
			asm.TESTL(moves, legal)
			asm.JZ(operand.LabelRef("over"))
		}
	})
}

// valueHints notes values that order the moves as their means over each game's hinted tiles do.
func (l *landings) valueHints(games reg.Register) {
	l.valueTiles(games, int(l.game().Size()), func(values vector, offset reg.Register) {
		asm.VMOVDQU(values, l.note(firstTileNote).Idx(offset, 1))
		asm.VMOVDQU(values, l.note(valuesNote))
	})
	l.eachGame(games, func(m gameMemory) {
		count, done := byteAt(m.field("Hint", "Count")), label("weighed")
		asm.CMPQ(count, operand.U8(1))
		asm.JE(done)
		mean := meanOver(m.note(firstTileNote), count)

		asm.Comment("Subtract the highest mean, so that rounding to float32 cannot make another tie with it.")
		highest := binary(asm.VMAXPD)(mean, swapHalves(mean))
		highest = binary(asm.VMAXPD)(highest, shuffleInts(highest, 0b01_00_11_10))
		narrow := asm.XMM()
		asm.VCVTPD2PSY(binary(asm.VSUBPD)(mean, highest), narrow)
		asm.VMOVDQU(narrow, m.note(valuesNote))
		asm.Label(string(done))
	})
}

// meanOver returns each move's mean over some tiles, as float64s. It counts the tiles down.
func meanOver(values operand.Mem, tiles reg.Register) vector {
	chance, mean, wide, at, next := asm.YMM(), load(bytesOf(0)), asm.YMM(), asm.GP64(), label("weigh")
	asm.VBROADCASTSD(quadWord("chances", tiles, func(count int) uint64 { return math.Float64bits(1 / float64(count)) }), chance)
	asm.LEAQ(values, at)
	asm.Label(string(next))
	asm.VCVTPS2PD(operand.Mem{Base: at}, wide)
	asm.VADDPD(binary(asm.VMULPD)(wide, chance), mean, mean)
	advance(at, 32)
	asm.DECQ(tiles)
	asm.JNZ(next)
	return mean
}
