package main

import (
	"fmt"
	"reflect"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/heurtune/heurtune/engine/game2048"
	"github.com/heurtune/heurtune/engine/threes"
)

// This file has what the scalar parts of the kernels share.

// gameMemory finds one game's fields and notes.
type gameMemory struct {
	game  reflect.Type
	start operand.Mem
	notes operand.Mem
}

// field returns the address of a field, which need not be exported, by its path.
func (m gameMemory) field(path ...string) operand.Mem {
	at, within := m.start, m.game
	for _, name := range path {
		f, found := within.FieldByName(name)
		if !found {
			panic("no field " + name)
		}
		at, within = at.Offset(int(f.Offset)), f.Type
	}
	return at
}

// note returns the game's half of a note.
func (m gameMemory) note(index int) operand.Mem { return m.notes.Offset(32 * index) }

// eachGame writes body for both games of a pair.
func (k *kernel) eachGame(games reg.Register, body func(gameMemory)) {
	size := int(k.game().Size())
	for which := range 2 {
		body(gameMemory{k.game(), operand.Mem{Base: games, Disp: which * size}, operand.Mem{Base: k.notes, Disp: 16 * which}})
	}
}

func (k *kernel) nextPair(games reg.Register) { advance(games, 2*int(k.game().Size())) }

func (k *kernel) game() reflect.Type {
	if k.threes {
		return reflect.TypeFor[threes.Game]()
	}
	return reflect.TypeFor[game2048.Game]()
}

// splitMix has the constants of rng.Stream.
type splitMix struct{ increment, first, second reg.Register }

func newSplitMix() splitMix {
	return splitMix{number(0x9e3779b97f4a7c15), number(0xbf58476d1ce4e5b9), number(0x94d049bb133111eb)}
}

// next returns the low and the high half of a stream's next number.
func (m splitMix) next(stream operand.Mem) (low, high reg.GPVirtual) {
	z := copyOf(stream)
	asm.ADDQ(m.increment, z)
	asm.MOVQ(z, stream)
	foldIn(asm.XORQ, z, 30)
	asm.IMULQ(m.first, z)
	foldIn(asm.XORQ, z, 27)
	asm.IMULQ(m.second, z)
	foldIn(asm.XORQ, z, 31)
	low = asm.GP64()
	asm.MOVL(z.As32(), low.As32())
	asm.SHRQ(operand.U8(32), z)
	return low, z
}

// pick restates board.Cells.Pick for any set of bits.
func pick(set reg.Register, random operand.Op) reg.Register {
	count, chosen := asm.GP64(), number(1)
	asm.POPCNTQ(set, count)
	asm.SHLXQ(below(random, count), chosen, chosen)
	asm.PDEPQ(set, chosen, chosen)
	return chosen
}

// below scales 32 random bits to a number below n, which it overwrites.
func below(random operand.Op, n reg.GPVirtual) reg.GPVirtual {
	asm.IMULQ(random, n)
	asm.SHRQ(operand.U8(32), n)
	return n
}

// label returns a name that no other label has.
func label(name string) operand.LabelRef {
	labels++
	return operand.LabelRef(fmt.Sprint(name, "_", labels))
}

var labels int

var quadWords = map[string]operand.Mem{}

// quadWord returns the address of an entry in a table of four constants.
func quadWord(name string, index reg.Register, entry func(i int) uint64) operand.Mem {
	if _, written := quadWords[name]; !written {
		quadWords[name] = asm.GLOBL(name, asm.RODATA|asm.NOPTR)
		for i := range 4 {
			asm.DATA(8*i, operand.U64(entry(i)))
		}
	}
	start := asm.GP64()
	asm.LEAQ(quadWords[name], start)
	return operand.Mem{Base: start, Index: index, Scale: 8}
}

func byteAt(at operand.Mem) reg.GPVirtual {
	r := asm.GP64()
	asm.MOVBQZX(at, r)
	return r
}

func number(value uint64) reg.GPVirtual {
	r := asm.GP64()
	if value < 1<<31 {
		asm.MOVL(operand.U32(value), r.As32())
	} else {
		asm.MOVQ(operand.U64(value), r)
	}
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
