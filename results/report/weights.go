package report

import (
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/option"
	"github.com/heurtune/heurtune/tuner/stats"
)

// weightCard is a weight's path from its start, between its bounds.
type weightCard struct {
	Name, Meaning   string
	Start, Value    string
	Exact           string
	Min, Max, Scale string
	Path            string // empty if the weight is fixed
	Pressed         string // "min", "max" or empty
}

func (p Page) weightCards(pressed []string) (cards []weightCard) {
	// All paths together have so many points, whatever the number of weights.
	const allPoints, mostPoints = 30_000, 100
	points := min(max(allPoints/max(len(p.Config.Space), 1), 2), mostPoints, len(p.History))
	for i, weight := range p.Config.Space {
		card := weightCard{
			Name: weight.Name, Meaning: weight.Meaning, Start: weightText(weight, weight.Start),
			Value: weightText(weight, p.Weights[i]), Exact: option.FormatNumber(p.Weights[i]),
		}
		if !weight.Fixed {
			card.Min, card.Max = option.FormatNumber(weight.Min), option.FormatNumber(weight.Max)
			card.Path, card.Pressed = p.path(i, points), pressed[i]
		}
		if weight.Log {
			card.Scale = "log"
		}
		cards = append(cards, card)
	}
	return cards
}

func (p Page) path(weight, points int) string {
	pen := pen{x: axis{0, 1}, y: axis{1, 0}}
	if points > 0 { // a live run's history may be ahead of its checkpoint
		pen.x.high = float64(p.History[len(p.History)-1].Games)
	}
	pen.to(0, p.coordinate(weight, p.Config.Space[weight].Start))
	for i := range points {
		at := p.History[(i+1)*len(p.History)/points-1]
		pen.to(float64(at.Games), p.coordinate(weight, at.Recommended[weight]))
	}
	return pen.lift("").Points
}

func (p Page) coordinate(weight int, value float64) float64 {
	return p.Config.Space[weight : weight+1].Point([]float64{value})[0]
}

func weightText(weight heuristics.Weight, value float64) string {
	if exact := option.FormatNumber(value); weight.Integer || len(exact) < 7 {
		return exact
	}
	return stats.Number(value)
}
