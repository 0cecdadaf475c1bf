// Package layout is the memory that the vector kernels read, shared between
// the code that fills it and the generator that writes the kernels.
//
// A kernel judges two positions at once, one in each 128-bit half, and each
// half has its own weights. The four boards that a position's moves lead to are
// held in four registers: register k has the cells that lie k steps from the
// wall, and in it byte 4*move+line is that line's cell. So one slide towards
// register 0 makes all four moves.
package layout

import "github.com/heurtune/heurtune/heuristics/internal/lookahead"

// The vectors of a set of weights. A table takes two: the low bytes of its 16
// entries, then the high bytes.
const (
	Height = 2 * iota
	Tile
	Merge
	Room
	Gap
	// Trap has its term eight times, as int16s.
	Trap
	// Corner has the weight four times, and Dead the four penalties, as int32s.
	Corner = Trap + 1
	Dead   = Corner + 1
)

// The factors of heights, as int16s. Each register's 16 bytes widen to two
// vectors, so each kind of factor takes eight.
const (
	// Cell multiplies a cell's own height.
	Cell = Dead + 1 + 8*iota
	// Along multiplies the greater height of a cell and the one in the next
	// register, going round from the last to the first.
	Along
	// Across multiplies the greater height of a cell and the one in the next
	// line, going round likewise.
	Across
	// Details is the first vector that only the detailed kernels read.
	Details
)

// The details. Most are tables again.
const (
	BesideEmpty = Details + 2*iota
	Freedom
	DiagonalMerge
	DiagonalGap
	Hint
	// Forced has each move's penalty as int32s: first that of the lines which
	// the move slides, then that of the registers.
	Forced
	// Empty has the term of each byte's cell, as a table for each register.
	Empty
	// Related stands in for Along and Across. For each of the two, each register
	// and each relation, it has the factors' low bytes and then their high bytes.
	Related = Empty + 2*4
	// Vectors is the number of vectors in all.
	Vectors = Related + 2*4*Relations*2
)

// Size returns how many vectors a kernel reads. Weights lie no further apart than
// that, or they would crowd into a few sets of the cache.
func Size(detailed bool) int {
	if detailed {
		return Vectors
	}
	return Details
}

// How a tile's neighbour is related to it: it is one level above or below, or
// the two can merge.
const (
	Unrelated = iota
	Above
	Below
	Merging
	Relations
)

// HintKind returns the row of the table Hint for a new tile: 1, 2, 3 or a bonus.
func HintKind(rank int) int { return min(rank, 4) - 1 }

const (
	// MostPairs is the most pairs of positions that one call can take.
	MostPairs = lookahead.MostQueries / 2
	// TermUnit is what 1 in a table of terms adds to the evaluation.
	TermUnit = 256
	// BothLow is the index in the table Gap of two tiles below 3.
	BothLow = 14
	// LowestThreesCorner is the least rank that counts as the largest tile in a
	// corner in Threes: one that no new tile can exceed.
	LowestThreesCorner = 4
)

// CellAt returns the board's cell that a byte of a register holds.
func CellAt(register, index int) int {
	move, line := index/4, index%4
	if move%2 == 1 { // down and right
		register = 3 - register
	}
	if move < 2 { // up and down
		return 4*register + line
	}
	return 4*line + register
}
