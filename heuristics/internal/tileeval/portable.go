package tileeval

import (
	"math/bits"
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
	// Slots with the same weights share one of the lookups.
	slots, lookups []*lookup
	slid           [lookahead.MostQueries][4]board.Board
}

// lookup is a set of weights, tabulated.
type lookup struct {
	features
	weights []float64
	entries entries
	// diagonals has a diagonal pair's part by its ranks.
	diagonals [16][16]int32
	// traps has the part of as many traps as its index has bits.
	traps [256]int32
	// changes has those of each new tile that has been tabulated.
	changes   [lookahead.MostTiles + 1]changes
	tabulated [lookahead.MostTiles + 1]bool
	// safety has the bits of a sum of entries that each rule out any peril in 2048.
	safety entry
}

// NewPortableJudge returns a judge that needs no vector instructions, with at most so many slots.
func (e *Evaluator) NewPortableJudge(slots int) lookahead.Judge {
	p := portable{Evaluator: e, moves: e.slider(), slots: make([]*lookup, min(slots, portableSlots))}
	for range p.slots {
		p.lookups = append(p.lookups, &lookup{features: newFeatures(e)})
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
	at := slices.IndexFunc(p.lookups, func(l *lookup) bool { return slices.Equal(l.weights, weights) })
	if at < 0 {
		at = slices.IndexFunc(p.lookups, func(l *lookup) bool { return !slices.Contains(p.slots, l) })
		p.lookups[at].load(weights)
	}
	p.slots[slot] = p.lookups[at]
}

func (l *lookup) load(weights []float64) {
	l.weights = append(l.weights[:0], weights...)
	l.Prepare(&l.Tables, weights)
	l.entries.fill(&l.features)
	l.safety = mergeMask | 30<<emptyShift
	if l.Detailed { // moves can be forced with more empty cells than one
		l.safety = mergeMask | 2<<emptyShift
	}
	for trapped := range l.traps {
		l.traps[trapped] = TermUnit * l.Trap[0] * int32(bits.OnesCount(uint(trapped)))
	}
	clear(l.tabulated[:])
	if l.hasDiagonals() {
		for ranks := range 256 {
			l.diagonals[ranks/16][ranks%16] = l.diagonal(ranks/16, ranks%16)
		}
	}
}

// slide makes all moves before any is judged, so that the waits for the tables overlap.
func (p *portable) slide(queries []lookahead.Query) {
	for i, query := range queries {
		p.moves.Slide(query.Board, &p.slid[i])
	}
}

// lookupFor returns the weights that judge a query.
func (p *portable) lookupFor(query int) *lookup { return p.slots[min(query, len(p.slots)-1)] }

func (l *lookup) freedom(sum entry) int32 {
	return TermUnit * l.Freedom[freedomIndex(int(sum&emptyMask>>emptyShift), int(sum&mergeMask>>mergeShift))&15]
}
