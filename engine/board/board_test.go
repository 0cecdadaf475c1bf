package board

import (
	"testing"

	"pgregory.net/rapid"
)

func TestBitTricksMatchPlainLoops(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var b Board
		var empty Cells
		ranks, largest := rapid.SliceOfN(rapid.IntRange(0, MaxRank), 16, 16).Draw(t, "ranks"), 0
		for cell, rank := range ranks {
			if b, largest = b.With(Cell(cell), rank), max(largest, rank); rank == 0 {
				empty |= Cell(cell)
			}
		}
		if b.Empty() != empty || b.Largest() != largest || b.LargestCorner() != max(ranks[0], ranks[3], ranks[12], ranks[15]) {
			t.Errorf("%016x: empty %016x, largest %d, in a corner %d", b, b.Empty(), b.Largest(), b.LargestCorner())
		}
		for cell, rank := range ranks {
			if b.Transpose().Rank(cell%4*4+cell/4) != rank || b.Exceeds(cell) != (largest > cell) {
				t.Errorf("%016x is wrong at %d", b, cell)
			}
		}
	})
}

func TestPickGivesEachCellAnEqualShare(t *testing.T) {
	for set := 1; set < 1<<16; set++ {
		var cells Cells
		for cell := range 16 {
			cells |= Cell(cell) * Cells(set>>cell&1)
		}
		count := uint64(cells.Count())
		for i, rest := uint64(0), cells; rest != 0; i, rest = i+1, rest.Rest() {
			first, last := (i<<32+count-1)/count, ((i+1)<<32-1)/count
			if cells.Pick(uint32(first)) != rest.First() || cells.Pick(uint32(last)) != rest.First() {
				t.Fatalf("%016x: share %d picks another cell", cells, i)
			}
		}
	}
}
