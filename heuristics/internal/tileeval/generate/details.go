package main

import (
	asm "github.com/mmcloughlin/avo/build"

	"github.com/heurtune/heurtune/engine/board"
	"github.com/heurtune/heurtune/heuristics/internal/tileeval/layout"
)

// This file has the features of tileeval.Details.

// relatedFactors picks each pair's factor by how the neighbour is related to the cell.
func (k *kernel) relatedFactors(kind, register int, cells, neighbours vector) heights {
	above := table("above", func(rank int) int {
		switch {
		case rank == 0:
			return -1
		case k.threes:
			return max(rank+1, 3)
		}
		return rank + 1
	})
	first := layout.Related + 2*layout.Relations*((kind-layout.Along)/2+register)
	low, high := k.weight(first), k.weight(first+1)
	pick := func(relation int, where vector) {
		low, high = choose(where, k.weight(first+2*relation), low), choose(where, k.weight(first+2*relation+1), high)
	}
	pick(layout.Above, equalBytes(lookUp(above, cells), neighbours))
	pick(layout.Below, equalBytes(lookUp(above, neighbours), cells))
	pick(layout.Merging, equalBytes(k.partner(cells), neighbours))
	return words(low, high)
}

// addDetails adds the terms of a whole board.
func (e *evaluation) addDetails(b boards) {
	asm.Comment("Empty cells, and what lies beside them.")
	var empty boards
	for r := range b {
		empty[r] = ones(isZero(b[r]))
	}
	for r := range b {
		e.addOwnTerms(empty[r], layout.Empty+2*r)
		around := addBytes(nextLine(empty[r]), previousLine(empty[r]))
		for _, other := range []int{r - 1, r + 1} {
			if other >= 0 && other < len(b) {
				around = addBytes(around, empty[other])
			}
		}
		e.addTermsTimes(around, layout.BesideEmpty, b[r])
	}
	for r := 0; r < 3 && e.threes; r++ {
		e.addDiagonals(b[r], b[r+1])
	}
}

// addTouchingDetails adds the terms that touch the last register, as [landings.touching] does.
func (e *evaluation) addTouchingDetails(b boards, tiles vector, neighbours [3]vector) {
	empty, edge := ones(isZero(tiles)), ones(isZero(b[3]))
	e.addOwnTerms(empty, layout.Empty+2*3)
	e.addTermsTimes(addBytes(ones(isZero(b[2])), addBytes(nextLine(edge), previousLine(edge))), layout.BesideEmpty, tiles)
	e.addTermsTimes(empty, layout.BesideEmpty, neighbours[0])
	e.addTermsTimes(addBytes(nextLine(empty), previousLine(empty)), layout.BesideEmpty, b[3])
}

// ones turns a mask into a 1 in each of its bytes.
func ones(mask vector) vector { return and(mask, bytesOf(1)) }

// addDiagonals adds the terms of the pairs that tiles form with an adjacent register's other lines.
func (e *evaluation) addDiagonals(tiles, adjacent vector) {
	e.addPairTerms(layout.DiagonalMerge, layout.DiagonalGap, tiles, []vector{nextLine(adjacent), previousLine(adjacent)})
}

// freedomIndex takes bytes that count empty cells and pairs that can merge.
func freedomIndex(empty, merges vector) vector {
	return addBytes(shiftLeft(minBytes(empty, bytesOf(3)), 2), minBytes(merges, bytesOf(3)))
}

// addHint adds the new tile's term once for each place where it may land.
func (e *evaluation) addHint(tile, places vector) {
	row := lookUp(table("hint_row", func(rank int) int { return int(board.None) * layout.HintKind(rank) }), tile)
	e.addTermsTimes(places, layout.Hint, addBytes(row, table("move", func(i int) int { return i / 4 })))
}

// forced returns the penalty of a board whose lines the new tile can leave all full or empty.
// After a slide, a line's empty cells are in its last registers.
func (e *evaluation) forced(b boards, empty vector) vector {
	asm.Comment("Is one line or one register short of a single tile, and all others full or empty?")
	byLine := subtractBytes(bytesOf(0), emptyByLine(b))
	unless := func(flags vector, penalty int) vector { return and(equalInts(flags, bytesOf(0)), e.weight(penalty)) }
	wholeRegisters := everyByte(shiftRight(empty, 2))
	penalty := or(unless(and(byLine, bytesOf(2)), layout.Forced), unless(greaterBytes(wholeRegisters, byLine), layout.Forced+1))
	otherCount := lookUp(table("other_count", func(count int) int {
		if count%4 == 1 && count > 1 {
			return 0
		}
		return 1
	}), or(empty, intsOf(-1<<8)))
	return and(penalty, equalInts(or(otherCount, e.mergeable), bytesOf(0)))
}
