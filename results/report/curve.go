package report

import (
	"slices"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/tuner"
)

// curve is the answer's and the population's scores by games played, beside the
// held-out scores.
type curve struct {
	Chart     *chart
	HasAnswer bool
	// HasPopulation is false if its members play each other, and so are level.
	HasPopulation bool
}

func (p Page) curve() *curve {
	if len(p.History) == 0 {
		return nil
	}
	var scores []float64
	for _, at := range p.History {
		scores = append(scores, at.Score)
	}
	// Generations that the first release stored have no trend.
	answers := slices.DeleteFunc(slices.Clone(p.History), func(at tuner.Overview) bool { return at.AnswerGames == 0 && at.AnswerTrend == 0 })
	for _, at := range answers {
		scores = append(scores, at.AnswerTrend)
	}
	if p.Result != nil {
		scores = append(scores, p.Result.Start.Mean, p.Result.Tuned.Mean)
	}
	end := float64(p.History[len(p.History)-1].Games)
	pen := pen{x: axis{0, end}, y: newAxis(scores...).padded().flipped()}

	var shapes []shape
	hasPopulation := p.Info.Opponent != heuristics.OpponentSelf
	population := func(class string, scores []float64) {
		for i, at := range p.History {
			pen.to(float64(at.Games), scores[i])
		}
		if line := pen.lift(class); hasPopulation {
			shapes = append(shapes, line)
		}
	}
	population("single", scores)
	level := func(class string, score float64) {
		pen.to(0, score)
		pen.to(end, score)
		shapes = append(shapes, pen.lift(class))
	}
	if p.Result != nil {
		level("level start", p.Result.Start.Mean)
		level("level tuned", p.Result.Tuned.Mean)
	}
	trend := smooth(scores[:len(p.History)])
	pen.to(0, trend[0]) // the first generation's games began at 0
	population("population", trend)
	for _, at := range answers {
		pen.to(float64(at.Games), at.AnswerTrend)
	}
	if len(answers) > 0 {
		shapes = append(shapes, pen.lift("answer"))
	}
	return &curve{pen.chart("Mean "+p.Info.Metric+" of each generation", "games played", shapes), len(answers) > 0, hasPopulation}
}

// smooth averages each score with its neighbours, because one generation has
// few seeds. The window starts narrow, where the curve is steep.
func smooth(scores []float64) []float64 {
	trend := make([]float64, len(scores))
	for i := range scores {
		reach := min(i/3, len(scores)/12)
		window := scores[i-reach : min(i+reach+1, len(scores))]
		for _, score := range window {
			trend[i] += score / float64(len(window))
		}
	}
	return trend
}
