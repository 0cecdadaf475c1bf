// Package board is the 4x4 board of 2048 and Threes, packed into 64 bits.
package board

import "math/bits"

// MaxRank is the largest rank that a cell can hold.
const MaxRank = 15

// Board holds a rank for each cell, 0 for an empty one. Cell 4*row+column is
// the nibble at that place, counted from the low end. Each game says which
// tile a rank stands for.
type Board uint64

// Rank returns what a cell holds.
func (b Board) Rank(cell int) int { return int(b >> (4 * cell & 63) & 15) }

// Row returns a row's four nibbles, the leftmost lowest.
func (b Board) Row(row int) uint16 { return uint16(b >> (16 * row & 63)) }

// With returns the board with a tile of this rank on each of the empty cells.
func (b Board) With(cells Cells, rank int) Board { return b | Board(cells)*Board(rank) }

// Transpose swaps rows and columns.
func (b Board) Transpose() Board {
	swap := (b ^ b>>12) & 0x0000f0f00000f0f0
	b ^= swap | swap<<12
	swap = (b ^ b>>24) & 0x00000000ff00ff00
	return b ^ (swap | swap<<24)
}

// Empty returns the cells without a tile.
func (b Board) Empty() Cells {
	b |= b >> 2
	return Cells(^(b | b>>1)) & allCells
}

// Tiles returns the cells with a tile.
func (b Board) Tiles() Cells { return b.Empty() ^ allCells }

// Exceeds reports whether some tile has a higher rank than this.
func (b Board) Exceeds(rank int) bool {
	const bytes, nibbles = 0x0101010101010101, 0x0f0f0f0f0f0f0f0f
	room := Board(MaxRank-rank) * bytes
	return ((b&nibbles+room)|(b>>4&nibbles+room))&(bytes<<4) != 0
}

// Largest returns the highest rank.
func (b Board) Largest() int {
	rank := 0
	for step := 8; step > 0; step /= 2 {
		if b.Exceeds(rank + step - 1) {
			rank += step
		}
	}
	return rank
}

// LargestCorner returns the highest rank in a corner.
func (b Board) LargestCorner() int { return int(max(b&15, b>>12&15, b>>48&15, b>>60)) }

// Cells is a set of cells: the lowest bit of each one's nibble.
type Cells uint64

const allCells Cells = 0x1111111111111111

// Cell returns the set of one cell.
func Cell(cell int) Cells { return 1 << (4 * cell & 63) }

// Count returns the number of cells.
func (c Cells) Count() int { return bits.OnesCount64(uint64(c)) }

// First returns the set of the lowest cell.
func (c Cells) First() Cells { return c & -c }

// Rest returns the set without its lowest cell.
func (c Cells) Rest() Cells { return c & (c - 1) }

// Pick returns the set of one cell, chosen uniformly by 32 random bits.
func (c Cells) Pick(random uint32) Cells {
	below := (c << 4) * allCells // each nibble counts the cells before it
	count := below>>60 + c>>60
	chosen := Cells(random) * count >> 32
	return Board(below^chosen*allCells).Empty() & c
}
