package tileeval

import (
	"slices"

	"github.com/heurtune/heurtune/engine/board"
	"github.com/heurtune/heurtune/heuristics/internal/lookahead"
)

// portableSlots is enough games for the processor to work on one while another waits for memory.
const portableSlots = 4

// portable is what the judges in plain Go share. They look a board up by pairs
// of cells, since tables of whole lines would neither fit in the processor's
// cache nor repay a few games for filling them.
type portable struct {
	*Evaluator
	moves *board.Slider
	// Slots with the same weights share one of the tabulations.
	slots, tabulations []*tabulation
	slid               [lookahead.MostQueries][4]board.Board
}

// NewPortableJudge returns a judge that needs no vector instructions, with at most so many slots.
func (e *Evaluator) NewPortableJudge(slots int) lookahead.Judge {
	p := portable{Evaluator: e, moves: e.slider(), slots: make([]*tabulation, min(slots, portableSlots))}
	for range p.slots {
		p.tabulations = append(p.tabulations, &tabulation{features: newFeatures(e)})
	}
	if e.IsThrees {
		return &portableThrees{portable: p}
	}
	return &portable2048{portable: p}
}

func (p *portable) Slots() int { return len(p.slots) }

func (p *portable) Unit() float64 { return p.slots[0].Unit() }

func (p *portable) Evaluate(b board.Board) float64 { return p.slots[0].Evaluate(b) }

func (p *portable) Load(slot int, weights []float64) {
	p.slots[slot] = nil
	at := slices.IndexFunc(p.tabulations, func(t *tabulation) bool { return slices.Equal(t.weights, weights) })
	if at < 0 {
		at = slices.IndexFunc(p.tabulations, func(t *tabulation) bool { return !slices.Contains(p.slots, t) })
		p.tabulations[at].load(weights)
	}
	p.slots[slot] = p.tabulations[at]
}

// slide makes all moves before any is judged, so that the waits for the tables overlap.
func (p *portable) slide(queries []lookahead.Query) {
	for i, query := range queries {
		p.moves.Slide(query.Board, &p.slid[i])
	}
}

// tabulationFor returns the weights that judge a query.
func (p *portable) tabulationFor(query int) *tabulation { return p.slots[min(query, len(p.slots)-1)] }
