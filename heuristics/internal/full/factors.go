package full

import (
	"encoding/binary"

	"github.com/heurtune/heurtune/heuristics/internal/full/layout"
)

// The kernels take no differences of heights. Since
//
//	|a-b| = 2 max(a,b) - a - b   and   max(b-a, 0) = max(a,b) - a,
//
// smoothness, monotonicity and the snake together come to one factor for each
// cell's height and one for the greater height of each pair in a line.

// recipe says how much of each weight goes into a factor.
type recipe struct{ smoothness, halfMonotonicity, snake int32 }

// recipes has one for each pair of cells, and on the diagonal for each cell.
type recipes [16][16]recipe

func (r *recipes) add(a, b int, more recipe, times int32) {
	r[a][b].smoothness += times * more.smoothness
	r[a][b].halfMonotonicity += times * more.halfMonotonicity
	r[a][b].snake += times * more.snake
	r[b][a] = r[a][b]
}

// addDifference adds the weights times |a-b|.
func (r *recipes) addDifference(a, b int, weights recipe) {
	r.add(a, b, weights, 2)
	r.add(a, a, weights, -1)
	r.add(b, b, weights, -1)
}

// addRise adds the weights times max(to-from, 0).
func (r *recipes) addRise(from, to int, weights recipe) {
	r.add(from, to, weights, 1)
	r.add(from, from, weights, -1)
}

// addLine restates the heights in [evaluator.line], for four cells a step apart.
func (r *recipes) addLine(first, step int) {
	r.addDifference(first, first+3*step, recipe{halfMonotonicity: 1})
	for i := range 3 {
		r.addDifference(first+i*step, first+(i+1)*step, recipe{smoothness: -1, halfMonotonicity: -1})
	}
}

// factorPlan has the recipes in the order of the kernels' factors.
var factorPlan = func() (plan [3][64]recipe) {
	var r recipes
	for i := range 4 {
		r.addLine(4*i, 1)
		r.addLine(i, 4)
	}
	for i := range 15 {
		r.addRise(snakePath[i], snakePath[i+1], recipe{snake: -1})
	}
	for i := range 64 {
		register, index := i/16, i%16
		cell := layout.CellAt(register, index)
		plan[0][i] = r[cell][cell]
		plan[1][i] = r[cell][layout.CellAt((register+1)%4, index)]
		plan[2][i] = r[cell][layout.CellAt(register, index&^3|(index+1)%4)]
	}
	return plan
}()

// spreadFactors fills the vectors from layout.Cell on.
func (t *tables) spreadFactors(vectors []halfVector) {
	for kind := range factorPlan {
		for i := range &factorPlan[kind] {
			r := &factorPlan[kind][i]
			factor := r.smoothness*t.smoothness + r.halfMonotonicity*t.halfMonotonicity + r.snake*t.snake
			if kind == 0 {
				factor += t.position[layout.CellAt(i/16, i%16)]
			}
			binary.LittleEndian.PutUint16(vectors[8*kind+i/8][i%8*2:], uint16(factor))
		}
	}
}
