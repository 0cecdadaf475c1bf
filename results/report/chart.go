package report

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/heurtune/heurtune/tuner/stats"
)

// chart is drawn in per cent of its box, so that it stretches to any screen
// while its text and lines keep their size. Plotting libraries fix a size.
type chart struct {
	Title, XLabel  string
	XTicks, YTicks []tick
	Shapes         []shape
}

type tick struct {
	At    string // per cent from the left, or from the top
	Label string
}

// shape is a line or an area, styled by its class.
type shape struct{ Class, Points string }

// axis maps values to per cent of a length.
type axis struct{ low, high float64 }

// newAxis covers values, and has a width even if they are all equal.
func newAxis(values ...float64) axis {
	a := axis{math.Inf(1), math.Inf(-1)}
	for _, value := range values {
		a = axis{min(a.low, value), max(a.high, value)}
	}
	if size := max(math.Abs(a.low), math.Abs(a.high)); a.high-a.low <= size*1e-12 {
		return axis{a.low - max(size/10, 1), a.high + max(size/10, 1)}
	}
	return a
}

func (a axis) padded() axis {
	margin := (a.high - a.low) / 20
	return axis{a.low - margin, a.high + margin}
}

// flipped runs from the top, as SVG's y does.
func (a axis) flipped() axis { return axis{a.high, a.low} }

func (a axis) place(value float64) float64 { return 100 * (value - a.low) / (a.high - a.low) }

// ticks returns about five round values, few enough to fit on a phone.
func (a axis) ticks() (ticks []tick) {
	const most = 5
	low, high := min(a.low, a.high), max(a.low, a.high)
	step := math.Pow(10, math.Floor(math.Log10((high-low)/most)))
	for _, factor := range []float64{2, 2.5, 2} { // 1, 2, 5, 10
		if (high-low)/step > most {
			step *= factor
		}
	}
	first := math.Ceil(low / step)
	for i := range most + 1 {
		if value := (first + float64(i)) * step; value <= high {
			ticks = append(ticks, tick{percent(a.place(value)), tickLabel(value, step)})
		}
	}
	return ticks
}

func tickLabel(value, step float64) string {
	switch {
	case value == 0:
		return "0"
	case step >= 5e8 || step < 1e-6: // as many digits as tell it from its neighbours
		digits := int(math.Floor(math.Log10(math.Abs(value)*1.01)) - math.Floor(math.Log10(step*1.01)))
		return strconv.FormatFloat(value, 'e', max(digits, 0), 64)
	case step >= 5e5:
		return stats.Fixed(value/1e6, stats.Decimals(step/1e6, 1)) + "M"
	case step >= 1e3:
		return stats.Fixed(value/1e3, 0) + "k"
	default:
		return stats.Fixed(value, stats.Decimals(step*1.01, 1)) // 1.01 outweighs rounding
	}
}

func percent(place float64) string { return fmt.Sprintf("%.1f%%", place) }

// pen gathers the points of a shape.
type pen struct {
	x, y   axis
	points strings.Builder
}

func (p *pen) to(x, y float64) { fmt.Fprintf(&p.points, "%.4g,%.4g ", p.x.place(x), p.y.place(y)) }

// lift returns the shape so far, and starts another.
func (p *pen) lift(class string) shape {
	defer p.points.Reset()
	return shape{class, p.points.String()}
}

func (p *pen) chart(title, xLabel string, shapes []shape) *chart {
	return &chart{Title: title, XLabel: xLabel, XTicks: p.x.ticks(), YTicks: p.y.ticks(), Shapes: shapes}
}
