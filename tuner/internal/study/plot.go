package main

import (
	"image/color"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// never is where the plot shows a score that was not reached.
const never = 1.4

// drawPlot shows each row's share, with a line for each problem.
func drawPlot(path string, rows []row) error {
	if rows = slices.DeleteFunc(rows, func(r row) bool { return r.verdict() == unplayed }); len(rows) == 0 {
		return nil
	}
	var labels []string
	var points [2]plotter.XYs // for the small and the large budget
	for _, r := range slices.Backward(rows) {
		if !slices.Contains(labels, r.problem.name) {
			labels = append(labels, r.problem.name)
		}
		size := slices.Index(r.problem.budgets, r.budget)
		points[size] = append(points[size], plotter.XY{X: min(r.share(), never), Y: float64(len(labels) - 1)})
	}
	p := plot.New()
	p.Title.Text = "Games that ga needs for the best peer's final score"
	p.X.Label.Text, p.X.Scale = "share of the peer's games (less is better)", plot.LogScale{}
	p.X.Tick.Marker = plot.ConstantTicks{
		{Value: 0.125, Label: "≤ 1/8"}, {Value: 0.25, Label: "1/4"}, {Value: 0.5, Label: "1/2"}, {Value: 1, Label: "1"}, {Value: never, Label: "more"},
	}
	p.NominalY(labels...)
	p.Add(plotter.NewGrid())
	for size, style := range []draw.GlyphStyle{
		{Color: color.RGBA{R: 184, G: 100, A: 255}, Radius: 5, Shape: draw.RingGlyph{}},
		{Color: color.RGBA{R: 21, G: 101, B: 192, A: 255}, Radius: 3, Shape: draw.CircleGlyph{}},
	} {
		scatter := &plotter.Scatter{XYs: points[size], GlyphStyle: style}
		p.Add(scatter)
		p.Legend.Add([]string{"small budget", "large budget"}[size], scatter)
	}
	p.Legend.Top, p.Legend.Left = true, true
	p.X.Min, p.X.Max, p.Y.Min, p.Y.Max = 0.11, 1.6, -0.5, float64(len(labels))+1
	return p.Save(6.5*vg.Inch, 5.5*vg.Inch, path)
}
