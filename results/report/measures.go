package report

import (
	"slices"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/tuner"
	"github.com/heurtune/heurtune/tuner/stats"
)

// measureRow is a measure or an exact figure, for start and for tuned.
type measureRow struct {
	Label        string
	Start, Tuned measureCell
}

type measureCell struct {
	Text, Interval string
	Bar            string // a width, for a rate
}

func (p Page) measures() (rows []measureRow) {
	if p.Result == nil {
		return nil
	}
	start, tuned := p.Result.Start, p.Result.Tuned
	for _, after := range tuned.Measures {
		at := slices.IndexFunc(start.Measures, func(m tuner.Measurement) bool { return m.Name == after.Name })
		if at >= 0 && !(after.Rate && after.Mean == start.Measures[at].Mean && (after.Mean == 0 || after.Mean == 1)) {
			rows = append(rows, measureRow{after.Label, newMeasureCell(start.Measures[at]), newMeasureCell(after)})
		}
	}
	for _, after := range tuned.Exact {
		if at := slices.IndexFunc(start.Exact, func(f heuristics.Figure) bool { return f.Name == after.Name }); at >= 0 {
			rows = append(rows, measureRow{after.Label, exactCell(start.Exact[at]), exactCell(after)})
		}
	}
	return rows
}

func newMeasureCell(m tuner.Measurement) measureCell {
	if m.Rate {
		return measureCell{stats.Percent(m.Mean), stats.Percent(m.CI95[0]) + " to " + stats.Percent(m.CI95[1]), percent(100 * m.Mean)}
	}
	mean, low, high := m.Rounded()
	return measureCell{Text: mean, Interval: low + " to " + high}
}

func exactCell(figure heuristics.Figure) measureCell {
	return measureCell{Text: stats.Fixed(figure.Value, 4), Interval: "exact"}
}
