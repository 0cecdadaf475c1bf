package memory

import "github.com/heurtune/heurtune/heuristics"

// turnUnit puts the turns of an outcome's games above what [heuristics.PairOf] reads in its Detail.
const turnUnit = 1 << 4

func turns(o heuristics.Outcome) float64 { return float64(o.Detail / turnUnit) }

var solitaireMeasures = []heuristics.Measure{{Name: "turns", Label: "turns", Of: turns}}

var duelMeasures = []heuristics.Measure{
	{Name: "won", Label: "won", Rate: true, Of: func(o heuristics.Outcome) float64 { return float64(heuristics.PairOf(o).Wins) / 2 }},
	{Name: "drawn", Label: "drawn", Rate: true, Of: func(o heuristics.Outcome) float64 { return float64(heuristics.PairOf(o).Draws) / 2 }},
	{Name: "moves", Label: "moves of both players", Of: func(o heuristics.Outcome) float64 { return float64(o.Moves) / 2 }},
	{Name: "turns", Label: "turns of both players", Of: func(o heuristics.Outcome) float64 { return turns(o) / 2 }},
}
