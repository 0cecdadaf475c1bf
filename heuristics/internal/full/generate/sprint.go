package main

import (
	"unsafe"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/heurtune/heurtune/engine/game2048"
	"github.com/heurtune/heurtune/heuristics/internal/full/layout"
)

const gameSize = int(unsafe.Sizeof(game2048.Game{}))

// writeSprint writes lookahead.Sprinter's Sprint. The new tiles are dealt by
// scalar instructions, which run beside the vector ones.
func (k *kernel) writeSprint(name string) {
	k.open(name, "func(weights, queries *byte, pairs int)")
	asm.Label("round")
	k.slideOrStop()

	k.weights = parameter("weights")
	k.pass("evaluate", parameter("pairs"), func() {
		asm.VMOVDQU(ban(k.note(unchangedNote), k.valueSlides()), k.note(valuesNote))
		advance(k.weights, 32*layout.Vectors)
	})

	k.pass("choose", parameter("pairs"), func() {
		asm.VMOVDQU(pack(k.after(), firstOf(isHighest(load(k.note(valuesNote))))), k.note(0))
	})
	games, d := parameter("queries"), newDealer()
	k.pass("deal", parameter("pairs"), func() {
		for which := range 2 {
			d.deal(operand.Mem{Base: games, Disp: which * gameSize}, operand.Mem{Base: k.notes, Disp: 16 * which})
		}
		advance(games, 2*gameSize)
	})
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

// dealer restates game2048.Game.Advance, with SplitMix64 as in package rng.
type dealer struct {
	increment, allCells reg.Register
	multipliers         [2]reg.Register
}

func newDealer() dealer {
	return dealer{number(0x9e3779b97f4a7c15), number(0x1111111111111111), [2]reg.Register{number(0xbf58476d1ce4e5b9), number(0x94d049bb133111eb)}}
}

func number(value uint64) reg.Register {
	r := asm.GP64()
	asm.MOVQ(operand.U64(value), r)
	return r
}

func copyOf(value operand.Op) reg.GPVirtual {
	r := asm.GP64()
	asm.MOVQ(value, r)
	return r
}

// foldIn combines a register with itself shifted right.
func foldIn(combine func(a, b operand.Op), r reg.Register, shift operand.U8) {
	shifted := copyOf(r)
	asm.SHRQ(shift, shifted)
	combine(shifted, r)
}

func (d dealer) random(state operand.Mem) reg.GPVirtual {
	z := copyOf(state)
	asm.ADDQ(d.increment, z)
	asm.MOVQ(z, state)
	foldIn(asm.XORQ, z, 30)
	asm.IMULQ(d.multipliers[0], z)
	foldIn(asm.XORQ, z, 27)
	asm.IMULQ(d.multipliers[1], z)
	foldIn(asm.XORQ, z, 31)
	return z
}

func (d dealer) deal(game, after operand.Mem) {
	var g game2048.Game
	field := func(offset uintptr) operand.Mem { return game.Offset(int(offset)) }
	random, empty := d.random(field(unsafe.Offsetof(g.Chance))), copyOf(after)
	foldIn(asm.ORQ, empty, 2)
	foldIn(asm.ORQ, empty, 1)
	asm.ANDNQ(d.allCells, empty, empty)

	asm.Comment("The low half picks the rank, and the high half the cell.")
	rank, low, chosen := asm.GP64(), asm.GP64(), asm.GP64()
	asm.MOVL(operand.U32(1), rank.As32())
	asm.MOVL(random.As32(), low.As32())
	asm.CMPQ(low, field(unsafe.Offsetof(g.FourBelow)))
	asm.ADCQ(operand.U8(0), rank)
	asm.SHRQ(operand.U8(32), random)
	asm.POPCNTQ(empty, chosen)
	asm.IMULQ(random, chosen)
	asm.SHRQ(operand.U8(32), chosen)
	cell := asm.GP64()
	asm.SHLXQ(chosen, number(1), cell)
	asm.PDEPQ(empty, cell, cell)
	asm.IMULQ(rank, cell)
	asm.ORQ(after, cell)
	asm.MOVQ(cell, field(unsafe.Offsetof(g.Board)))
	asm.INCQ(field(unsafe.Offsetof(g.Moves)))
}
