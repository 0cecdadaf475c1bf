package tileeval

import (
	"github.com/heurtune/heurtune/engine/board"
	"github.com/heurtune/heurtune/heuristics/internal/tileeval/layout"
)

// features states the evaluation, one board at a time. It is the sum of a part
// for each of the eight lines, and what only the whole board decides.
type features struct {
	*Evaluator
	Tables
	moves *board.Slider
	kinds *pairKinds
}

func newFeatures(e *Evaluator) features {
	return features{Evaluator: e, moves: e.slider(), kinds: e.pairKinds()}
}

func (f *features) Unit() float64 { return f.Tables.Unit }

func (f *features) Evaluate(b board.Board) float64 {
	empty := b.Empty().Count()
	total := TermUnit*f.Room[empty&15] - f.peril(b)
	if rank := b.LargestCorner(); f.countsAsCorner(rank) && !b.Exceeds(rank) {
		total += f.Corner[0]
	}
	for i := range 4 {
		total += f.line(i, b.Row(i)) + f.line(4+i, b.Transpose().Row(i))
	}
	if f.Detailed {
		total += TermUnit * f.Freedom[freedomIndex(empty, f.allMerges(b))]
	}
	if f.hasDiagonals() {
		for first, second := range diagonals {
			total += f.diagonal(b.Rank(first), b.Rank(second))
		}
	}
	return float64(float32(total))
}

func (f *features) countsAsCorner(rank int) bool {
	return !f.IsThrees || rank >= layout.LowestThreesCorner
}

// line returns the part of a row, with that of its cells, or of a column.
func (f *features) line(line int, packed uint16) int32 {
	first, step := lineCells(line)
	k0, k1, k2 := &f.kinds[packed&255], &f.kinds[packed>>4&255], &f.kinds[packed>>8]
	l0, l1, l2, l3 := k0.first&15, k1.first&15, k2.first&15, k2.second&15
	h0, h1, h2, h3 := f.Height[l0], f.Height[l1], f.Height[l2], f.Height[l3]
	p := pair(first, first+step)
	up0, up1, up2 := max(h1-h0, 0), max(h2-h1, 0), max(h3-h2, 0)
	down0, down1, down2 := up0+h0-h1, up1+h1-h2, up2+h2-h3
	total := -f.Rise[p]*up0 - f.Rise[p+step]*up1 - f.Rise[p+2*step]*up2 - f.Fall[p]*down0 - f.Fall[p+step]*down1 - f.Fall[p+2*step]*down2 -
		2*f.HalfMonotonicity[line]*min(up0+up1+up2, down0+down1+down2)
	terms := k0.terms(&f.Merge, &f.Gap) + k1.terms(&f.Merge, &f.Gap) + k2.terms(&f.Merge, &f.Gap) +
		f.Trap[0]*int32(k0.falls&k1.rises+k1.falls&k2.rises)
	if line < 4 {
		position := f.Position[first:][:4]
		total += position[0]*h0 + position[1]*h1 + position[2]*h2 + position[3]*h3
		terms += f.Tile[l0] + f.Tile[l1] + f.Tile[l2] + f.Tile[l3]
	}
	if f.Detailed {
		total += f.pairDetails(p, k0) + f.pairDetails(p+step, k1) + f.pairDetails(p+2*step, k2)
	}
	if f.Detailed && line < 4 {
		for i := range 4 {
			terms += onlyIf(packed>>(4*i)&15 == 0, f.Empty[first+i])
		}
	}
	return total + TermUnit*terms
}

func (f *features) pairDetails(p int, k *pairKind) int32 {
	first, second := k.first&15, k.second&15
	factors := [layout.Relations]int32{layout.Above: f.StepUp[p], layout.Below: f.StepDown[p], layout.Merging: f.MergeAt[p]}
	return factors[k.relation]*max(f.Height[first], f.Height[second]) + TermUnit*f.besideEmpty(k)
}

func (f *features) besideEmpty(k *pairKind) int32 {
	return onlyIf(k.second == 0, f.BesideEmpty[k.first&15]) + onlyIf(k.first == 0, f.BesideEmpty[k.second&15])
}

func onlyIf(condition bool, value int32) int32 {
	if condition {
		return value
	}
	return 0
}

func (f *features) hasDiagonals() bool { return f.IsThrees && f.Detailed }

// diagonals yields the 18 pairs of cells that touch at a corner.
func diagonals(yield func(first, second int) bool) {
	for cell := range 11 {
		if cell%4 < 3 && (!yield(cell, cell+5) || !yield(cell+1, cell+4)) {
			return
		}
	}
}

func (f *features) diagonal(a, b int) int32 {
	return TermUnit * f.kinds[(a|b<<4)&255].terms(&f.DiagonalMerge, &f.DiagonalGap)
}

// arrival is what a new tile of Threes adds by the side that it comes from.
func (f *features) arrival(rank int, move board.Direction) int32 {
	return TermUnit * f.Hint[4*layout.HintKind(rank)+int(move)]
}

// peril is the penalty of a board that the new tile can leave with no move, or
// with none along its rows or its columns. No such board has tiles that can merge.
func (f *features) peril(b board.Board) int32 {
	free := b.Empty()
	switch {
	case f.IsThrees:
		return onlyIf(f.moves.Stuck(b), f.Dead[0])
	case free.Rest() == 0:
		escapes := 0
		for rank := 1; rank <= 2; rank++ {
			if !f.moves.Stuck(b.With(free, rank)) {
				escapes |= rank
			}
		}
		return f.Dead[escapes]
	case !f.Detailed || free.Count()%4 != 1 || f.allMerges(b) > 0:
		return 0
	}
	return onlyIf(rowsAreWhole(b), f.Forced[0]) + onlyIf(rowsAreWhole(b.Transpose()), f.Forced[1])
}

func (f *features) allMerges(b board.Board) int { return f.merges(b) + f.merges(b.Transpose()) }

// merges counts the pairs within rows that can merge.
func (f *features) merges(rows board.Board) (count int) {
	for ; rows != 0; rows >>= 16 {
		count += int(f.kinds[rows&255].merges + f.kinds[rows>>4&255].merges + f.kinds[rows>>8&255].merges)
	}
	return count
}

// rowsAreWhole reports whether no row has just two or three empty cells.
func rowsAreWhole(b board.Board) bool {
	for row := range 4 {
		if board.Board(b.Row(row)).Empty().Count()&2 != 0 {
			return false
		}
	}
	return true
}
