package threes

import (
	"context"

	"github.com/heurtune/heurtune/engine/board"
	rules "github.com/heurtune/heurtune/engine/threes"
	"github.com/heurtune/heurtune/heuristics/internal/lookahead"
	"github.com/heurtune/heurtune/heuristics/internal/tilegame"
)

// mostBranches allows for four moves, each with three possible tiles in four places.
const mostBranches = 4 * 3 * 4

// search is expectimax over what a player can know: the board, the hint and
// the cards counted. It leaves the last move of every line to the judge.
type search struct {
	tilegame.Options
	rules    rules.Rules
	moves    *board.Slider
	judge    lookahead.Judge
	foreseer lookahead.Foreseer // nil unless the judge is one
	cache    *lookahead.Cache
	queries  [mostBranches]lookahead.Query
	verdicts [mostBranches]lookahead.Verdict
	leaves   [mostBranches]branch
	worths   [mostBranches + 1]float64 // a judge may write one more than it is asked for
	outlooks *outlooks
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
func (s *search) values(ctx context.Context, n node, hint rules.Hint) lookahead.Values {
	switch n.depth {
	case 1:
		s.queries[0] = query(n.board, hint)
		s.judge.Judge(s.queries[:1], s.verdicts[:1])
		return s.meanOver(hint, &s.verdicts[0])
	case 2:
		return s.lastValues(n, hint)
	}
	var values lookahead.Values
	var branches [mostBranches]branch
	for _, b := range s.branch(&branches, n.board, hint, &values) {
		values[b.move] += float64(b.probability * s.expected(ctx, node{b.board, n.supply, n.depth - 1, n.reach}))
	}
	return values
}

// meanOver averages each move's values over the tiles of the hint that was asked about.
func (s *search) meanOver(hint rules.Hint, verdict *lookahead.Verdict) (mean lookahead.Values) {
	for i := range int(hint.Count) {
		chance := s.rules.Chance(hint, i)
		for move := range mean {
			mean[move] += float64(chance * verdict.Values[i][move])
		}
	}
	return mean
}

// branch is a board that a move and the hinted tile can lead to.
type branch struct {
	board       board.Board
	probability float64 // given the move
	move        board.Direction
	largest     uint8
	answer      uint8 // a leaf's index in worths
}

// branch lists all branches of a position, and sets the values of the moves that have none.
func (s *search) branch(room *[mostBranches]branch, b board.Board, hint rules.Hint, values *lookahead.Values) []branch {
	var after [4]board.Board
	s.moves.Slide(b, &after)
	largest, count := b.Largest(), 0
	for move := range board.None {
		switch slid := after[move]; {
		case slid == b:
			values[move] = lookahead.Illegal
		case s.rules.Ends(slid):
			values[move] = s.judge.Evaluate(slid)
		default:
			top := uint8(largest)
			if slid.Exceeds(largest) {
				top = uint8(slid.Largest())
			}
			landing := s.rules.Landing(b, slid, move)
			for i := range int(hint.Count) {
				probability, cells := s.rules.Chance(hint, i)/float64(landing.Count()), landing
				// Writing four and keeping some spares a branch that could not be predicted.
				for j := range (*[4]branch)(room[count:]) {
					next := &room[count+j]
					next.board, next.probability, next.move, next.largest = slid.With(cells.First(), int(hint.First)+i), probability, move, top
					cells = cells.Rest()
				}
				count += landing.Count()
			}
		}
	}
	return room[:count]
}

// expected returns the mean, over the next hint, of the best reply's value.
func (s *search) expected(ctx context.Context, n node) float64 {
	if s.moves.Stuck(n.board) {
		return s.judge.Evaluate(n.board)
	}
	key := lookahead.NewKey(n.board, n.depth, n.supply.Key(), n.reach)
	if mean, found := s.cache.Get(key); found || ctx.Err() != nil {
		return mean
	}
	var draws [lookahead.MostTiles]rules.Draw
	mean := 0.0
	for _, draw := range s.rules.AppendDraws(draws[:0], n.supply, n.board.Largest()) {
		reach := n.reach * float32(draw.Probability)
		values := s.values(ctx, node{n.board, draw.Left, s.DepthAfter(n.depth, reach), reach}, draw.Hint)
		mean += float64(draw.Probability * values.Highest())
	}
	s.cache.Put(key, mean)
	return mean
}
