package tileeval

import (
	"encoding/binary"

	"github.com/heurtune/heurtune/heuristics/internal/tileeval/layout"
)

// factors has what multiplies the greater height of each two cells, and on the
// diagonal each cell's own height.
//
// The kernels take no differences of heights. Since
//
//	|a-b| = 2 max(a,b) - a - b   and   max(b-a, 0) = max(a,b) - a,
//
// rises, falls and monotonicity all come to such factors.
type factors [16][16]int32

func (t *Tables) factors() *factors {
	var f factors
	for cell, factor := range &t.Position {
		f[cell][cell] = factor
	}
	for line := range 8 {
		f.addLine(t, line)
	}
	return &f
}

// addRise adds the weight times max(to-from, 0).
func (f *factors) addRise(from, to int, weight int32) {
	f[from][to] += weight
	f[to][from] += weight
	f[from][from] -= weight
}

// addLine restates the heights in [features.line], but for their relations.
func (f *factors) addLine(t *Tables, line int) {
	first, step := lineCells(line)
	last, half := first+3*step, t.HalfMonotonicity[line]
	f.addRise(first, last, half)
	f.addRise(last, first, half)
	for cell := first; cell < last; cell += step {
		f.addRise(cell, cell+step, -half-t.Rise[pair(cell, cell+step)])
		f.addRise(cell+step, cell, -half-t.Fall[pair(cell, cell+step)])
	}
}

// factorCells has the two cells of each of the kernels' factors, by kind.
var factorCells = func() (cells [3][64][2]uint8) {
	for i := range 64 {
		register, index := i/16, i%16
		cell := layout.CellAt(register, index)
		for kind, other := range []int{cell, layout.CellAt((register+1)%4, index), layout.CellAt(register, index&^3|(index+1)%4)} {
			cells[kind][i] = [2]uint8{uint8(cell), uint8(other)}
		}
	}
	return cells
}()

// spreadFactors fills the vectors from layout.Cell on, and for details those from layout.Related on.
func (t *Tables) spreadFactors(vectors *[layout.Vectors]halfVector, detailed bool) {
	f := t.factors()
	for kind := range factorCells {
		for i, cells := range &factorCells[kind] {
			binary.LittleEndian.PutUint16(vectors[layout.Cell+8*kind+i/8][i%8*2:], uint16(f[cells[0]&15][cells[1]&15]))
		}
	}
	if detailed {
		t.spreadRelations(vectors[layout.Related:], f)
	}
}

func (t *Tables) spreadRelations(vectors []halfVector, f *factors) {
	for kind := range 2 {
		for i, cells := range &factorCells[1+kind] {
			own, other := int(cells[0]), int(cells[1])
			var extra [layout.Relations]int32
			switch distance := other - own; distance {
			case 1, 4:
				p := pair(own, other)
				extra[layout.Above], extra[layout.Below], extra[layout.Merging] = t.StepUp[p], t.StepDown[p], t.MergeAt[p]
			case -1, -4:
				p := pair(other, own)
				extra[layout.Above], extra[layout.Below], extra[layout.Merging] = t.StepDown[p], t.StepUp[p], t.MergeAt[p]
			}
			planes := vectors[2*layout.Relations*(4*kind+i/16):]
			for relation, more := range extra {
				factor := f[own][other] + more
				planes[2*relation][i%16], planes[2*relation+1][i%16] = byte(factor), byte(factor>>8)
			}
		}
	}
}
