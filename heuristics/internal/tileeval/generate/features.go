package main

import (
	"math/bits"

	asm "github.com/mmcloughlin/avo/build"

	"github.com/heurtune/heurtune/engine/board"
	"github.com/heurtune/heurtune/heuristics/internal/tileeval/layout"
)

// evaluation adds up features of the four boards in each half.
type evaluation struct {
	*kernel
	// products has sums of heights times factors, two int32s for each board: in
	// its first vector for up and down, in its second for left and right.
	products [2]vector
	// low and high have the sums of the terms' low and high bytes, two words for each board.
	low, high vector
	// counted has further terms, negated, an int32 for each board.
	counted vector
	// mergeable counts the pairs that can merge, spread over the board's bytes.
	mergeable vector
}

// heights is a register's cells as words, in two vectors.
type heights [2]vector

func (k *kernel) heights(cells vector) heights {
	return words(lookUp(k.weight(layout.Height), cells), lookUp(k.weight(layout.Height+1), cells))
}

func words(low, high vector) heights {
	return heights{binary(asm.VPUNPCKLBW)(low, high), binary(asm.VPUNPCKHBW)(low, high)}
}

func (h heights) greater(other heights) heights {
	return heights{maxWords(h[0], other[0]), maxWords(h[1], other[1])}
}

func (h heights) kept(keep func(vector) vector) heights { return heights{keep(h[0]), keep(h[1])} }

func (h heights) spilled() heights { return h.kept(spill) }

// nextLine brings each line the heights of the next, going round.
func (h heights) nextLine() heights {
	rotation := table("rotation", func(i int) int { return i&^7 | (i+2)&7 })
	return heights{lookUp(h[0], rotation), lookUp(h[1], rotation)}
}

// nextLine and previousLine bring each line its neighbour's cell, or an empty one.
func nextLine(cells vector) vector     { return shiftRight(cells, 8) }
func previousLine(cells vector) vector { return shiftLeft(cells, 8) }

// addHeights adds heights times a register's factors of one kind.
func (e *evaluation) addHeights(h heights, kind, register int) {
	e.addProducts(h, heights{e.weight(kind + 2*register), e.weight(kind + 2*register + 1)})
}

func (e *evaluation) addProducts(h, factors heights) {
	for i := range h {
		fold(&e.products[i], addInts, dotWords(h[i], factors[i]))
	}
}

// addGreater adds the greater heights of pairs times their factors. The pairs are
// of cells and neighbours, which for layout.Across are taken from the next line.
func (e *evaluation) addGreater(h heights, kind, register int, cells, neighbours vector) {
	if !e.detailed {
		e.addHeights(h, kind, register)
		return
	}
	if kind == layout.Across {
		neighbours = nextLine(neighbours)
	}
	e.addProducts(h, e.relatedFactors(kind, register, cells, neighbours))
}

// addTerms adds a table's entries at the indexes, and nothing for a negative one.
func (e *evaluation) addTerms(terms int, indexes ...vector) {
	e.addTermsTimes(load(bytesOf(1)), terms, indexes...)
}

// addTermsTimes adds each entry as often as its byte in times says.
func (e *evaluation) addTermsTimes(times vector, terms int, indexes ...vector) {
	planes := [2]vector{load(e.weight(terms)), load(e.weight(terms + 1))}
	for _, index := range indexes {
		e.addLookUps(times, planes, index)
	}
}

// addLookUps takes a table as its low and its high bytes.
func (e *evaluation) addLookUps(times vector, planes [2]vector, index vector) {
	fold(&e.low, addWords, dotBytes(lookUp(planes[0], index), times))
	fold(&e.high, addWords, dotBytes(times, lookUp(planes[1], index)))
}

// addCounted adds a term, which fills every word, as often as the negated counts in words say.
func (e *evaluation) addCounted(counts, term vector) {
	fold(&e.counted, addInts, dotWords(counts, term))
}

// addOwnTerms adds each entry of a table as often as the byte in the same place of times says.
func (e *evaluation) addOwnTerms(times vector, terms int) {
	fold(&e.low, addWords, dotBytes(e.weight(terms), times))
	fold(&e.high, addWords, dotBytes(times, e.weight(terms+1)))
}

// addPairs adds the terms of tiles beside each of their neighbours.
func (e *evaluation) addPairs(tiles vector, neighbours ...vector) {
	fold(&e.mergeable, addBytes, e.addPairTerms(layout.Merge, layout.Gap, tiles, neighbours))
}

// addPairTerms returns how many neighbours each tile can merge with.
func (e *evaluation) addPairTerms(merge, gap int, tiles vector, neighbours []vector) vector {
	partner, merges := e.partner(tiles), bytesOf(0)
	for _, neighbour := range neighbours {
		merges = subtractBytes(merges, equalBytes(partner, neighbour))
	}
	e.addTermsTimes(merges, merge, tiles)
	if e.threes || e.detailed {
		e.addTerms(gap, e.gaps(tiles, neighbours)...)
	}
	return merges
}

