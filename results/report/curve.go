package report

import "slices"

// curve is the population's mean score by games played, beside the held-out scores.
func (p Page) curve() *chart {
	if len(p.History) == 0 {
		return nil
	}
	var scores []float64
	for _, at := range p.History {
		scores = append(scores, at.Score)
	}
	if p.Result != nil {
		scores = append(scores, p.Result.Start.Mean, p.Result.Tuned.Mean)
	}
	end := float64(p.History[len(p.History)-1].Games)
	pen := pen{x: axis{0, end}, y: newAxis(scores...).padded().flipped()}

	for _, at := range p.History {
		pen.to(float64(at.Games), at.Score+at.Stderr)
	}
	for _, at := range slices.Backward(p.History) {
		pen.to(float64(at.Games), at.Score-at.Stderr)
	}
	shapes := []shape{pen.lift("band")}
	level := func(class string, score float64) {
		pen.to(0, score)
		pen.to(end, score)
		shapes = append(shapes, pen.lift(class))
	}
	if p.Result != nil {
		level("level start", p.Result.Start.Mean)
		level("level tuned", p.Result.Tuned.Mean)
	}
	pen.to(0, p.History[0].Score) // the first generation's games began at 0
	for _, at := range p.History {
		pen.to(float64(at.Games), at.Score)
	}
	return pen.chart("Mean "+p.Info.Metric+" of each generation", "games played", append(shapes, pen.lift("population")))
}
