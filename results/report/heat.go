package report

import (
	"fmt"
	"slices"
)

// heatMap shades each positional weight by its place between the matrix's
// smallest and largest.
type heatMap struct {
	Name  string
	Cells []heatCell // row by row
}

type heatCell struct {
	Text  string
	Shade int // 0 to 100
}

func (p Page) heatMaps() []heatMap {
	const side = 4
	var places []int
	for cell := range side * side {
		places = append(places, p.Config.Space.Index(fmt.Sprintf("position_%d_%d", cell/side, cell%side)))
	}
	if slices.Contains(places, -1) {
		return nil
	}
	return []heatMap{p.heatMap("start", p.Config.Space.Starts(), places), p.heatMap("tuned", p.Weights, places)}
}

func (p Page) heatMap(name string, values []float64, places []int) heatMap {
	var matrix []float64
	for _, at := range places {
		matrix = append(matrix, values[at])
	}
	heat, scale := heatMap{Name: name}, newAxis(matrix...)
	for _, at := range places {
		heat.Cells = append(heat.Cells, heatCell{weightText(p.Config.Space[at], values[at]), int(scale.place(values[at]))})
	}
	return heat
}
