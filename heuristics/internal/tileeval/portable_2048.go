package tileeval

import (
	"math"

	"github.com/heurtune/heurtune/engine/board"
	"github.com/heurtune/heurtune/engine/game2048"
	"github.com/heurtune/heurtune/heuristics/internal/lookahead"
)

type portable2048 struct {
	portable
	leaves [portableSlots][4]leaf
	slides lookahead.Slides
}

// totals is Evaluate of four boards that have been looked up, before rounding.
func (t *tabulation) totals(leaves *[4]leaf) (up, down, left, right int32) {
	total := func(leaf *leaf) (int32, entry) {
		sum := leaf.rows + leaf.columns
		return int32(sum>>partShift) + TermUnit*t.Room[sum>>emptyShift&15] + leaf.corner, sum & t.safety
	}
	up, a := total(&leaves[0])
	down, b := total(&leaves[1])
	left, c := total(&leaves[2])
	right, d := total(&leaves[3])
	if min(a, b, c, d) == 0 || t.Detailed {
		return up + t.rest(&leaves[0]), down + t.rest(&leaves[1]), left + t.rest(&leaves[2]), right + t.rest(&leaves[3])
	}
	return up, down, left, right
}

// rest returns the terms that most boards lack.
func (t *tabulation) rest(leaf *leaf) (total int32) {
	sum := leaf.rows + leaf.columns
	if sum&t.safety == 0 {
		total -= t.peril(leaf.board)
	}
	return total + t.freedom(sum)
}

func (t *tabulation) values(boards *[4]board.Board, leaves *[4]leaf, values *lookahead.Values) {
	t.lookUp(boards, leaves)
	up, down, left, right := t.totals(leaves)
	values[0], values[1], values[2], values[3] = float64(float32(up)), float64(float32(down)), float64(float32(left)), float64(float32(right))
}

func (p *portable2048) Judge(queries []lookahead.Query, verdicts []lookahead.Verdict) {
	p.slide(queries)
	for i, query := range queries {
		after, values := &p.slid[i], &verdicts[i].Values[0]
		p.tabulationFor(i).values(after, &p.leaves[0], values)
		for move, b := range after {
			if b == query.Board {
				values[move] = lookahead.Illegal
			}
		}
		verdicts[i].Choose(after)
	}
}

func (p *portable2048) Reply(ply *lookahead.Ply) {
	ply.Slide(p.moves, &p.slides)
	for i := range 2 * ply.RunCount {
		slide := &p.slides[i/2][i%2]
		p.slots[0].values(&slide.After, &p.leaves[0], &slide.Values)
	}
	ply.Sum(&p.slides)
}

// Sprint chooses without a branch, since one on which moves are legal, or on
// which is best, would be mispredicted at most moves.
func (p *portable2048) Sprint(games []game2048.Game) (moves int) {
	var best [portableSlots]int64
	_ = best[len(games)-1]
	for ; ; moves++ {
		for i := range games {
			p.moves.Slide(games[i].Board, &p.slid[i])
		}
		for i := range games {
			p.slots[i].lookUp(&p.slid[i], &p.leaves[i])
		}
		for i := range games {
			up, down, left, right := p.slots[i].totals(&p.leaves[i])
			before, after := games[i].Board, &p.slid[i]
			best[i] = max(rating(up, board.Up, after[0] != before), rating(down, board.Down, after[1] != before),
				rating(left, board.Left, after[2] != before), rating(right, board.Right, after[3] != before))
			if best[i] == math.MinInt64 {
				return moves
			}
		}
		for i := range games {
			games[i].Advance(p.slid[i][^best[i]&3])
		}
	}
}

// rating orders moves by value and then by direction.
func rating(total int32, move board.Direction, legal bool) int64 {
	rated := int64(float32(total))<<2 + int64(3-move)
	if !legal {
		rated = math.MinInt64
	}
	return rated
}
