package game2048

import (
	"context"

	"github.com/heurtune/heurtune/engine/board"
	"github.com/heurtune/heurtune/heuristics/internal/lookahead"
	"github.com/heurtune/heurtune/heuristics/internal/tilegame"
)

// search is expectimax. It leaves the last move of every line to the judge.
type search struct {
	tilegame.Options
	four     float64
	moves    *board.Slider
	judge    lookahead.Replier
	cache    *lookahead.Cache
	queries  [tilegame.MostSlots]lookahead.Query
	verdicts [tilegame.MostSlots]lookahead.Verdict
	ply      lookahead.Ply
}

// values returns each move's value with depth moves to go. Reach is the
// probability of the values of the new tiles so far, wherever they landed.
func (s *search) values(ctx context.Context, b board.Board, depth int, reach float32) lookahead.Values {
	if depth == 1 {
		s.queries[0].Board = b
		s.judge.Judge(s.queries[:1], s.verdicts[:1])
		return s.verdicts[0].Values[0]
	}
	var after [4]board.Board
	s.moves.Slide(b, &after)
	return s.deepValues(ctx, b, &after, depth, reach)
}

// deepValues returns each move's value at a depth of 2 or more, given the boards after each slide.
func (s *search) deepValues(ctx context.Context, b board.Board, after *[4]board.Board, depth int, reach float32) (values lookahead.Values) {
	if depth == 2 {
		return s.lastValues(b, after)
	}
	for move, slid := range after {
		values[move] = lookahead.Illegal
		if slid != b {
			values[move] = s.expected(ctx, slid, depth-1, reach)
		}
	}
	return values
}

// expected returns the mean, over the new tile, of the best value with depth moves to go.
func (s *search) expected(ctx context.Context, after board.Board, depth int, reach float32) float64 {
	key := lookahead.NewKey(after, depth, 0, reach)
	if value, found := s.cache.Get(key); found || ctx.Err() != nil {
		return value
	}
	twos := s.sum(ctx, after, 1, depth, reach*float32(1-s.four))
	fours := s.sum(ctx, after, 2, depth, reach*float32(s.four))
	value := s.mean(after, twos, fours)
	s.cache.Put(key, value)
	return value
}

// sum adds up the best values with a tile of this rank on each empty cell.
func (s *search) sum(ctx context.Context, after board.Board, rank, depth int, reach float32) (sum float64) {
	for cells := after.Empty(); cells != 0; cells = cells.Rest() {
		b := after.With(cells.First(), rank)
		values := s.values(ctx, b, s.DepthAfter(depth, reach), reach)
		sum += s.orStuck(b, values.Highest())
	}
	return sum
}

// mean weighs the sums over all empty cells for the two tiles.
func (s *search) mean(after board.Board, twos, fours float64) float64 {
	return (float64(twos*(1-s.four)) + float64(fours*s.four)) / float64(after.Empty().Count())
}

// orStuck returns the value of a position's best move, or its own if it has none.
func (s *search) orStuck(b board.Board, best float64) float64 {
	if best == lookahead.Illegal {
		return s.judge.Evaluate(b)
	}
	return best
}
