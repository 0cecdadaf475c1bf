package full

import "github.com/heurtune/heurtune/engine/board"

// evaluator states the features, one board at a time. The evaluation is the sum
// of a part for each of the eight lines and a part for the whole board.
type evaluator struct {
	*Variant
	tables
	moves *board.Slider
}

// Lines 0 to 3 are the rows, and those from firstColumn the columns.
const firstColumn = 4

func (e *evaluator) Unit() float64 { return e.unit }

func (e *evaluator) Evaluate(b board.Board) float64 {
	total, columns := e.whole(b), b.Transpose()
	for i := range 4 {
		total += e.line(i, b.Row(i)) + e.line(firstColumn+i, columns.Row(i))
	}
	return float64(float32(total))
}

func (e *evaluator) line(index int, packed uint16) int32 {
	ranks := board.LineOf(packed)
	total := e.shape(index, &ranks) + termUnit*e.neighbours(&ranks)
	if index < firstColumn {
		for column, rank := range &ranks {
			total += e.position[4*index+column]*int32(e.height[rank]) + termUnit*int32(e.tile[rank])
		}
	}
	return total
}

// shape is the part that depends on differences in height.
func (e *evaluator) shape(index int, ranks *board.Line) int32 {
	var rise, fall, snakeRise int32
	for i := range 3 {
		step := int32(e.height[ranks[i+1]]) - int32(e.height[ranks[i]])
		rise, fall = rise+max(step, 0), fall+max(-step, 0)
		snakeRise += max(snakeWays[index][i]*step, 0)
	}
	return -e.smoothness*(rise+fall) - 2*e.halfMonotonicity*min(rise, fall) - e.snake*snakeRise
}

// snakeWays says how the snake runs between each two cells of a line: 1 along
// the line, -1 against it, 0 not at all.
var snakeWays = [8][3]int32{{1, 1, 1}, {-1, -1, -1}, {1, 1, 1}, {-1, -1, -1}, {0, 1, 0}, {}, {}, {1, 0, 1}}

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

// whole is the part that no single line decides.
func (e *evaluator) whole(b board.Board) int32 {
	free := b.Empty()
	total := termUnit * int32(e.room[free.Count()&15])
	if rank := b.LargestCorner(); rank >= e.lowestCorner() && !b.Exceeds(rank) {
		total += e.corner
	}
	if free.Rest() == 0 {
		total -= e.danger(b, free)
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
