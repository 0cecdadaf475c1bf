package report

import (
	"slices"

	"github.com/heurtune/heurtune/results/internal/matrix"
)

// heatMap shades each positional weight by its place between the matrix's
// smallest and largest.
type heatMap struct {
	Name    string
	Columns int
	Cells   []heatCell // row by row
}

type heatCell struct {
	Text  string
	Shade int // 0 to 100
}

func (p Page) heatMaps() []heatMap {
	rows := matrix.Find(p.Config.Space.Names())
	if rows == nil {
		return nil
	}
	return []heatMap{p.heatMap("start", p.Config.Space.Starts(), rows), p.heatMap("tuned", p.Weights, rows)}
}

func (p Page) heatMap(name string, values []float64, rows [][]int) heatMap {
	places := slices.Concat(rows...)
	var shown []float64
	for _, at := range places {
		shown = append(shown, values[at])
	}
	heat, scale := heatMap{Name: name, Columns: len(rows[0])}, newAxis(shown...)
	for _, at := range places {
		heat.Cells = append(heat.Cells, heatCell{weightText(p.Config.Space[at], values[at]), int(scale.place(values[at]))})
	}
	return heat
}
