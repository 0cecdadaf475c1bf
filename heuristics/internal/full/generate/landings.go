package main

import (
	"unsafe"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/heurtune/heurtune/heuristics/internal/full/layout"
	"github.com/heurtune/heurtune/heuristics/internal/lookahead"
)

// landings values a move of Threes by the mean over where the new tile lands.
//
// The tile always lands in the last register, and changes only the terms that
// touch its cell. So with n places to land, the sum of the n evaluations is
// n times that of the board without the tile, plus the change in those terms,
// which one pass finds for all places at once.
type landings struct {
	*kernel
	after   boards
	heights [4]heights
	// places has the lines where the tile may land, and count their number as a float.
	places, count vector
	banned        vector
	// base is the sum of the evaluations, but for the terms that touch the tile.
	base vector
	// cornered has the boards that the tile fills, and in which nothing else can merge.
	cornered vector
}

func (k *kernel) judgeLandings(before, after boards) {
	l := landings{kernel: k, after: after}
	l.prepare(unchanged(before, after))
	rank := spill(k.queryBytes(unsafe.Offsetof(lookahead.Query{}.First)))
	left, verdicts := k.mostTiles(), asm.GP64()
	asm.MOVQ(k.verdicts, verdicts)

	asm.Label("tile")
	tile := load(rank)
	asm.VMOVDQU(addBytes(tile, bytesOf(1)), rank)
	values := l.mean(tile)
	k.storeValues(values, operand.Mem{Base: verdicts})
	asm.CMPQ(verdicts, k.verdicts)
	asm.JNE(operand.LabelRef("next"))
	k.storeBest(values, l.after)
	asm.Label("next")
	asm.ADDQ(operand.U8(unsafe.Sizeof(lookahead.Values{})), verdicts)
	asm.DECL(left)
	asm.JG(operand.LabelRef("tile"))
}

// queryBytes fills each half with one byte of its query.
func (k *kernel) queryBytes(offset uintptr) vector {
	return lookUp(operand.Mem{Base: k.queries}, bytesOf(int(offset)))
}

// mostTiles returns the greater Count of the two queries.
func (k *kernel) mostTiles() reg.Register {
	count := operand.Mem{Base: k.queries, Disp: int(unsafe.Offsetof(lookahead.Query{}.Count))}
	first, second := asm.GP32(), asm.GP32()
	asm.MOVBLZX(count, first)
	asm.MOVBLZX(count.Offset(querySize), second)
	asm.CMPL(first, second)
	asm.CMOVLLT(second, first)
	return first
}

// prepare does all that does not depend on the tile.
func (l *landings) prepare(unchanged vector) {
	l.banned = spill(illegal(unchanged))
	places := isZero(l.after[3])
	if l.oneStep {
		places = andNot(unchanged, places)
	}
	count := sumBytes(and(places, bytesOf(1)))
	l.places, l.count, count = spill(places), spill(toFloats(count)), spill(count)

	e := evaluation{kernel: l.kernel}
	l.heights = e.addLines(l.after, func(h heights) heights { return heights{spill(h[0]), spill(h[1])} })
	empty := subtractInts(countEmpty(l.after), intsOf(1))
	e.addRoom(empty)
	l.cornered = spill(equalInts(or(empty, e.mergeable), bytesOf(0)))
	whole := spill(multiplyInts(addInts(e.total(), l.corner(l.after)), count))
	l.base = spill(subtractInts(whole, l.touching(l.after[3]).total()))
}

func (l *landings) mean(tile vector) vector {
	e := l.touching(or(l.after[3], and(tile, l.places)))
	dead := and(equalInts(e.mergeable, bytesOf(0)), l.cornered)
	sum := subtractInts(addInts(e.total(), l.base), and(dead, shuffleInts(l.weight(layout.Dead), 0)))
	return ban(l.banned, binary(asm.VDIVPS)(toFloats(sum), l.count))
}

// touching adds up the terms that touch the last register, with each of its
// cells in turn replaced by the one in tiles.
func (l *landings) touching(tiles vector) *evaluation {
	asm.Comment("The terms that touch the trailing edge.")
	e, own, old := &evaluation{kernel: l.kernel}, l.kernel.heights(tiles), l.heights
	e.addHeights(own, layout.Cell, 3)
	e.addHeights(own.greater(old[2]), layout.Along, 2)
	e.addHeights(own.greater(old[0]), layout.Along, 3)
	e.addHeights(own.greater(old[3].nextLine()), layout.Across, 3)
	e.addHeights(own.nextLine().greater(old[3]), layout.Across, 3)
	e.products = [2]vector{spill(e.products[0]), spill(e.products[1])}

	e.addTerms(layout.Tile, tiles)
	edge := l.after[3]
	e.addPairs(tiles, l.after[2], nextLine(edge), previousLine(edge))
	var t traps
	t.add(l.after[1], l.after[2], tiles)
	t.add(previousLine(edge), tiles, nextLine(edge))
	t.add(previousLine(tiles), edge, nextLine(edge))
	t.add(previousLine(edge), edge, nextLine(tiles))
	e.addTraps(t)
	return e
}
