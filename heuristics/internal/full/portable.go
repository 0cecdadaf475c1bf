package full

import (
	"github.com/heurtune/heurtune/engine/board"
	"github.com/heurtune/heurtune/heuristics/internal/lookahead"
)

// portable is the judge in plain Go. It remembers each line's part when it
// first meets it: a few games meet too few lines to pay for a whole table.
type portable struct {
	evaluator
	// memo is indexed by line<<16 | ranks. It holds 2*part+1, and 0 if unknown.
	memo  *[8 << 16]int32
	known []uint32
	runs  lookahead.RunValues
}

// NewPortableJudge returns a judge that needs no vector instructions.
func (v *Variant) NewPortableJudge() lookahead.Judge {
	return &portable{evaluator: evaluator{Variant: v, moves: v.slider()}, memo: new([8 << 16]int32)}
}

func (p *portable) Lanes() int { return 1 }

func (p *portable) Load(_ int, weights []float64) {
	p.prepare(&p.tables, weights)
	for _, index := range p.known {
		p.memo[index] = 0
	}
	p.known = p.known[:0]
}

func (p *portable) Judge(queries []lookahead.Query, verdicts []lookahead.Verdict) {
	var after [4]board.Board
	for i, query := range queries {
		verdict := &verdicts[i]
		p.moves.Slide(query.Board, &after)
		if p.isThrees {
			p.valueLandings(query, &after, verdict)
		} else {
			p.valueMoves(query.Board, &after, &verdict.Values[0])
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
				p.runs[i][tile][move] = float64(float32(p.lines(b) + p.whole(b)))
			}
		}
	}
	ply.Sum(&p.runs)
}

func (p *portable) valueMoves(before board.Board, after *[4]board.Board, values *lookahead.Values) {
	for move, b := range after {
		if b == before {
			values[move] = lookahead.Illegal
		} else {
			values[move] = float64(float32(p.lines(b) + p.whole(b)))
		}
	}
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

// meanOver returns the mean evaluation over where a tile lands. The part for
// the whole board is the same everywhere.
func (p *portable) meanOver(landing board.Cells, b board.Board, rank int) float64 {
	count := int32(landing.Count())
	total := count * p.whole(b.With(landing.First(), rank))
	for ; landing != 0; landing = landing.Rest() {
		total += p.lines(b.With(landing.First(), rank))
	}
	return float64(float32(total) / float32(count))
}

// lines returns the sum of the eight lines' parts.
func (p *portable) lines(b board.Board) int32 {
	memo, t := p.memo, b.Transpose()
	r0, r1, r2, r3 := memo[b&0xffff], memo[1<<16+b>>16&0xffff], memo[2<<16+b>>32&0xffff], memo[3<<16+b>>48]
	c0, c1, c2, c3 := memo[4<<16+t&0xffff], memo[5<<16+t>>16&0xffff], memo[6<<16+t>>32&0xffff], memo[7<<16+t>>48]
	if r0&r1&r2&r3&c0&c1&c2&c3&1 == 0 {
		p.learn(b, t)
		return p.lines(b)
	}
	return (r0 + r1 + r2 + r3 + c0 + c1 + c2 + c3 - 8) >> 1
}

func (p *portable) learn(rows, columns board.Board) {
	for line := range 8 {
		ranks := rows.Row(line)
		if line >= firstColumn {
			ranks = columns.Row(line - firstColumn)
		}
		if index := uint32(line)<<16 | uint32(ranks); p.memo[index] == 0 {
			p.memo[index] = 2*p.line(line, ranks) + 1
			p.known = append(p.known, index)
		}
	}
}
