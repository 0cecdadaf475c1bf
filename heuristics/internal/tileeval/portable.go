package tileeval

import (
	"slices"

	"github.com/heurtune/heurtune/engine/board"
	"github.com/heurtune/heurtune/engine/game2048"
	"github.com/heurtune/heurtune/heuristics/internal/lookahead"
)

// portable is the judge in plain Go. It computes a row's or a column's part of
// the evaluation when it first needs it, since a few games use too few lines to
// pay for computing them all.
type portable struct {
	features
	lines [8][1<<16 + 72]entry // the padding spreads the lines over the sets of the cache
	met   []*entry
	// weights are those of the entries, which a job's next games can use again.
	weights []float64
	// safety has the bits of a sum of entries that each rule out any peril.
	safety entry
	// diagonals has a diagonal pair's part by its ranks.
	diagonals [16][16]int32
	runs      lookahead.RunValues
}

// NewPortableJudge returns a judge that needs no vector instructions.
func (e *Evaluator) NewPortableJudge() lookahead.Judge {
	p := &portable{features: newFeatures(e), safety: mergeMask | 30<<emptyShift}
	if e.Detailed { // moves can be forced with more empty cells than one
		p.safety = mergeMask | 2<<emptyShift
	}
	return p
}

func (p *portable) Slots() int { return 1 }

func (p *portable) Load(_ int, weights []float64) {
	if slices.Equal(weights, p.weights) {
		return
	}
	p.weights = append(p.weights[:0], weights...)
	p.Prepare(&p.Tables, weights)
	for _, e := range p.met {
		*e = 0
	}
	p.met = p.met[:0]
	if p.hasDiagonals() {
		for ranks := range 256 {
			p.diagonals[ranks/16][ranks%16] = p.diagonal(ranks/16, ranks%16)
		}
	}
}

func (p *portable) Judge(queries []lookahead.Query, verdicts []lookahead.Verdict) {
	var after [4]board.Board
	for i, query := range queries {
		verdict := &verdicts[i]
		p.moves.Slide(query.Board, &after)
		if p.IsThrees {
			p.valueLandings(query, &after, verdict)
		} else {
			p.valueSlides(query.Board, &after, &verdict.Values[0])
		}
		verdict.Choose(&after)
	}
}

func (p *portable) Reply(ply *lookahead.Ply) {
	var after [4]board.Board
	for i, run := range ply.Runs[:ply.RunCount] {
		for tile, source := range run {
			p.moves.SlideApart(source.Vertical, source.Horizontal, &after)
			for move, b := range &after {
				p.runs[i][tile][move] = float64(float32(p.total(b)))
			}
		}
	}
	ply.Sum(&p.runs)
}

func (p *portable) valueSlides(before board.Board, after *[4]board.Board, values *lookahead.Values) {
	for move, b := range after {
		values[move] = lookahead.Illegal
		if b != before {
			values[move] = float64(float32(p.total(b)))
		}
	}
}

// Sprint chooses by arithmetic, since a branch on which moves are legal, or on
// which is best, would be mispredicted at most moves.
func (p *portable) Sprint(games []game2048.Game) (moves int) {
	var after [4]board.Board
	for game := &games[0]; ; moves++ {
		before := game.Board
		p.moves.Slide(before, &after)
		up, down, left, right := p.total(after[0]), p.total(after[1]), p.total(after[2]), p.total(after[3])
		best := greater(greater(rating(up, board.Up, after[0]^before), rating(down, board.Down, after[1]^before)),
			greater(rating(left, board.Left, after[2]^before), rating(right, board.Right, after[3]^before)))
		if best == 0 {
			return moves
		}
		game.Advance(after[^best&3])
	}
}

// rating orders moves by value and then by direction. It is 0 for a move that changes nothing.
func rating(total int32, move board.Direction, change board.Board) int64 {
	return ((int64(float32(total))+1<<32)<<2 | int64(3-move)) & (int64(change|-change) >> 63)
}

func greater(a, b int64) int64 { return a - (a-b)&((a-b)>>63) }
