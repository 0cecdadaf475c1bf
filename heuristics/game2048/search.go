package game2048

import (
	"context"

	"github.com/heurtune/heurtune/engine/board"
	"github.com/heurtune/heurtune/heuristics/internal/lookahead"
	"github.com/heurtune/heurtune/heuristics/internal/tilegame"
)

// search is expectimax. It leaves the last move of every line to the judge,
// and hands it all positions that a new tile can lead to at once.
type search struct {
	tilegame.Options
	four     float64
	moves    *board.Slider
	judge    lookahead.Judge
	cache    *lookahead.Cache
	queries  [2 * 16]lookahead.Query
	verdicts [2 * 16]lookahead.Verdict
}

// values returns each move's value with depth moves to go. Reach is the
// probability of the values of the new tiles so far, wherever they landed.
func (s *search) values(ctx context.Context, b board.Board, depth int, reach float32) (values lookahead.Values) {
	if depth == 1 {
		s.queries[0].Board = b
		s.judge.Value(s.queries[:1], s.verdicts[:1])
		return s.verdicts[0].Values[0]
	}
	var after [4]board.Board
	s.moves.Slide(b, &after)
	for move, slid := range &after {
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
	value, found := s.cache.Get(key)
	if found || depth > 1 && ctx.Err() != nil {
		return value
	}
	var twos, fours float64
	if depth == 1 {
		twos, fours = s.sumLast(after)
	} else {
		twos = s.sumDeep(ctx, after, 1, depth, reach*float32(1-s.four))
		fours = s.sumDeep(ctx, after, 2, depth, reach*float32(s.four))
	}
	value = (float64(twos*(1-s.four)) + float64(fours*s.four)) / float64(after.Empty().Count())
	s.cache.Put(key, value)
	return value
}

// sumDeep adds up the best values with a tile of this rank on each empty cell.
func (s *search) sumDeep(ctx context.Context, after board.Board, rank, depth int, reach float32) (sum float64) {
	for cells := after.Empty(); cells != 0; cells = cells.Rest() {
		b := after.With(cells.First(), rank)
		values := s.values(ctx, b, s.DepthAfter(depth, reach), reach)
		sum += s.worth(b, &values)
	}
	return sum
}

// sumLast is sumDeep for both tiles, with one move to go.
func (s *search) sumLast(after board.Board) (twos, fours float64) {
	count := 0
	for cells := after.Empty(); cells != 0; cells = cells.Rest() {
		s.queries[count].Board, s.queries[count+1].Board = after.With(cells.First(), 1), after.With(cells.First(), 2)
		count += 2
	}
	s.judge.Value(s.queries[:count], s.verdicts[:count])
	if count == 2 { // only a tile in the last cell can end the game
		return s.worth(s.queries[0].Board, &s.verdicts[0].Values[0]), s.worth(s.queries[1].Board, &s.verdicts[1].Values[0])
	}
	for i := 0; i < count; i += 2 {
		twos += s.verdicts[i].Values[0].Highest()
		fours += s.verdicts[i+1].Values[0].Highest()
	}
	return twos, fours
}

// worth returns a position's value: its best move's, or its own if it has none.
func (s *search) worth(b board.Board, values *lookahead.Values) float64 {
	if highest := values.Highest(); highest != lookahead.Illegal {
		return highest
	}
	return s.judge.Evaluate(b)
}
