package heuristics

import (
	"math"
	"slices"
)

// Weight is one number of an evaluation function, and where to search for it.
type Weight struct {
	Name string `json:"name"`
	// Meaning is the weight's formula: what it multiplies or controls.
	Meaning string  `json:"meaning,omitempty"`
	Start   float64 `json:"start"`
	Min     float64 `json:"min"`
	Max     float64 `json:"max"`
	// Fixed keeps the weight at Start.
	Fixed   bool `json:"fixed,omitempty"`
	Integer bool `json:"integer,omitempty"`
	// Log searches by ratios instead of differences. Min must be positive.
	Log bool `json:"log,omitempty"`
	// Switch comes before the value on the command line of an irace runner.
	Switch string `json:"switch,omitempty"`
	// Since is the game revision that added the weight, or 0 if it was always
	// there. A file from before it gets Off, which switches the feature off.
	Since int     `json:"since,omitempty"`
	Off   float64 `json:"off,omitempty"`
}

// MaxWeights is the most weights that a config or a weights file may have.
const MaxWeights = 10_000

// Space lists a game's weights. A slice of values has one for each, in this
// order. A point has a coordinate in [0, 1] for each weight that is not fixed.
type Space []Weight

// Starts returns the start values.
func (s Space) Starts() []float64 {
	values := make([]float64, len(s))
	for i, w := range s {
		values[i] = w.Start
	}
	return values
}

// Names returns the weights' names.
func (s Space) Names() []string {
	names := make([]string, len(s))
	for i, w := range s {
		names[i] = w.Name
	}
	return names
}

// Named returns values by their weights' names.
func (s Space) Named(values []float64) map[string]float64 {
	named := make(map[string]float64, len(s))
	for i, w := range s {
		named[w.Name] = values[i]
	}
	return named
}

// Index returns the place of the weight with exactly this name, or -1.
func (s Space) Index(name string) int {
	return slices.IndexFunc(s, func(w Weight) bool { return w.Name == name })
}

// Tuned returns the weights that are not fixed: the axes of a point.
func (s Space) Tuned() Space {
	return slices.DeleteFunc(slices.Clone(s), func(w Weight) bool { return w.Fixed })
}

// Point returns where values lie in the unit cube.
func (s Space) Point(values []float64) []float64 {
	point := make([]float64, 0, len(s))
	for i, w := range s {
		if !w.Fixed {
			point = append(point, w.coordinate(values[i]))
		}
	}
	return point
}

// Values returns the weights at a point, within their bounds and with integers
// rounded. The start's point gives exactly the start values.
func (s Space) Values(point []float64) []float64 {
	values := s.Starts()
	for i := range s {
		if w := &s[i]; !w.Fixed {
			values[i], point = w.value(point[0]), point[1:]
		}
	}
	return values
}

// span returns the ends of the weight's axis on its scale. An integer's axis
// reaches half a step past each bound, so that its end values get a full share.
func (w *Weight) span() (low, high float64) {
	low, high = w.Min, w.Max
	if w.Integer {
		low, high = low-0.5, high+0.5
	}
	if w.Log {
		return math.Log(low), math.Log(high)
	}
	return low, high
}

func (w *Weight) coordinate(value float64) float64 {
	low, high := w.span()
	if w.Log {
		value = math.Log(max(value, 0))
	}
	return min(max((value-low)/(high-low), 0), 1)
}

func (w *Weight) value(coordinate float64) float64 {
	if coordinate == w.coordinate(w.Start) {
		return w.Start
	}
	low, high := w.span()
	value := low + float64(coordinate*(high-low))
	if w.Log {
		value = math.Exp(value)
	}
	if w.Integer {
		value = math.Round(value) + 0 // adding zero turns -0 into 0
	}
	return min(max(value, w.Min), w.Max)
}