// gaps returns the indexes in the table of gaps, which are negative if a cell is empty.
func (k *kernel) gaps(tiles vector, neighbours []vector) (indexes []vector) {
	upper := table("upper", func(rank int) int {
		if rank < 3 {
			return layout.BothLow + 2
		}
		return rank
	})
	lower := table("lower", func(rank int) int {
		if rank == 0 {
			return 64
		}
		if k.threes {
			return max(rank, 2)
		}
		return rank
	})
	if lower = load(lower); k.threes {
		upper = load(upper)
	}
	for _, neighbour := range neighbours {
		larger := maxBytes(tiles, neighbour)
		if k.threes {
			larger = lookUp(upper, larger)
		}
		indexes = append(indexes, subtractBytes(larger, lookUp(lower, minBytes(tiles, neighbour))))
	}
	return indexes
}

// countTraps counts the trapped tiles in each line, negated.
func countTraps(b boards) (count vector) {
	for r, cells := range b {
		own := bar(cells)
		fold(&count, addBytes, greaterBytes(minBytes(previousLine(cells), nextLine(cells)), own))
		if r == 1 || r == 2 {
			count = addBytes(count, greaterBytes(minBytes(b[r-1], b[r+1]), own))
		}
	}
	return count
}

// bar returns, for each cell, the highest rank that cannot trap it.
func bar(cells vector) vector {
	return lookUp(table("bar", func(rank int) int {
		if rank == 0 {
			return board.MaxRank
		}
		return max(rank, 2)
	}), cells)
}

// addLines adds all features of the eight lines, and returns the heights.
func (e *evaluation) addLines(b boards, keep func(heights) heights) (h [4]heights) {
	asm.Comment("Heights.")
	for r := range b {
		own := e.heights(b[r])
		e.addHeights(own, layout.Cell, r)
		e.addGreater(own.greater(own.nextLine()), layout.Across, r, b[r], b[r])
		if r > 0 {
			e.addGreater(own.greater(h[r-1]), layout.Along, r-1, b[r-1], b[r])
		}
		if r == 3 {
			e.addHeights(own.greater(h[0]), layout.Along, r)
		}
		h[r] = keep(own)
	}
	asm.Comment("Tiles and pairs.")
	e.addTerms(layout.Tile, b[:]...)
	for r := range 3 {
		e.addPairs(b[r], nextLine(b[r]), b[r+1])
	}
	e.addPairs(b[3], nextLine(b[3]))
	if e.threes {
		e.addCounted(dotBytes(bytesOf(1), countTraps(b)), e.weight(layout.Trap))
	}
	if e.detailed {
		e.addDetails(b)
	}
	return h
}

// emptyByLine returns each line's number of empty cells, negated.
func emptyByLine(b boards) (negated vector) {
	for _, cells := range b {
		fold(&negated, addBytes, isZero(cells))
	}
	return negated
}

// countEmpty returns each board's number of empty cells.
func countEmpty(b boards) vector { return dotWords(dotBytes(bytesOf(1), emptyByLine(b)), bytesOf(-1)) }

// addRoom adds the term of a number of empty cells.
func (e *evaluation) addRoom(empty vector) { e.addTerms(layout.Room, or(empty, intsOf(-1<<8))) }

// corner returns the weight for the boards whose largest tile is in a corner.
func (k *kernel) corner(b boards) vector {
	asm.Comment("The largest tile, and the largest in a corner, in each board's first byte.")
	outer := maxBytes(b[0], b[3])
	largest := maxBytes(outer, maxBytes(b[1], b[2]))
	largest = maxBytes(largest, shiftRight(largest, 16))
	largest = maxBytes(largest, shiftRight(largest, 8))
	if k.threes {
		largest = maxBytes(largest, bytesOf(layout.LowestThreesCorner))
	}
	same := equalBytes(largest, maxBytes(outer, shiftRight(outer, 24)))
	return and(everyByte(same), k.weight(layout.Corner))
}

// total returns the sum so far, an int32 for each board.
func (e *evaluation) total() vector {
	total := fixed(asm.VPHADDD)(e.products[0], e.products[1])
	var terms vector
	if e.low != nil {
		terms = addInts(sumWords(e.low), dotWords(e.high, intsOf(256<<16|256)))
	} else {
		terms = bytesOf(0)
	}
	if e.counted != nil {
		terms = subtractInts(terms, e.counted)
	}
	return addInts(total, shiftLeft(terms, uint8(bits.TrailingZeros(layout.TermUnit))))
}
