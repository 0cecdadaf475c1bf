package main

import (
	endian "encoding/binary"
	"fmt"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// vector is 32 bytes in a register or in memory. The functions here write one
// instruction each, take operands in Intel's order, and change none of them.
type vector = operand.Op

var (
	and, or, xor  = fixed(asm.VPAND), fixed(asm.VPOR), fixed(asm.VPXOR)
	andNot        = fixed(asm.VPANDN) // ^a & b
	addBytes      = binary(asm.VPADDB)
	subtractBytes = binary(asm.VPSUBB)
	minBytes      = binary(asm.VPMINUB)
	maxBytes      = binary(asm.VPMAXUB)
	equalBytes    = binary(asm.VPCMPEQB)
	greaterBytes  = binary(asm.VPCMPGTB)
	lookUp        = binary(asm.VPSHUFB) // a[b], or 0 where b is negative
	addWords      = binary(asm.VPADDW)
	maxWords      = binary(asm.VPMAXSW)
	dotBytes      = binary(asm.VPMADDUBSW) // unsigned times signed, pairs added into words
	dotWords      = binary(asm.VPMADDWD)   // pairs of products added into int32s
	addInts       = binary(asm.VPADDD)
	subtractInts  = binary(asm.VPSUBD)
	multiplyInts  = binary(asm.VPMULLD)
	equalInts     = binary(asm.VPCMPEQD)
	lookUpInts    = binary(asm.VPERMILPS) // a[b&3]
	shiftLeft     = immediate(asm.VPSLLD)
	shiftRight    = immediate(asm.VPSRLD)
	shuffleInts   = immediate(asm.VPSHUFD)
)

func binary(instruction func(...operand.Op)) func(a, b vector) vector {
	return func(a, b vector) vector {
		result := asm.YMM()
		instruction(b, load(a), result)
		return result
	}
}

// fixed adapts an instruction for which avo has no optional operands.
func fixed(instruction func(b, a, result operand.Op)) func(a, b vector) vector {
	return binary(func(operands ...operand.Op) { instruction(operands[0], operands[1], operands[2]) })
}

func immediate(instruction func(...operand.Op)) func(a vector, n uint8) vector {
	return func(a vector, n uint8) vector {
		result := asm.YMM()
		instruction(operand.U8(n), load(a), result)
		return result
	}
}

// choose returns yes in the bytes where mask is set, and no elsewhere.
func choose(mask, yes, no vector) vector {
	result := asm.YMM()
	asm.VPBLENDVB(load(mask), yes, load(no), result)
	return result
}

// load returns v in a register.
func load(v vector) vector {
	if operand.IsRegister(v) {
		return v
	}
	result := asm.YMM()
	asm.VMOVDQU(v, result)
	return result
}

func half(v vector, which int) reg.Register {
	if which == 0 {
		return v.(reg.VecVirtual).AsX()
	}
	upper := asm.XMM()
	asm.VEXTRACTI128(operand.U8(1), v, upper)
	return upper
}

// broadcast puts a number in every byte.
func broadcast(number reg.GPVirtual) vector {
	first, all := asm.XMM(), asm.YMM()
	asm.VMOVD(number.As32(), first)
	asm.VPBROADCASTB(first, all)
	return all
}

func swapHalves(v vector) vector { return immediate(asm.VPERMQ)(v, 0b01_00_11_10) }

// fold combines more into an accumulator that starts as nil.
func fold(accumulator *vector, combine func(a, b vector) vector, more vector) {
	if *accumulator == nil {
		*accumulator = more
	} else {
		*accumulator = combine(*accumulator, more)
	}
}

// sumBytes adds the four signed bytes of each int32.
func sumBytes(v vector) vector { return sumWords(dotBytes(bytesOf(1), v)) }

func sumWords(v vector) vector { return dotWords(v, intsOf(1<<16|1)) }

// frame is aligned scratch memory, for what does not fit in sixteen registers.
var frame struct {
	base reg.Register
	size int
}

// openFrame reserves the first so many vectors.
func openFrame(reserved int) {
	frame.base, frame.size = asm.GP64(), 32*reserved
	asm.LEAQ(operand.NewStackAddr(31), frame.base)
	asm.ANDQ(operand.I8(-32), frame.base)
}

func closeFrame() { asm.AllocLocal(frame.size + 32) }

// spill moves a register to the frame.
func spill(v vector) vector {
	slot := operand.Mem{Base: frame.base, Disp: frame.size}
	frame.size += 32
	asm.VMOVDQU(v, slot)
	return slot
}

var constants = map[[16]byte]vector{}

// table returns a constant with the same 16 bytes in each half.
func table(name string, entry func(i int) int) vector {
	var content [16]byte
	for i := range content {
		content[i] = byte(entry(i))
	}
	if constants[content] == nil {
		constants[content] = asm.GLOBL(fmt.Sprintf("%s_%d", name, len(constants)), asm.RODATA|asm.NOPTR)
		for offset := 0; offset < 32; offset += 8 {
			asm.DATA(offset, operand.U64(endian.LittleEndian.Uint64(content[offset%16:])))
		}
	}
	return constants[content]
}

func bytesOf(value int) vector { return table("bytes", func(int) int { return value }) }

func intsOf(value int) vector { return table("ints", func(i int) int { return value >> (i % 4 * 8) }) }

func isZero(v vector) vector { return equalBytes(v, bytesOf(0)) }

// everyByte copies the first byte of each int32 to the other three.
func everyByte(v vector) vector {
	return lookUp(v, table("first_byte", func(i int) int { return i &^ 3 }))
}
