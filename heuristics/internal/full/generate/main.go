// Command generate writes the AVX2 kernels of the full evaluator. It is a
// module of its own, so that avo is no dependency of heurtune. Package layout
// explains how boards lie in registers.
package main

import (
	"fmt"
	"unsafe"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/heurtune/heurtune/engine/board"
	"github.com/heurtune/heurtune/engine/game2048"
	"github.com/heurtune/heurtune/engine/threes"
	"github.com/heurtune/heurtune/heuristics/internal/full/layout"
	"github.com/heurtune/heurtune/heuristics/internal/lookahead"
)

func main() {
	asm.ConstraintExpr("!purego")
	(&kernel{merge: game2048.Merge}).write("judge2048")
	(&kernel{merge: threes.Merge, threes: true, oneStep: true}).write("judgeThrees")
	(&kernel{merge: threes.Merge, threes: true}).write("judgeSimpleThrees")
	asm.Generate()
}

// kernel writes one function.
type kernel struct {
	merge           board.Merge
	threes, oneStep bool

	weights, queries, verdicts, notes reg.Register
}

// boards are the four registers of package layout.
type boards [4]vector

const (
	querySize   = int(unsafe.Sizeof(lookahead.Query{}))
	verdictSize = int(unsafe.Sizeof(lookahead.Verdict{}))
)

// write makes three passes over the pairs. The first and the last are long
// chains of dependent instructions, and only in a short loop does the
// processor overlap one pair's with the next one's.
func (k *kernel) write(name string) {
	asm.TEXT(name, 0, "func(weights *byte, stride uintptr, queries, verdicts *byte, pairs int, choose bool)")
	openFrame(layout.MostPairs * noteCount)
	k.pass("slide", func() {
		before := k.load()
		after := k.slide(before)
		for r := range after {
			asm.VMOVDQU(after[r], k.note(r))
		}
		asm.VMOVDQU(unchanged(before, after), k.note(unchangedNote))
	})

	k.weights = parameter("weights")
	stride := parameter("stride")
	k.pass("evaluate", func() {
		if k.threes {
			k.valueLandings()
		} else {
			k.valueSlides()
		}
		asm.ADDQ(stride, k.weights)
	})

	choose := asm.Load(asm.Param("choose"), asm.GP8())
	asm.TESTB(choose, choose)
	asm.JZ(operand.LabelRef("done"))
	k.pass("choose", k.storeBest)

	asm.Label("done")
	asm.VZEROUPPER()
	asm.RET()
	closeFrame()
}

// pass writes a loop over the pairs.
func (k *kernel) pass(label string, body func()) {
	k.queries, k.verdicts, k.notes = parameter("queries"), parameter("verdicts"), asm.GP64()
	pairs := parameter("pairs")
	asm.MOVQ(frame.base, k.notes)
	asm.Label(label)
	body()
	asm.ADDQ(operand.U32(2*querySize), k.queries)
	asm.ADDQ(operand.U32(2*verdictSize), k.verdicts)
	asm.ADDQ(operand.U32(32*noteCount), k.notes)
	asm.DECQ(pairs)
	asm.JNZ(operand.LabelRef(label))
}

// The notes that one pass leaves for the next about a pair: first the boards
// after the slides, then these.
const (
	unchangedNote = 4 + iota
	valuesNote
	noteCount
)

func (k *kernel) note(index int) vector { return operand.Mem{Base: k.notes, Disp: 32 * index} }

// after returns the boards after the slides.
func (k *kernel) after() (b boards) {
	for r := range b {
		b[r] = load(k.note(r))
	}
	return b
}

func parameter(name string) reg.Register { return asm.Load(asm.Param(name), asm.GP64()) }

// weight returns a vector of the weights, by its index in package layout.
func (k *kernel) weight(index int) vector { return operand.Mem{Base: k.weights, Disp: 32 * index} }

// load spreads each position over the four registers, once for each move.
func (k *kernel) load() (b boards) {
	asm.Comment("Unpack two queries: cell c becomes byte 8*(c%2) + c/2.")
	packed := load(operand.Mem{Base: k.queries})
	cells := and(binary(asm.VPUNPCKLQDQ)(packed, shiftRight(packed, 4)), bytesOf(15))
	for r := range b {
		b[r] = lookUp(cells, table(fmt.Sprint("register", r), func(i int) int {
			cell := layout.CellAt(r, i)
			return 8*(cell%2) + cell/2
		}))
	}
	return b
}
