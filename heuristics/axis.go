package heuristics

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/heurtune/heurtune/heuristics/option"
)

// These shape the axis of a weight that lacks a bound.
const (
	// reach is how many times its size the weight can move from its start.
	reach = 1e4
	// spreadsInSize is how many first mutations fit the part that is about linear.
	spreadsInSize = 4
)

// axis maps a weight's values to the coordinates from 0 to 1.
type axis struct {
	*Weight
	options []float64 // the values of a choice
	// grid is the distance between values, or 0 for a real number.
	grid float64
	// decimals is ten to the number of decimals that a multiple of Step needs.
	decimals float64
	// size is the width of the part around the start that is about linear, or 0
	// if the weight has both bounds or a log scale.
	size float64
	// least and most are the outermost values, and low and high the ends of the
	// axis, on its scale.
	least, most, low, high float64
	start                  float64 // the coordinate of Start
}

func newAxis(w *Weight) axis {
	a := axis{Weight: w, options: w.Choices.Values(), grid: w.Step, least: w.Min, most: w.Max}
	if w.Integer && w.Step == 0 {
		a.grid = 1
	}
	if w.Choices.Len() == 0 {
		a.limitOpenEnds()
		a.span()
	}
	a.start = a.coordinate(w.Start)
	return a
}

func (a *axis) limitOpenEnds() {
	if a.Bounded() {
		return
	}
	near, far := a.Start/reach, a.Start*reach
	if !a.Log {
		a.size = max(math.Abs(a.Start), spreadsInSize*a.spread())
		near, far = a.Start-reach*a.size, a.Start+reach*a.size
	}
	if a.Min == -Unbounded {
		a.least = min(near, far)
	}
	if a.Max == Unbounded {
		a.most = max(near, far)
	}
	if a.Integer {
		a.least, a.most = math.Ceil(max(a.least, -MaxInteger)), math.Floor(min(a.most, MaxInteger))
	}
}

// span lets the axis of a grid reach half a step past each end, so that the end
// values get a full share.
func (a *axis) span() {
	if a.Step > 0 {
		a.decimals = math.Pow10(max(countDecimals(a.Start), countDecimals(a.Step)))
		least, most := a.snap(a.least), a.snap(a.most)
		if least < a.least {
			least = a.snap(least + a.Step)
		}
		if most > a.most {
			most = a.snap(most - a.Step)
		}
		a.least, a.most = least, most
	}
	low, high := a.least-a.grid/2, a.most+a.grid/2
	if a.Log && a.least > 0 {
		low = max(low, a.least/2)
	} else if a.Log {
		high = min(high, a.most/2)
	}
	a.low, a.high = a.toScale(low), a.toScale(high)
}

func countDecimals(x float64) int {
	text := option.FormatNumber(x)
	if digits, exponent, ok := strings.Cut(text, "e"); ok {
		shift, _ := option.ParseNumber(exponent)
		return max(len(strings.TrimLeft(digits, "-"))-1-int(shift), 0)
	}
	_, decimals, _ := strings.Cut(text, ".")
	return len(decimals)
}

func (a *axis) toScale(value float64) float64 {
	switch {
	case a.Log && a.most < 0:
		return -math.Log(max(-value, 0))
	case a.Log:
		return math.Log(max(value, 0))
	case a.size > 0:
		return math.Asinh((value - a.Start) / a.size)
	}
	return value
}

// at returns the number at a coordinate, before any rounding.
func (a *axis) at(coordinate float64) float64 {
	scaled := a.low + float64(coordinate*(a.high-a.low))
	switch {
	case a.Log && a.most < 0:
		return -math.Exp(-scaled)
	case a.Log:
		return math.Exp(scaled)
	case a.size > 0:
		return a.Start + float64(a.size*math.Sinh(scaled))
	}
	return scaled
}

// snap returns the nearest number on the grid. Adding zero turns -0 into 0.
func (a *axis) snap(value float64) float64 {
	switch {
	case a.Step > 0:
		value = a.Start + float64(a.Step*math.Round((value-a.Start)/a.Step))
		if whole := math.Round(value * a.decimals); math.Abs(whole) < MaxInteger {
			value = whole / a.decimals
		}
		return value + 0
	case a.Integer:
		return math.Round(value) + 0
	}
	return value
}

func (a *axis) coordinate(value float64) float64 {
	if n := len(a.options); n > 0 {
		return (float64(max(slices.Index(a.options, value), 0)) + 0.5) / float64(n)
	}
	return min(max((a.toScale(value)-a.low)/(a.high-a.low), 0), 1)
}

func (a *axis) value(coordinate float64) float64 {
	switch n := float64(len(a.options)); {
	case coordinate == a.start, math.IsNaN(coordinate):
		return a.Start
	case n > 0:
		return a.options[int(min(max(coordinate*n, 0), n-1))]
	}
	return a.limit(a.snap(a.at(coordinate)))
}

func (a *axis) limit(value float64) float64 { return min(max(value, a.least), a.most) }

// width returns the length of axis that this many units take up near the start.
func (a *axis) width(units float64) float64 {
	if a.Log {
		return units / math.Abs(a.Start) / (a.high - a.low)
	}
	return (a.toScale(a.Start+units) - a.toScale(a.Start)) / (a.high - a.low)
}

// Axis describes one coordinate of a point.
type Axis struct {
	// Step is the width of one integer, step or ordered option near the start, or 0.
	Step float64
	// Spread is the first size of a mutation, or 0 if the axis's length is its scale.
	Spread float64
	// Options is the number of unordered options, or 0.
	Options int
}

func (a *axis) describe() (described Axis) {
	switch n := len(a.options); {
	case n > 0 && a.Ordered:
		return Axis{Step: 1 / float64(n)}
	case n > 0:
		return Axis{Options: n}
	case a.grid > 0:
		described.Step = a.coordinate(a.Start+a.grid/2) - a.coordinate(a.Start-a.grid/2)
	}
	if a.Spread > 0 || !a.Bounded() {
		described.Spread = a.width(a.spread())
	}
	return described
}

// spread is half of the start's size by default, which is about what a search
// takes from bounds that reach from 0 to twice the start.
func (a *axis) spread() float64 { return cmp.Or(a.Spread, max(math.Abs(a.Start)/2, a.grid), 1) }

// Nearest returns the value that the search could give w and that is nearest to
// this one: on its steps and within its bounds, or one of its options.
func (w Weight) Nearest(value float64) float64 {
	a := newAxis(&w)
	if len(a.options) > 0 {
		return slices.MinFunc(a.options, func(x, y float64) int { return cmp.Compare(math.Abs(x-value), math.Abs(y-value)) })
	}
	return a.limit(a.snap(value))
}
