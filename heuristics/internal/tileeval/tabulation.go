package tileeval

import (
	"math/bits"

	"github.com/heurtune/heurtune/heuristics/internal/lookahead"
)

// tabulation is a set of weights, tabulated.
type tabulation struct {
	features
	weights []float64
	entries entries
	// diagonals has a diagonal pair's part by its ranks.
	diagonals [16][16]int32
	// traps has the term of a set of trapped cells, by its bits.
	traps [256]int32
	// changes is by the rank of a new tile, and is filled where tabulated says so.
	changes   [lookahead.MostTiles + 1]changes
	tabulated [lookahead.MostTiles + 1]bool
	// safety has the bits of a sum of entries that each rule out any peril in 2048.
	safety entry
}

func (t *tabulation) load(weights []float64) {
	t.weights = append(t.weights[:0], weights...)
	t.Prepare(&t.Tables, weights)
	t.entries.fill(&t.features)
	t.safety = mergeMask | 30<<emptyShift
	if t.Detailed { // moves can be forced with more empty cells than one
		t.safety = mergeMask | 2<<emptyShift
	}
	for trapped := range t.traps {
		t.traps[trapped] = TermUnit * t.Trap[0] * int32(bits.OnesCount(uint(trapped)))
	}
	clear(t.tabulated[:])
	if t.hasDiagonals() {
		for ranks := range 256 {
			t.diagonals[ranks/16][ranks%16] = t.diagonal(ranks/16, ranks%16)
		}
	}
}

func (t *tabulation) freedom(sum entry) int32 {
	return TermUnit * t.Freedom[freedomIndex(int(sum&emptyMask>>emptyShift), int(sum&mergeMask>>mergeShift))&15]
}

// changes has what a new tile adds to the entries of its cell's four links, by the
// rank at their other ends: the next cell in the row and the one before, and likewise in the column.
type changes [16][4][16]entry

// changesBy tabulates a tile when it is first needed, since most ranks never come.
func (t *tabulation) changesBy(rank uint8) *changes {
	c := &t.changes[rank]
	if !t.tabulated[rank] {
		t.tabulated[rank] = true
		for link, cells := range &linkCells {
			e, way := &t.entries[link], link/16*2
			for other := range uint8(16) {
				c[cells[0]][way][other], c[cells[1]][way+1][other] = e[other<<4|rank]-e[other<<4], e[rank<<4|other]-e[other]
			}
		}
	}
	return c
}
