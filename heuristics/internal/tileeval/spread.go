package tileeval

import (
	"encoding/binary"

	"github.com/heurtune/heurtune/heuristics/internal/tileeval/layout"
)

// spread lays the tables out as the kernels read them.
func (e *Evaluator) spread(t *Tables, vectors *[layout.Vectors]halfVector) {
	putByLevel := func(place int, byLevel *Terms) {
		put(vectors[place:], func(rank int) int32 { return byLevel[e.Level(rank)] })
	}
	putByLevel(layout.Height, (*Terms)(&t.Height))
	putByLevel(layout.Tile, &t.Tile)
	putByLevel(layout.Merge, &t.Merge)
	put(vectors[layout.Room:], t.Room.at)
	put(vectors[layout.Gap:], t.Gap.at)
	traps := t.Trap[0]<<16 | t.Trap[0]&0xffff
	putInts(&vectors[layout.Trap], traps, traps, traps, traps)
	putInts(&vectors[layout.Corner], t.Corner[0], t.Corner[0], t.Corner[0], t.Corner[0])
	putInts(&vectors[layout.Dead], t.Dead[:]...)
	t.spreadFactors(vectors, e.Detailed)
	if !e.Detailed {
		return
	}
	putByLevel(layout.BesideEmpty, &t.BesideEmpty)
	put(vectors[layout.Freedom:], t.Freedom.at)
	putByLevel(layout.DiagonalMerge, &t.DiagonalMerge)
	put(vectors[layout.DiagonalGap:], t.DiagonalGap.at)
	put(vectors[layout.Hint:], t.Hint.at)
	rows, columns := t.Forced[0], t.Forced[1]
	putInts(&vectors[layout.Forced], columns, columns, rows, rows)
	putInts(&vectors[layout.Forced+1], rows, rows, columns, columns)
	for register := range 4 {
		put(vectors[layout.Empty+2*register:], func(i int) int32 { return t.Empty[layout.CellAt(register, i)] })
	}
}

func (t *Terms) at(i int) int32 { return t[i] }

// put writes a table of int16s: its low bytes, and then its high bytes.
func put(into []halfVector, entry func(i int) int32) {
	low, high := &into[0], &into[1]
	for i := range low {
		value := entry(i)
		low[i], high[i] = byte(value), byte(value>>8)
	}
}

func putInts(into *halfVector, values ...int32) {
	for i, value := range values {
		binary.LittleEndian.PutUint32(into[4*i:], uint32(value))
	}
}
