package memory

import "github.com/heurtune/heurtune/heuristics"

// An outcome's Detail is a sum over its games, one from each seat: wins in the
// lowest two bits, draws in the next two, and turns above.
const (
	winUnit  = 1
	drawUnit = 1 << 2
	turnUnit = 1 << 4
)

func detail(turns, lead int) uint64 {
	packed := uint64(turns) * turnUnit
	switch {
	case lead > 0:
		packed += winUnit
	case lead == 0:
		packed += drawUnit
	}
	return packed
}

func turns(o heuristics.Outcome) float64 { return float64(o.Detail / turnUnit) }

var solitaireMeasures = []heuristics.Measure{{Name: "turns", Label: "turns", Of: turns}}

var duelMeasures = []heuristics.Measure{
	{Name: "won", Label: "won", Rate: true, Of: func(o heuristics.Outcome) float64 { return float64(o.Detail%drawUnit) / 2 }},
	{Name: "drawn", Label: "drawn", Rate: true, Of: func(o heuristics.Outcome) float64 { return float64(o.Detail%turnUnit/drawUnit) / 2 }},
	{Name: "moves", Label: "moves of both players", Of: func(o heuristics.Outcome) float64 { return float64(o.Moves) / 2 }},
	{Name: "turns", Label: "turns of both players", Of: func(o heuristics.Outcome) float64 { return turns(o) / 2 }},
}
