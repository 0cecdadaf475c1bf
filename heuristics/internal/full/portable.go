package full

import (
	"math"

	"github.com/heurtune/heurtune/engine/board"
	"github.com/heurtune/heurtune/heuristics/internal/lookahead"
)

// portable is the judge in plain Go. It looks up the parts of an evaluation.
type portable struct {
	evaluator
	// steps has, for each step of the snake and the two ranks on it, the part of
	// the step and of the cell that it leads to; the first has both cells'.
	steps [15][256]int32
	// lines has 2*part+1 for each line met so far, and 0 for the others: a few
	// games meet too few lines to pay for a whole table.
	lines [1 << 16]int32
	met   []uint16
	runs  lookahead.RunValues
}

// NewPortableJudge returns a judge that needs no vector instructions.
func (v *Variant) NewPortableJudge() lookahead.Judge {
	return &portable{evaluator: evaluator{Variant: v, moves: v.slider()}, met: make([]uint16, 0, 1<<16)}
}

func (p *portable) Lanes() int { return 1 }

func (p *portable) Load(_ int, weights []float64) {
	p.prepare(&p.tables, weights)
	for _, line := range p.met {
		p.lines[line] = 0
	}
	p.met = p.met[:0]
	for ranks := range 256 {
		from, to := ranks&15, ranks>>4
		step := p.snakeStep(from, to)
		for i := range p.steps {
			p.steps[i][ranks] = step + p.cell(snakePath[i+1], to)
		}
		p.steps[0][ranks] += p.cell(snakePath[0], from)
	}
}

func (p *portable) Judge(queries []lookahead.Query, verdicts []lookahead.Verdict) {
	var after [4]board.Board
	for i, query := range queries {
		verdict := &verdicts[i]
		p.moves.Slide(query.Board, &after)
		if p.isThrees {
			p.valueLandings(query, &after, verdict)
			verdict.Choose(&after)
		} else {
			p.judgeSlides(query.Board, &after, verdict)
		}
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

// judgeSlides compares integers, since a branch on which moves are legal, or on
// which is best, would be mispredicted at most moves.
func (p *portable) judgeSlides(before board.Board, after *[4]board.Board, verdict *lookahead.Verdict) {
	const none = -1<<40 + 7 - int64(board.None)
	best, illegal := none, math.Float64bits(lookahead.Illegal)
	for move, b := range after {
		value := float32(p.total(b))
		key, bits := int64(value)<<3+7-int64(move), math.Float64bits(float64(value))
		if b == before {
			bits = illegal
		}
		verdict.Values[0][move] = math.Float64frombits(bits)
		changed := int64(b ^ before)
		best += (key - best) & ((best - key) & (changed | -changed) >> 63)
	}
	verdict.Move = board.Direction(7 - best&7)
	verdict.After = after[verdict.Move&3]
}

func (p *portable) valueLandings(query lookahead.Query, after *[4]board.Board, verdict *lookahead.Verdict) {
	for move, b := range after {
		landing := p.rules.Landing(query.Board, b, board.Direction(move))
		for i := range query.Count {
			if b == query.Board {
				verdict.Values[i][move] = lookahead.Illegal
			} else {
				verdict.Values[i][move] = p.meanOver(landing, b, int(query.First+i))
			}
		}
	}
}

// meanOver returns the mean evaluation over where a tile lands.
func (p *portable) meanOver(landing board.Cells, b board.Board, rank int) float64 {
	var sum int32
	for cells := landing; cells != 0; cells = cells.Rest() {
		sum += p.total(b.With(cells.First(), rank))
	}
	return float64(float32(sum) / float32(landing.Count()))
}
