package main

import (
	"math"
	"unsafe"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/heurtune/heurtune/engine/board"
	"github.com/heurtune/heurtune/heuristics/internal/lookahead"
	"github.com/heurtune/heurtune/heuristics/internal/tileeval/layout"
)

// landings values a move of Threes by the mean over where the new tile lands.
//
// The tile always lands in the last register, and changes only the terms that
// touch its cell. So with n places to land, the sum of the n evaluations is
// n times that of the board without the tile, plus the change in those terms,
// which one pass finds for all places at once.
type landings struct {
	*kernel
	after boards
	kept  int // notes
	// places has a 1 for each line where the tile may land. counts has their
	// number, negated, in two words, and divisor has it as a float.
	places, counts, divisor vector
	// cellFactors are 0 outside the places. The four rivals are the heights that
	// a place's own is compared with. Outside the places they are too great for
	// any tile to matter.
	cellFactors                       heights
	inner, wall, nextRival, lastRival heights
	// neighbours has the cells beside those of the last register, and flanks the
	// smaller of the two on the edge. A tile above floors traps that neighbour.
	neighbours, floors [3]vector
	flanks             vector
	// base is the sum of the evaluations, but for the terms that touch the tile.
	base vector
	// peril is the penalty of the boards that the tile fills, and in which nothing else can merge.
	peril vector
	// Each byte of these counts the cells left empty, and the merges without the tile.
	empty, merges vector
}

// arrival is what depends on the new tile alone.
type arrival struct {
	rank, partner, bar vector // in every byte
	height, term       vector // in every word
	merge              vector // likewise
	// gaps is the table of the gap's term by the neighbour's rank.
	gaps [2]vector
}

// emptyArrival has as much as an empty cell needs.
func (k *kernel) emptyArrival(rank vector) arrival {
	return arrival{rank: rank, height: k.everyWord(layout.Height, rank), term: k.everyWord(layout.Tile, rank)}
}

func (k *kernel) arrival(rank vector) arrival {
	a := k.emptyArrival(rank)
	a.partner, a.bar, a.merge = k.partner(rank), spill(bar(rank)), spill(k.everyWord(layout.Merge, rank))
	gaps := k.gaps(rank, []vector{table("ranks", func(rank int) int { return rank })})[0]
	a.gaps = [2]vector{lookUp(k.weight(layout.Gap), gaps), lookUp(k.weight(layout.Gap+1), gaps)}
	if k.detailed { // the details need the registers
		a.partner, a.term, a.gaps = spill(a.partner), spill(a.term), [2]vector{spill(a.gaps[0]), spill(a.gaps[1])}
	}
	return a
}

// everyWord returns a table's entry for an index that fills each half.
func (k *kernel) everyWord(terms int, index vector) vector {
	return binary(asm.VPUNPCKLBW)(lookUp(k.weight(terms), index), lookUp(k.weight(terms+1), index))
}

// keep moves to the pair's notes what each tile needs again.
func (l *landings) keep(v vector) vector {
	if firstKeptNote+l.kept == threesNotes {
		panic("too few notes")
	}
	at := l.note(firstKeptNote + l.kept)
	l.kept++
	asm.VMOVDQU(v, at)
	return at
}

// survey does all that does not depend on the tile.
func (k *kernel) survey() *landings {
	l := &landings{kernel: k, after: k.after()}
	e, keep := evaluation{kernel: k}, l.keep
	h := e.addLines(l.after, heights.spilled)
	empty := subtractInts(countEmpty(l.after), intsOf(1))
	e.addRoom(empty)
	if k.detailed {
		l.empty, l.merges = keep(everyByte(empty)), keep(everyByte(sumBytes(e.mergeable)))
	}
	whole := addInts(e.total(), k.corner(l.after))

	banned := illegal(k.note(unchangedNote))
	l.peril = keep(and(equalInts(or(or(empty, banned), e.mergeable), bytesOf(0)), shuffleInts(k.weight(layout.Dead), 0)))
	barred := banned
	if k.oneStep {
		barred = k.note(unchangedNote)
	}
	places := andNot(barred, isZero(l.after[3]))
	counts := dotBytes(bytesOf(1), places)
	count := dotWords(counts, bytesOf(-1))
	l.places, l.counts, l.divisor = keep(ones(places)), keep(counts), keep(toFloats(count))
	// An illegal move has no places, so its mean is -1/0, which is minus infinity.
	whole = spill(addInts(multiplyInts(whole, count), banned))

	l.surveyHeights(words(places, places), h)
	l.surveyTiles()
	l.base = keep(subtractInts(whole, l.touching(k.emptyArrival(bytesOf(0))).total()))
	return l
}

