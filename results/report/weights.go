package report

import (
	"cmp"
	"math"
	"slices"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/option"
	"github.com/heurtune/heurtune/tuner/stats"
)

// weightCard is a number's path from its start: between its bounds, or if it
// lacks one, between the farthest values that it has had.
type weightCard struct {
	Name, Meaning   string
	Start, Value    string
	Exact           string
	Min, Max, Scale string
	Path            string // empty if the weight is fixed
	Pressed         string // "min", "max" or empty
	Inactive        bool
}

// weightCards leaves the cells of tables and the tuned choices to their own sections.
func (p Page) weightCards(pressed []string, active []bool) (cards []weightCard) {
	var places []int
	for i, weight := range p.Config.Space {
		if weight.Table.Name == "" && !isTunedChoice(weight) {
			places = append(places, i)
		}
	}
	// All paths together have so many points, whatever the number of weights.
	const allPoints, mostPoints = 30_000, 100
	points := min(max(allPoints/max(len(places), 1), 2), mostPoints, len(p.History))
	for _, i := range places {
		weight := p.Config.Space[i]
		card := weightCard{
			Name: weight.Name, Meaning: weight.Meaning, Start: weightText(weight, weight.Start),
			Value: weightText(weight, p.Weights[i]), Exact: weight.Literal(p.Weights[i]).Text, Inactive: !active[i],
		}
		if !weight.Fixed {
			p.drawPath(&card, i, points)
			card.Pressed = pressed[i]
		}
		if weight.Log {
			card.Scale = "log"
		}
		cards = append(cards, card)
	}
	return cards
}

func (p Page) drawPath(card *weightCard, place, points int) {
	weight := p.Config.Space[place]
	games, values := []float64{0}, []float64{weight.Start}
	for i := range points {
		at := p.History[(i+1)*len(p.History)/points-1]
		games, values = append(games, float64(at.Games)), append(values, at.Recommended[place])
	}
	card.Min, card.Max = option.FormatNumber(weight.Min), option.FormatNumber(weight.Max)
	if !weight.Bounded() || weight.Spread > 0 { // its bounds then say nothing of its scale
		weight.Min, weight.Max = slices.Min(values), slices.Max(values)
		card.Min, card.Max = weightText(weight, weight.Min), weightText(weight, weight.Max)
	}
	// A live run's history may be ahead of its checkpoint.
	pen := pen{x: axis{0, max(games[points], 1)}, y: axis{1, 0}}
	for i, value := range values {
		height := 0.5
		if weight.Min < weight.Max {
			height = heuristics.Space{weight}.Point([]float64{value})[0]
		}
		pen.to(games[i], height)
	}
	card.Path = pen.lift("").Points
}

func weightText(weight heuristics.Weight, value float64) string {
	if exact := weight.Literal(value).Text; weight.Integer || weight.Choices.Len() > 0 || len(exact) < 7 && math.Abs(value) < 1000 {
		return cmp.Or(exact, `""`)
	}
	return stats.Number(value)
}
