package heuristics

import (
	"math"
	"slices"
)

// Grid returns a point for each setting of the weights that meets the
// constraints. It returns nil if there are more than most settings, counting
// those that break one.
func (d *Domain) Grid(most int) [][]float64 {
	points := [][]float64{d.space.Point(d.space.Starts())}
	for _, axis := range d.governorsFirst() {
		levels, place := d.axes[axis].levels(most), d.places[axis][0]
		var varied [][]float64
		for _, point := range points {
			taken := levels
			if d.space[place].When != "" && !d.Active(d.raw(point))[place] {
				taken = []float64{point[axis]}
			}
			if taken == nil || len(varied)+len(taken) > most {
				return nil
			}
			for _, level := range taken {
				point[axis] = level
				varied = append(varied, slices.Clone(point))
			}
		}
		points = varied
	}
	return slices.DeleteFunc(points, func(point []float64) bool { return d.Broken(d.raw(point)) != nil })
}

// governorsFirst returns the axes, each after those that its condition reads.
func (d *Domain) governorsFirst() (axes []int) {
	for axis := range d.axes {
		if d.axes[axis].When == "" {
			axes = append(axes, axis)
		}
	}
	for _, c := range d.conditions {
		axes = append(axes, slices.DeleteFunc(d.axesOf(c.governs), func(axis int) bool { return d.axes[axis].When != c.text })...)
	}
	return axes
}

// levels returns the coordinate of each value, or nil if there are more than most.
func (a *axis) levels(most int) (levels []float64) {
	for _, option := range a.options {
		levels = append(levels, a.coordinate(option))
	}
	if steps := math.Round((a.most - a.least) / a.grid); levels == nil && steps < float64(most) {
		for step := range int(steps) + 1 {
			levels = append(levels, a.coordinate(a.least+float64(step)*a.grid))
		}
	}
	return levels
}
