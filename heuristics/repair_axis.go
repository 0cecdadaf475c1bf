package heuristics

import (
	"math"
)

// usual returns the length of axis that a first mutation covers.
func (a *axis) usual() float64 {
	const withoutSpread = 0.2
	if spread := a.describe().Spread; spread > 0 {
		return spread
	}
	return withoutSpread
}

// stride returns how many units a first mutation covers at a coordinate.
func (a *axis) stride(coordinate float64) float64 {
	const h = 1e-4
	return (a.at(coordinate+h) - a.at(coordinate-h)) / (2 * h) * a.usual()
}

// distance counts first mutations. Any two unordered options are one apart.
func (a *axis) distance(from, to float64) float64 {
	if len(a.options) > 0 && !a.Ordered {
		return 1
	}
	return math.Abs(to-from) / a.usual()
}

// neighbours returns the coordinates of all other options, or of a few near values.
func (a *axis) neighbours(coordinate float64) (near []float64) {
	here := a.value(coordinate)
	values := a.options
	if len(values) == 0 {
		values = nil
		steps := []float64{1, 2, 3, 4, 8, 16}
		unit := a.grid
		if unit == 0 {
			steps, unit = []float64{1e-3, 0.1, 1}, a.stride(coordinate)
		}
		for _, step := range steps {
			values = append(values, a.limit(here-step*unit), a.limit(here+step*unit))
		}
	}
	for _, value := range values {
		if value != here {
			near = append(near, a.coordinate(value))
		}
	}
	return near
}
