package full

import (
	"encoding/binary"
	"slices"
	"unsafe"

	"github.com/heurtune/heurtune/heuristics/internal/full/layout"
	"github.com/heurtune/heurtune/heuristics/internal/lookahead"
)

// kernel judges pairs of queries. After each pair it moves on by stride bytes
// in weights.
type kernel func(weights *pairOfLanes, stride uintptr, queries *lookahead.Query, verdicts *lookahead.Verdict, pairs int)

// pairOfLanes has the weights of two slots, one in each 128-bit lane of every vector.
type pairOfLanes [layout.Vectors][2]halfVector

type halfVector [16]byte

// vector is the judge that runs a kernel.
type vector struct {
	evaluator // has slot 0's weights
	run       kernel
	slots     int
	pairs     []pairOfLanes
	// A job's games go to several slots in a row, so the last weights are kept.
	last struct {
		weights []float64
		tables  tables
		vectors [layout.Vectors]halfVector
	}
}

func newVector(v *Variant, run kernel, slots int) *vector {
	return &vector{evaluator: evaluator{Variant: v, moves: v.slider()}, run: run, slots: slots, pairs: alignedPairs((slots + 1) / 2)}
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
		v.prepare(&last.tables, weights)
		last.tables.spread(&last.vectors)
	}
	if slot == 0 {
		v.tables = last.tables
	}
	v.fill(slot)
	if v.slots == 1 {
		v.fill(1)
	}
}

func (v *vector) fill(slot int) {
	pair, half := &v.pairs[slot/2], slot&1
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
		v.run(&v.pairs[0], 0, &queries[:2*pairs][0], &verdicts[:2*pairs][0], pairs)
	default:
		v.run(&v.pairs[:pairs][0], unsafe.Sizeof(pairOfLanes{}), &queries[:2*pairs][0], &verdicts[:2*pairs][0], pairs)
	}
}

func countPairs(queries int) int {
	if queries > 2*layout.MostPairs {
		panic("full: more queries than a kernel has room for")
	}
	return (queries + 1) / 2
}

// spread lays the tables out as the kernels read them.
func (t *tables) spread(vectors *[layout.Vectors]halfVector) {
	split((*terms)(&t.height), vectors[layout.Height:])
	split(&t.tile, vectors[layout.Tile:])
	split(&t.merge, vectors[layout.Merge:])
	split(&t.room, vectors[layout.Room:])
	split(&t.gap, vectors[layout.Gap:])
	split(&t.trap, vectors[layout.Trap:])
	for i, penalty := range t.dead {
		binary.LittleEndian.PutUint32(vectors[layout.Corner][4*i:], uint32(t.corner))
		binary.LittleEndian.PutUint32(vectors[layout.Dead][4*i:], uint32(penalty))
	}
	t.spreadFactors(vectors[layout.Cell:])
}

func split(table *terms, into []halfVector) {
	low, high := &into[0], &into[1]
	for i, entry := range table {
		low[i], high[i] = byte(entry), byte(entry>>8)
	}
}
