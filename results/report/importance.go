package report

import (
	"cmp"
	"math"
	"slices"

	"github.com/heurtune/heurtune/tuner"
)

type importanceTable struct {
	Games string
	Zero  string // where no change lies on each row's scale
	Rows  []importanceRow
}

type importanceRow struct {
	scoreCard
	Verdict      tuner.Verdict
	From, At, To string // the interval and the mean on the scale
	size         float64
}

// importance lists the weights that matter most first.
func (p Page) importance() *importanceTable {
	if p.Importance == nil {
		return nil
	}
	ends := []float64{0}
	for _, change := range p.Importance.Changes {
		ends = append(ends, change.CI95[:]...)
	}
	scale := newAxis(ends...).padded()
	table := &importanceTable{Games: count(p.Importance.Games), Zero: percent(scale.place(0))}
	for i, change := range p.Importance.Changes {
		table.Rows = append(table.Rows, importanceRow{
			scoreCard: newScoreCard(p.Importance.Names[i], change.Estimate), Verdict: change.Verdict, size: math.Abs(change.Mean),
			From: percent(scale.place(change.CI95[0])), At: percent(scale.place(change.Mean)), To: percent(scale.place(change.CI95[1])),
		})
	}
	slices.SortStableFunc(table.Rows, func(a, b importanceRow) int { return cmp.Compare(b.size, a.size) })
	return table
}
