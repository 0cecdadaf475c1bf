// Command generate writes the AVX2 kernels of the full evaluator. It is a
// module of its own, so that avo is no dependency of heurtune. Package layout
// explains how boards lie in registers.
package main

import (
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
	(&kernel{merge: game2048.Merge}).writeJudge("judge2048")
	(&kernel{merge: threes.Merge, threes: true, oneStep: true}).writeJudge("judgeThrees")
	(&kernel{merge: threes.Merge, threes: true}).writeJudge("judgeSimpleThrees")
	(&kernel{merge: game2048.Merge}).writeValueSlides()
	asm.Generate()
}

// kernel writes one function.
type kernel struct {
	merge           board.Merge
	threes, oneStep bool

	weights, queries, verdicts, notes reg.Register
	verdictSize                       int
}

// boards are the four registers of package layout.
type boards [4]vector

// A pair of queries is one vector.
const (
	_ = uint(unsafe.Sizeof(lookahead.Query{})-16) + uint(16-unsafe.Sizeof(lookahead.Query{}))
	_ = uint(unsafe.Sizeof(lookahead.Sources{})-16) + uint(16-unsafe.Sizeof(lookahead.Sources{}))
)

// writeJudge makes three passes over the pairs. The first and the last are long
// chains of dependent instructions, and only in a short loop does the
// processor overlap one pair's with the next one's.
func (k *kernel) writeJudge(name string) {
	k.open(name, "func(weights *byte, stride uintptr, queries, verdicts *byte, pairs int)", unsafe.Sizeof(lookahead.Verdict{}))
	k.pass("slide", func() {
		before := k.loadQueries()
		asm.VMOVDQU(unchanged(before, k.noteSlides(before)), k.note(unchangedNote))
	})
	stride := parameter("stride")
	k.pass("evaluate", func() {
		if k.threes {
			k.valueLandings()
		} else {
			k.storeValues(ban(illegal(k.note(unchangedNote)), k.valueSlides()), operand.Mem{Base: k.verdicts})
		}
		asm.ADDQ(stride, k.weights)
	})
	k.pass("choose", k.storeBest)
	k.close()
}

// writeValueSlides takes Sources for queries, and gives bare Values for verdicts.
func (k *kernel) writeValueSlides() {
	k.open("valueSlides", "func(weights, queries, verdicts *byte, pairs int)", unsafe.Sizeof(lookahead.Values{}))
	k.pass("slide", func() { k.noteSlides(k.loadSources()) })
	k.pass("evaluate", func() { k.widen(k.valueSlides(), operand.Mem{Base: k.verdicts}) })
	k.close()
}

func (k *kernel) open(name, signature string, verdictSize uintptr) {
	asm.TEXT(name, 0, signature)
	openFrame(layout.MostPairs * noteCount)
	k.weights, k.verdictSize = parameter("weights"), int(verdictSize)
}

func (k *kernel) close() {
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
	asm.ADDQ(operand.U32(32), k.queries)
	asm.ADDQ(operand.U32(2*k.verdictSize), k.verdicts)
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

// noteSlides notes the boards after the slides, and returns them.
func (k *kernel) noteSlides(before boards) boards {
	after := k.slide(before)
	for r := range after {
		asm.VMOVDQU(after[r], k.note(r))
	}
	return after
}
