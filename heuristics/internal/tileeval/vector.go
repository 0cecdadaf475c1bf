package tileeval

import (
	"math/bits"
	"slices"
	"unsafe"

	"github.com/heurtune/heurtune/engine/game2048"
	"github.com/heurtune/heurtune/engine/threes"
	"github.com/heurtune/heurtune/heuristics/internal/lookahead"
	"github.com/heurtune/heurtune/heuristics/internal/tileeval/layout"
)

// judgeKernel moves on by stride bytes in weights after each pair of queries.
type judgeKernel func(weights *lanes, stride uintptr, queries *lookahead.Query, verdicts *lookahead.Verdict, pairs int)

// lanes is a vector of the weights of two slots, one in each 128-bit lane.
type lanes [2]halfVector

type halfVector [16]byte

// vector is the judge that runs a kernel.
type vector struct {
	features // has slot 0's weights
	judge    judgeKernel
	slots    int
	// weights has size vectors for each pair of slots.
	weights []lanes
	size    int
	// A job's games go to several slots in a row, so the last weights are kept.
	last struct {
		weights []float64
		tables  Tables
		vectors [layout.Vectors]halfVector
	}
}

func newVector(e *Evaluator, slots int, judge judgeKernel) *vector {
	size := layout.Size(e.Detailed)
	// Go places a power of two of bytes so that no vector straddles two cache lines.
	count := countPairs(slots) * size
	return &vector{features: newFeatures(e), judge: judge, slots: slots, size: size, weights: make([]lanes, count, 1<<bits.Len(uint(count)))}
}

// pairs returns the weights of so many pairs, or panics, since a kernel checks no bounds itself.
func (v *vector) pairs(count int) *lanes { return &v.weights[: count*v.size : len(v.weights)][0] }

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
	pair, half := v.weights[slot/2*v.size:][:v.size], slot&1
	for i := range pair {
		pair[i][half] = v.last.vectors[i]
	}
}

// Judge reslices its arguments as far as the kernel reads.
func (v *vector) Judge(queries []lookahead.Query, verdicts []lookahead.Verdict) {
	pairs := countPairs(len(queries))
	switch {
	case pairs == 0:
	case v.slots == 1:
		v.judge(v.pairs(1), 0, &queries[:2*pairs][0], &verdicts[:2*pairs][0], pairs)
	default:
		v.judge(v.pairs(pairs), uintptr(v.size)*unsafe.Sizeof(lanes{}), &queries[:2*pairs][0], &verdicts[:2*pairs][0], pairs)
	}
}

type vector2048 struct {
	*vector
	reply  func(weights *lanes, ply *lookahead.Ply)
	sprint func(weights *lanes, games *game2048.Game, pairs int) int
}

func (v *vector2048) Reply(ply *lookahead.Ply) {
	if len(ply.Runs[:ply.RunCount]) > 0 {
		v.reply(v.pairs(1), ply)
	}
}

func (v *vector2048) Sprint(games []game2048.Game) int { return sprint(v.vector, v.sprint, games) }

// vectorThrees is for the official rules.
type vectorThrees struct {
	*vector
	foresee func(weights *lanes, outlook *lookahead.Outlook, queries *lookahead.Query, worths *float64, pairs int)
	sprint  func(weights *lanes, games *threes.Game, pairs int) int
}

func (v *vectorThrees) Foresee(outlook *lookahead.Outlook, queries []lookahead.Query, worths []float64) {
	if pairs := countPairs(len(queries)); pairs > 0 {
		clear(worths[:2*pairs])
		v.foresee(v.pairs(1), outlook, &queries[:2*pairs][0], &worths[0], pairs)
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
func sprint[Game game2048.Game | threes.Game](v *vector, kernel func(*lanes, *Game, int) int, games []Game) int {
	pairs := countPairs(len(games))
	games[:2*pairs][2*pairs-1] = games[len(games)-1]
	return kernel(v.pairs(pairs), &games[0], pairs)
}

func countPairs(queries int) int {
	if queries > 2*layout.MostPairs {
		panic("tileeval: more queries than a kernel has room for")
	}
	return (queries + 1) / 2
}
