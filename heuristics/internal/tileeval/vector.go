package tileeval

import (
	"slices"
	"unsafe"

	"github.com/heurtune/heurtune/engine/game2048"
	"github.com/heurtune/heurtune/engine/threes"
	"github.com/heurtune/heurtune/heuristics/internal/lookahead"
	"github.com/heurtune/heurtune/heuristics/internal/tileeval/layout"
)

// judgeKernel moves on by stride bytes in weights after each pair of queries.
type judgeKernel func(weights *pairOfLanes, stride uintptr, queries *lookahead.Query, verdicts *lookahead.Verdict, pairs int)

// pairOfLanes has the weights of two slots, one in each 128-bit lane of every vector.
type pairOfLanes [layout.Vectors][2]halfVector

type halfVector [16]byte

// vector is the judge that runs a kernel.
type vector struct {
	features // has slot 0's weights
	judge    judgeKernel
	slots    int
	pairs    []pairOfLanes
	// A job's games go to several slots in a row, so the last weights are kept.
	last struct {
		weights []float64
		tables  Tables
		vectors [layout.Vectors]halfVector
	}
}

func newVector(e *Evaluator, slots int, judge judgeKernel) *vector {
	return &vector{features: newFeatures(e), judge: judge, slots: slots, pairs: alignedPairs((slots + 1) / 2)}
}

// alignedPairs allocates a power of two of bytes, which Go places so that no
// vector straddles two cache lines. Only speed depends on that.
func alignedPairs(count int) []pairOfLanes {
	size := 1
	for size < count*int(unsafe.Sizeof(pairOfLanes{})) {
		size *= 2
	}
	return unsafe.Slice((*pairOfLanes)(unsafe.Pointer(&make([]byte, size)[0])), count)
}

func (v *vector) Slots() int { return v.slots }

func (v *vector) Load(slot int, weights []float64) {
	last := &v.last
	if !slices.Equal(weights, last.weights) {
		last.weights = append(last.weights[:0], weights...)
		v.Prepare(&last.tables, weights)
		v.spread(&last.tables, &last.vectors)
	}
	if slot == 0 {
		v.Tables = last.tables
	}
	v.fill(slot)
	if v.slots == 1 {
		v.fill(1)
	}
}

func (v *vector) fill(slot int) {
	pair, half := v.pairs[slot/2][:], slot&1
	if !v.Detailed {
		pair = pair[:layout.Details]
	}
	for i := range pair {
		pair[i][half] = v.last.vectors[i]
	}
}

// Judge reslices its arguments as far as the kernel reads, because the kernel checks no bounds itself.
func (v *vector) Judge(queries []lookahead.Query, verdicts []lookahead.Verdict) {
	pairs := countPairs(len(queries))
	switch {
	case pairs == 0:
	case v.slots == 1:
		v.judge(&v.pairs[0], 0, &queries[:2*pairs][0], &verdicts[:2*pairs][0], pairs)
	default:
		v.judge(&v.pairs[:pairs][0], unsafe.Sizeof(pairOfLanes{}), &queries[:2*pairs][0], &verdicts[:2*pairs][0], pairs)
	}
}

type vector2048 struct {
	*vector
	reply  func(weights *pairOfLanes, ply *lookahead.Ply)
	sprint func(weights *pairOfLanes, games *game2048.Game, pairs int) int
}

func (v *vector2048) Reply(ply *lookahead.Ply) {
	if len(ply.Runs[:ply.RunCount]) > 0 {
		v.reply(&v.pairs[0], ply)
	}
}

func (v *vector2048) Sprint(games []game2048.Game) int { return sprint(v.vector, v.sprint, games) }

// vectorThrees is for the official rules.
type vectorThrees struct {
	*vector
	foresee func(weights *pairOfLanes, outlook *lookahead.Outlook, queries *lookahead.Query, worths *float64, pairs int)
	sprint  func(weights *pairOfLanes, games *threes.Game, pairs int) int
}

func (v *vectorThrees) Foresee(outlook *lookahead.Outlook, queries []lookahead.Query, worths []float64) {
	if pairs := countPairs(len(queries)); pairs > 0 {
		clear(worths[:2*pairs])
		v.foresee(&v.pairs[0], outlook, &queries[:2*pairs][0], &worths[0], pairs)
	}
}

func (v *vectorThrees) Sprint(games []threes.Game) int {
	if v.Rules != threes.Official { // the kernel counts no blocks of draws
		return 0
	}
	return sprint(v.vector, v.sprint, games)
}

// sprint copies the last of an odd number of games into a spare slot. That copy
// may be the first game to end.
func sprint[Game game2048.Game | threes.Game](v *vector, kernel func(*pairOfLanes, *Game, int) int, games []Game) int {
	pairs := countPairs(len(games))
	games[:2*pairs][2*pairs-1] = games[len(games)-1]
	return kernel(&v.pairs[:pairs][0], &games[0], pairs)
}

func countPairs(queries int) int {
	if queries > 2*layout.MostPairs {
		panic("tileeval: more queries than a kernel has room for")
	}
	return (queries + 1) / 2
}
