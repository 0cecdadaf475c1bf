package full

import "github.com/heurtune/heurtune/engine/board"

// evaluator states the features, one board at a time. The evaluation is the sum
// of a part for each of the eight lines, one for each cell, one for each step
// of the snake, and what only the whole board decides.
type evaluator struct {
	*Variant
	tables
	moves *board.Slider
}

// snakePath winds through the rows from the top left.
var snakePath = [16]int{0, 1, 2, 3, 7, 6, 5, 4, 8, 9, 10, 11, 15, 14, 13, 12}

func (e *evaluator) Unit() float64 { return e.unit }

func (e *evaluator) Evaluate(b board.Board) float64 {
	free, columns := b.Empty(), b.Transpose()
	total := termUnit * int32(e.room[free.Count()&15])
	if rank := b.LargestCorner(); rank >= e.lowestCorner && !b.Exceeds(rank) {
		total += e.corner
	}
	if free.Rest() == 0 {
		total -= e.danger(b, free)
	}
	for i := range 4 {
		total += e.line(b.Row(i)) + e.line(columns.Row(i))
	}
	for i, cell := range &snakePath {
		total += e.cell(cell, b.Rank(cell))
		if i > 0 {
			total += e.snakeStep(b.Rank(snakePath[i-1]), b.Rank(cell))
		}
	}
	return float64(float32(total))
}

func (e *evaluator) cell(cell, rank int) int32 {
	return e.position[cell]*int32(e.height[rank]) + termUnit*int32(e.tile[rank])
}

func (e *evaluator) snakeStep(from, to int) int32 {
	return -e.snake * max(int32(e.height[to])-int32(e.height[from]), 0)
}

func (e *evaluator) line(packed uint16) int32 {
	ranks := board.LineOf(packed)
	var rise, fall int32
	for i := range 3 {
		step := int32(e.height[ranks[i+1]]) - int32(e.height[ranks[i]])
		rise, fall = rise+max(step, 0), fall+max(-step, 0)
	}
	return termUnit*e.neighbours(&ranks) - e.smoothness*(rise+fall) - 2*e.halfMonotonicity*min(rise, fall)
}

func (e *evaluator) neighbours(ranks *board.Line) (total int32) {
	for i := range 3 {
		if e.merged(ranks[i], ranks[i+1]) != 0 {
			total += int32(e.merge[ranks[i]])
		}
	}
	if e.isThrees {
		total += e.gapsAndTraps(ranks)
	}
	return total
}

func (e *evaluator) gapsAndTraps(ranks *board.Line) (total int32) {
	for i := range 3 {
		here, next := e.level(ranks[i]), e.level(ranks[i+1])
		switch {
		case here == 1 && next == 1:
			total += int32(e.gap[bothLow])
		case here > 0 && next > 0:
			total += int32(e.gap[max(here-next, next-here)])
		}
		if i > 0 && here > 0 && here < min(e.level(ranks[i-1]), next) {
			total += int32(e.trap[1])
		}
	}
	return total
}

// danger is the penalty of a board with one free cell or none.
func (e *evaluator) danger(b board.Board, free board.Cells) int32 {
	if e.isThrees {
		if e.moves.Stuck(b) {
			return e.dead[0]
		}
		return 0
	}
	escapes := 0
	for rank := 1; rank <= 2; rank++ {
		if !e.moves.Stuck(b.With(free, rank)) {
			escapes |= rank
		}
	}
	return e.dead[escapes]
}
