package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/heurtune/heurtune/engine/board"
	"github.com/heurtune/heurtune/engine/threes"
	"github.com/heurtune/heurtune/heuristics/internal/lookahead"
)

// This file restates each game's Advance in two parts: drawing the new tile,
// which needs no board, and placing it.

// drawn returns where a game's notes have the new tile's rank, and the random bits that pick its cell.
func (m gameMemory) drawn() (rank, random operand.Mem) {
	return m.note(tileNote), m.note(tileNote).Offset(8)
}

// chosen returns where they have the best move, and the board after its slide.
func (m gameMemory) chosen() (move, after operand.Mem) { return m.note(0), m.note(0).Offset(8) }

// put writes the board with the new tile, and returns it.
func (m gameMemory) put(cell reg.Register) reg.Register {
	rank, _ := m.drawn()
	_, after := m.chosen()
	asm.IMULQ(rank, cell)
	asm.ORQ(after, cell)
	asm.MOVQ(cell, m.field("Board"))
	return cell
}

func (s splitMix) draw2048(m gameMemory) {
	rankAt, randomAt := m.drawn()
	low, high := s.next(m.field("Chance"))
	rank := number(1)
	asm.CMPQ(low, m.field("FourBelow"))
	asm.ADCQ(operand.U8(0), rank)
	asm.MOVQ(rank, rankAt)
	asm.MOVQ(high, randomAt)
	asm.INCQ(m.field("Moves"))
}

func place2048(m gameMemory, allCells reg.Register) {
	_, random := m.drawn()
	_, after := m.chosen()
	empty := copyOf(after)
	foldIn(asm.ORQ, empty, 2)
	foldIn(asm.ORQ, empty, 1)
	asm.ANDNQ(allCells, empty, empty)
	m.put(pick(empty, random))
}

// drawThrees also notes the random bits for the next hint.
func (s splitMix) drawThrees(m gameMemory) {
	rankAt, randomAt := m.drawn()
	low, high := s.next(m.field("chance"))
	rank := below(low, byteAt(m.field("Hint", "Count")))
	asm.ADDQ(byteAt(m.field("Hint", "First")), rank)
	asm.MOVQ(rank, rankAt)
	asm.MOVQ(high, randomAt)
	low, high = s.next(m.field("chance"))
	asm.MOVQ(low, m.note(hintNote))
	asm.MOVQ(high, m.note(hintNote).Offset(8))
}

// placeThrees picks among the trailing cells of the lines that moved.
func placeThrees(m gameMemory, allCells reg.Register) {
	_, random := m.drawn()
	moveAt, _ := m.chosen()
	move, unchanged, lines := byteAt(moveAt), asm.GP64(), number(0x01010101)
	asm.MOVL(m.note(unchangedNote).Idx(move, 4), unchanged.As32())
	asm.PEXTQ(lines, unchanged, lines)
	asm.NOTL(lines.As32())
	asm.PDEPQ(quadWord("edges", move, func(move int) uint64 { return uint64(board.Direction(move).TrailingEdge()) }), lines, lines)
	b := m.put(pick(lines, random))

	asm.Comment("Raise the largest rank if a cell now holds the next one.")
	largest, difference := copyOf(m.field("largest")), asm.GP64()
	asm.LEAQ(operand.Mem{Base: largest, Disp: 1}, difference)
	asm.IMULQ(allCells, difference)
	asm.XORQ(b, difference)
	foldIn(asm.ORQ, difference, 2)
	foldIn(asm.ORQ, difference, 1)
	asm.ANDQ(allCells, difference)
	asm.CMPQ(difference, allCells)
	asm.ADCQ(operand.U8(0), largest)
	asm.MOVQ(largest, m.field("largest"))
	drawHint(m, largest)
}

// drawHint draws the next hint as a threes.Game does under the Official rules.
// The constants are those of its supply, and a test holds the two together.
func drawHint(m gameMemory, largest reg.GPVirtual) {
	const bonusInterval, firstBonus, bonusDistance = 21, 4, 3
	which, kind := m.note(hintNote), m.note(hintNote).Offset(8)
	card, done := label("card"), label("dealt")
	below(kind, number(bonusInterval))
	asm.JNZ(card)
	ranks := largest
	asm.SUBQ(operand.U8(firstBonus+bonusDistance-1), ranks)
	asm.JLE(card)
	width := number(lookahead.WidestHint)
	asm.CMPQ(ranks, width)
	asm.CMOVQLT(ranks, width)
	asm.SUBQ(width, ranks)
	asm.INCQ(ranks)
	first := below(which, ranks)
	asm.ADDQ(operand.U8(firstBonus), first)
	asm.MOVB(first.As8(), m.field("Hint", "First"))
	asm.MOVB(width.As8(), m.field("Hint", "Count"))
	asm.JMP(done)

	asm.Label(string(card))
	asm.MOVB(takeCard(m.field("Supply", "Deck"), which).As8(), m.field("Hint", "First"))
	asm.MOVB(operand.U8(1), m.field("Hint", "Count"))
	asm.Label(string(done))
}

// takeCard treats the deck as four bytes. Under threes.Official the last is 0.
func takeCard(deckAt, random operand.Mem) reg.GPVirtual {
	const everyKind = 0x010101
	deck, sums, total := asm.GP64(), asm.GP64(), asm.GP64()
	asm.MOVL(deckAt, deck.As32())
	fresh := number(threes.CardsOfAKind * everyKind)
	asm.TESTQ(deck, deck)
	asm.CMOVQEQ(fresh, deck)
	asm.IMUL3Q(operand.U32(everyKind), deck, sums)
	asm.RORXQ(operand.U8(16), sums, total)
	asm.MOVBQZX(total.As8(), total)
	card, rank := below(random, total), number(3)
	for range 2 {
		asm.CMPB(card.As8(), sums.As8())
		asm.SBBQ(operand.U8(0), rank)
		asm.SHRQ(operand.U8(8), sums)
	}
	asm.SUBQ(quadWord("cards", rank, func(rank int) uint64 { return 1 << (8 * rank) >> 8 }), deck)
	asm.MOVL(deck.As32(), deckAt)
	return rank
}
