package threes

import (
	"context"

	"github.com/heurtune/heurtune/engine/board"
	rules "github.com/heurtune/heurtune/engine/threes"
	"github.com/heurtune/heurtune/heuristics/internal/lookahead"
	"github.com/heurtune/heurtune/heuristics/internal/tilegame"
)

// search is expectimax over what a player can know: the board, the hint and
// the cards counted. It leaves the last move of every line to the judge.
type search struct {
	tilegame.Options
	rules rules.Rules
	moves *board.Slider
	judge lookahead.Judge
	cache *lookahead.Cache
	// There is room for each lane, and for three tiles in four places.
	queries  [tilegame.MostLanes]lookahead.Query
	verdicts [tilegame.MostLanes]lookahead.Verdict
}

// node is a board with depth moves to go. Reach is the probability of the
// hints drawn on the way to it.
type node struct {
	board  board.Board
	supply rules.Supply
	depth  int
	reach  float32
}

func query(b board.Board, hint rules.Hint) lookahead.Query {
	return lookahead.Query{Board: b, First: hint.First, Count: hint.Count}
}

// values returns each move's value, given the hint.
func (s *search) values(ctx context.Context, n node, hint rules.Hint) (values lookahead.Values) {
	if n.depth == 1 {
		s.queries[0] = query(n.board, hint)
		s.judge.Judge(s.queries[:1], s.verdicts[:1])
		return s.meanOver(hint, s.verdicts[0].Values[:])
	}
	var after [4]board.Board
	s.moves.Slide(n.board, &after)
	for move, slid := range &after {
		values[move] = lookahead.Illegal
		if slid != n.board {
			landing := s.rules.Landing(n.board, slid, board.Direction(move))
			values[move] = s.landed(ctx, node{slid, n.supply, n.depth - 1, n.reach}, landing, hint)
		}
	}
	return values
}

// meanOver averages each move's values over the tiles of a hint.
func (s *search) meanOver(hint rules.Hint, byTile []lookahead.Values) (mean lookahead.Values) {
	if hint.Count == 1 {
		return byTile[0]
	}
	for i := range int(hint.Count) {
		chance := s.rules.Chance(hint, i)
		for move := range mean {
			mean[move] += float64(chance * byTile[i][move])
		}
	}
	return mean
}

// landed returns the mean value over what the hinted tile is and where it lands.
func (s *search) landed(ctx context.Context, n node, landing board.Cells, hint rules.Hint) float64 {
	if s.rules.Ends(n.board) {
		return s.judge.Evaluate(n.board)
	}
	// The tile that lands is too small to change which hints can follow.
	var buffer [lookahead.MostTiles]rules.Draw
	draws := s.rules.AppendDraws(buffer[:0], n.supply, n.board.Largest())
	mean := 0.0
	for i := range int(hint.Count) {
		sum, rank := 0.0, int(hint.First)+i
		if n.depth == 1 {
			sum = s.sumLast(n, landing, rank, draws)
		} else {
			for cells := landing; cells != 0; cells = cells.Rest() {
				sum += s.expected(ctx, node{n.board.With(cells.First(), rank), n.supply, n.depth, n.reach}, draws)
			}
		}
		mean += float64(s.rules.Chance(hint, i) * sum)
	}
	return mean / float64(landing.Count())
}

// expected returns the mean, over the next hint, of the best reply's value.
func (s *search) expected(ctx context.Context, n node, draws []rules.Draw) float64 {
	if s.moves.Stuck(n.board) {
		return s.judge.Evaluate(n.board)
	}
	key := n.key()
	mean, found := s.cache.Get(key)
	if found || ctx.Err() != nil {
		return mean
	}
	mean = 0
	for _, draw := range draws {
		reach := n.reach * float32(draw.Probability)
		values := s.values(ctx, node{n.board, draw.Left, s.DepthAfter(n.depth, reach), reach}, draw.Hint)
		mean += float64(draw.Probability * values.Highest())
	}
	s.cache.Put(key, mean)
	return mean
}

func (n node) key() lookahead.Key { return lookahead.NewKey(n.board, n.depth, n.supply.Key(), n.reach) }

// sumLast adds up what expected would give for each place of a tile, with one
// move to go. One query a board covers the tiles of all hints.
func (s *search) sumLast(n node, landing board.Cells, rank int, draws []rules.Draw) float64 {
	first, last := draws[0].Hint, draws[len(draws)-1].Hint
	tiles := rules.Hint{First: first.First, Count: last.First + last.Count - first.First}
	var values [4]float64
	var places [4]int
	count := 0
	for place, after := 0, n.board; landing != 0; place, landing = place+1, landing.Rest() {
		n.board = after.With(landing.First(), rank)
		if value, found := s.cache.Get(n.key()); found {
			values[place] = value
		} else {
			s.queries[count], places[count] = query(n.board, tiles), place
			count++
		}
	}
	s.judge.Judge(s.queries[:count], s.verdicts[:count])
	for i, place := range places[:count] {
		n.board = s.queries[i].Board
		values[place] = s.expectedLast(s.queries[i], &s.verdicts[i], draws)
		s.cache.Put(n.key(), values[place])
	}
	return values[0] + values[1] + values[2] + values[3]
}

func (s *search) expectedLast(asked lookahead.Query, verdict *lookahead.Verdict, draws []rules.Draw) (mean float64) {
	if verdict.Move == board.None {
		return s.judge.Evaluate(asked.Board)
	}
	for i := range draws {
		draw := &draws[i]
		values := s.meanOver(draw.Hint, verdict.Values[draw.Hint.First-asked.First:])
		mean += float64(draw.Probability * values.Highest())
	}
	return mean
}