func (l *landings) surveyHeights(places heights, h [4]heights) {
	var floor heights
	for i := range floor {
		l.cellFactors[i] = l.keep(and(places[i], l.weight(layout.Cell+2*3+i)))
		floor[i] = xor(places[i], intsOf(math.MaxInt16<<16|math.MaxInt16))
	}
	rival := func(floor, other heights) heights { return floor.greater(other).kept(l.keep) }
	l.inner, l.wall = rival(floor, h[2]), rival(floor, h[0])
	l.nextRival, l.lastRival = rival(floor, h[3].nextLine()), rival(floor.nextLine(), h[3])
}

func (l *landings) surveyTiles() {
	edge := l.after[3]
	next, previous := nextLine(edge), previousLine(edge)
	l.neighbours = [3]vector{l.note(2), l.keep(next), l.keep(previous)}
	l.flanks = l.keep(minBytes(next, previous))
	for i, beyond := range []vector{l.after[1], nextLine(next), previousLine(previous)} {
		own := bar(l.neighbours[i])
		l.floors[i] = l.keep(choose(greaterBytes(beyond, own), own, bytesOf(board.MaxRank)))
	}
}

// touching adds up the terms of the places that an empty cell has too.
func (l *landings) touching(a arrival) *evaluation {
	asm.Comment("The terms that touch the trailing edge.")
	e, own := &evaluation{kernel: l.kernel}, heights{a.height, a.height}
	var tiles vector
	if l.detailed {
		tiles = fixed(asm.VPSIGNB)(a.rank, l.places)
	}
	e.addProducts(own, l.cellFactors)
	e.addGreater(own.greater(l.inner), layout.Along, 2, l.note(2), tiles)
	e.addHeights(own.greater(l.wall), layout.Along, 3)
	e.addGreater(own.greater(l.nextRival), layout.Across, 3, tiles, l.after[3])
	e.addGreater(own.greater(l.lastRival), layout.Across, 3, l.after[3], tiles)
	e.addCounted(l.counts, a.term)
	if l.detailed {
		e.addTouchingDetails(l.after, tiles, l.neighbours)
	}
	return e
}

// mean returns each move's value with a new tile.
func (l *landings) mean(a arrival) vector {
	e, places := l.touching(a), load(l.places)
	var merges, traps vector
	for i, neighbour := range l.neighbours {
		neighbour = load(neighbour)
		e.addLookUps(places, a.gaps, neighbour)
		fold(&merges, addBytes, equalBytes(neighbour, a.partner))
		fold(&traps, addBytes, greaterBytes(a.rank, l.floors[i]))
	}
	e.addCounted(dotBytes(places, addBytes(traps, greaterBytes(l.flanks, a.bar))), l.weight(layout.Trap))
	mergeCounts := dotBytes(places, merges)
	e.addCounted(mergeCounts, a.merge)
	if l.detailed {
		e.addHint(a.rank, places)
		e.addTermsTimes(places, layout.Freedom, freedomIndex(l.empty, subtractBytes(l.merges, merges)))
		e.addDiagonals(fixed(asm.VPSIGNB)(a.rank, places), l.after[2])
	}
	sum := subtractInts(addInts(e.total(), l.base), and(equalInts(mergeCounts, bytesOf(0)), l.peril))
	return binary(asm.VDIVPS)(toFloats(sum), l.divisor)
}

// valueTiles goes through a pair's tiles from the last to the first. Each tile's
// offset is the size of lookahead.Values, or of a note, more than the one before.
func (l *landings) valueTiles(queries reg.Register, size int, store func(values vector, offset reg.Register)) {
	var q lookahead.Query
	counts := operand.Mem{Base: queries, Disp: int(unsafe.Offsetof(q.Count))}
	count, other := byteAt(counts), byteAt(counts.Offset(size))
	asm.CMPQ(count, other)
	asm.CMOVQLT(other, count)
	rank := addBytes(lookUp(loadQueries(queries, size), bytesOf(int(unsafe.Offsetof(q.First)))), broadcast(count))
	offset := copyOf(count)
	asm.SHLQ(operand.U8(5), offset)

	asm.Label("tile")
	asm.VPSUBB(bytesOf(1), rank, rank)
	asm.SUBQ(operand.U8(32), offset)
	store(l.mean(l.arrival(rank)), offset)
	asm.JG(operand.LabelRef("tile")) // vector instructions leave the flags alone
}
