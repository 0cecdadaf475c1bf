// Command generate writes the AVX2 kernels of package tileeval. It is a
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
	"github.com/heurtune/heurtune/heuristics/internal/lookahead"
	"github.com/heurtune/heurtune/heuristics/internal/tileeval/layout"
)

func main() {
	asm.ConstraintExpr("!purego")
	for _, detailed := range []bool{false, true} {
		(&kernel{merge: game2048.Merge, detailed: detailed}).writeJudge("judge2048")
		(&kernel{merge: threes.Merge, detailed: detailed, threes: true, oneStep: true}).writeJudge("judgeThrees")
		(&kernel{merge: threes.Merge, detailed: detailed, threes: true}).writeJudge("judgeSimpleThrees")
		(&kernel{merge: threes.Merge, detailed: detailed, threes: true, oneStep: true}).writeForesee("foreseeThrees")
		(&kernel{merge: threes.Merge, detailed: detailed, threes: true, oneStep: true}).writeSprint("sprintThrees")
		(&kernel{merge: game2048.Merge, detailed: detailed}).writeReply("reply2048")
		(&kernel{merge: game2048.Merge, detailed: detailed}).writeSprint("sprint2048")
	}
	asm.Generate()
}

// kernel writes one function.
type kernel struct {
	merge           board.Merge
	threes, oneStep bool
	detailed        bool
	// roomy says that no board can be down to its last empty cell.
	roomy bool

	weights, verdicts, notes reg.Register
}

// boards are the four registers of package layout.
type boards [4]vector

const (
	querySize   = int(unsafe.Sizeof(lookahead.Query{})) // half a vector
	verdictSize = int(unsafe.Sizeof(lookahead.Verdict{}))
)

// writeJudge makes several passes over the pairs. Most are long chains of
// dependent instructions, and only in a short loop does the processor overlap
// one pair's with the next one's.
func (k *kernel) writeJudge(name string) {
	k.open(name, "func(weights *byte, stride uintptr, queries, verdicts *byte, pairs int)")
	k.slideQueries()
	stride := parameter("stride")
	var l *landings
	if k.threes {
		k.weighingPass("survey", stride, func() { l = k.survey() })
	}
	queries := parameter("queries")
	k.verdicts = parameter("verdicts")
	k.weighingPass("evaluate", stride, func() {
		if k.threes {
			l.valueTiles(queries, querySize, func(values vector, offset reg.Register) {
				k.storeValues(values, operand.Mem{Base: k.verdicts, Index: offset, Scale: 1})
			})
			advance(queries, 2*querySize)
		} else {
			k.storeValues(ban(illegal(k.note(unchangedNote)), k.valueSlides()), operand.Mem{Base: k.verdicts})
		}
		advance(k.verdicts, 2*verdictSize)
	})
	k.verdicts = parameter("verdicts")
	k.pass("choose", parameter("pairs"), func() {
		k.storeBest()
		advance(k.verdicts, 2*verdictSize)
	})
	k.close()
}

func (k *kernel) slideQueries() {
	queries := parameter("queries")
	k.pass("slide", parameter("pairs"), func() {
		before := k.unpack(load(operand.Mem{Base: queries}))
		advance(queries, 2*querySize)
		asm.VMOVDQU(unchanged(before, k.noteSlides(before)), k.note(unchangedNote))
	})
}

func (k *kernel) open(name, signature string) {
	if k.detailed {
		name += "Detailed"
	}
	asm.TEXT(name, 0, signature)
	openFrame(layout.MostPairs * k.noteCount())
	k.weights, k.notes = parameter("weights"), asm.GP64()
}

func (k *kernel) close() {
	asm.VZEROUPPER()
	asm.RET()
	closeFrame()
}

// pass writes a loop that counts pairs down.
func (k *kernel) pass(label string, pairs reg.Register, body func()) {
	asm.MOVQ(frame.base, k.notes)
	asm.Label(label)
	body()
	advance(k.notes, 32*k.noteCount())
	asm.DECQ(pairs)
	asm.JNZ(operand.LabelRef(label))
}

// weighingPass is a pass in which each pair has its own weights.
func (k *kernel) weighingPass(label string, stride operand.Op, body func()) {
	asm.Load(asm.Param("weights"), k.weights)
	k.pass(label, parameter("pairs"), func() {
		body()
		asm.ADDQ(stride, k.weights)
	})
}

func advance(pointer reg.Register, bytes int) { asm.ADDQ(operand.U32(bytes), pointer) }

// The notes that one pass leaves for the next about a pair: first the boards
// after the slides, then these.
const (
	unchangedNote = 4 + iota
	valuesNote
	tileNote
	hintNote
	// Threes also has the values for each tile, and what its landings keep.
	firstTileNote
	firstKeptNote = firstTileNote + lookahead.MostTiles
	threesNotes   = firstKeptNote + 23
	// In 2048 a pair's notes take a power of two of bytes, to be found by a shift.
	noteShift = 8
)

func (k *kernel) noteCount() int {
	if k.threes {
		return threesNotes
	}
	return 1 << noteShift / 32
}

func (k *kernel) note(index int) operand.Mem { return operand.Mem{Base: k.notes, Disp: 32 * index} }

// after returns the boards after the slides. The details leave no registers to keep them in.
func (k *kernel) after() (b boards) {
	for r := range b {
		if b[r] = k.note(r); !k.detailed {
			b[r] = load(b[r])
		}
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
