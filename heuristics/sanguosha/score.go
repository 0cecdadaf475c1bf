package sanguosha

import (
	engine "github.com/heurtune/heurtune/engine/sanguosha"
	"github.com/heurtune/heurtune/heuristics"
)

// An Outcome's Detail has a byte for each play of the deal: the winning side.
const bitsPerPlay = 8

func winnerOf(outcome heuristics.Outcome, play int) engine.Role {
	return engine.Role(outcome.Detail >> (bitsPerPlay * play))
}

// tally adds one play of a deal to its outcome.
func (g *game) tally(outcome *heuristics.Outcome, play int, result engine.Result) {
	outcome.Moves += uint32(result.Moves)
	outcome.Detail |= uint64(result.Winner) << (bitsPerPlay * play)
	switch {
	case result.Winner == g.sides[play]:
		outcome.Score += 1 / float64(len(g.sides))
	case g.side == engine.Unknown && (result.Winner == engine.Unknown || result.Winner == engine.Renegade):
		outcome.Score += 0.25
	}
}

// pair counts a play that a renegade wins as a draw, as the score does.
func (g *game) pair(outcome heuristics.Outcome) (pair heuristics.Pair) {
	for play, side := range g.sides {
		switch winnerOf(outcome, play) {
		case side:
			pair.Wins++
		case engine.Unknown, engine.Renegade:
			pair.Draws++
		}
	}
	return pair
}

var winMeasures = map[engine.Role]heuristics.Measure{
	engine.Lord:     {Name: "wins_as_lord", Label: "wins as lord and loyalists"},
	engine.Rebel:    {Name: "wins_as_rebels", Label: "wins as rebels"},
	engine.Renegade: {Name: "wins_as_renegade", Label: "wins as renegade"},
}

func (g *game) measures() (measures []heuristics.Measure) {
	for play, side := range g.sides {
		measure := winMeasures[side]
		measure.Rate, measure.Of = true, func(outcome heuristics.Outcome) float64 {
			if winnerOf(outcome, play) == side {
				return 1
			}
			return 0
		}
		measures = append(measures, measure)
	}
	if g.side != engine.Renegade && g.rules.Count(engine.Renegade) > 0 {
		measures = append(measures, g.share("renegade_wins", "won by a renegade", engine.Renegade))
	}
	return append(measures, g.share("draws", "drawn", engine.Unknown))
}

// share measures the plays that end with the given winner.
func (g *game) share(name, label string, winner engine.Role) heuristics.Measure {
	return heuristics.Measure{Name: name, Label: label, Rate: true, Of: func(outcome heuristics.Outcome) float64 {
		count := 0
		for play := range g.sides {
			if winnerOf(outcome, play) == winner {
				count++
			}
		}
		return float64(count) / float64(len(g.sides))
	}}
}
