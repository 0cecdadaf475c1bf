package heuristics

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/heurtune/heurtune/heuristics/option"
)

// Weight is one number of an evaluation function, and where to search for it.
type Weight struct {
	Name string `json:"name"`
	// Meaning is the weight's formula: what it multiplies or controls.
	Meaning string  `json:"meaning,omitempty"`
	Start   float64 `json:"start"`
	// Min may be -[Unbounded], and Max [Unbounded].
	Min float64 `json:"min"`
	Max float64 `json:"max"`
	// Fixed keeps the weight at Start.
	Fixed   bool `json:"fixed,omitempty"`
	Integer bool `json:"integer,omitempty"`
	// Log searches by ratios instead of differences. The range must not reach zero.
	Log bool `json:"log,omitempty"`
	// Switch comes before the value on the command line of an irace runner.
	Switch string `json:"switch,omitempty"`
	// Since is the game revision that added the weight, or 0 if it was always
	// there. A file from before it gets Off, which switches the feature off.
	Since int     `json:"since,omitempty"`
	Off   float64 `json:"off,omitempty"`

	// Spread is the first size of a mutation, in the weight's own units. 0 leaves
	// it to the bounds, or without them to the size of Start.
	Spread float64 `json:"spread,omitempty"`
	// Step keeps the values at Start plus its whole multiples.
	Step float64 `json:"step,omitempty"`
	// Choices lists all that the weight can be. [Choices.Values] says which
	// number stands for each, in Start too. They have no order unless Ordered is set.
	Choices Choices `json:"choices,omitzero"`
	Ordered bool    `json:"ordered,omitempty"`
	// Table is set for a cell of a table.
	Table Table `json:"table,omitzero"`
	// Tie is 0, or a number that marks the weights that share one value.
	Tie int `json:"tie,omitempty"`
	// When is a condition on other weights. Unless it holds, this one is
	// inactive: it stays at Start, and programs and weights files do not get it.
	When string `json:"when,omitempty"`
	// Constraints has conditions that every candidate meets, one on each line.
	// They may name any weights, so it does not matter which weight has them.
	Constraints string `json:"constraints,omitempty"`
	// Place is where the weight stands in a bot's own files, such as "bot.py:Weights.holes".
	Place string `json:"place,omitempty"`
}

// Unbounded is the Max, and negated the Min, of a weight with no such bound.
const Unbounded = math.MaxFloat64

// MaxInteger is the largest size of an integer weight. Beyond it, a float64
// stops holding halves, which rounding needs.
const MaxInteger = 1e15

// Bounded reports whether w has both bounds.
func (w Weight) Bounded() bool { return w.Min > -Unbounded && w.Max < Unbounded }

// MaxWeights is the most weights that a config or a weights file may have,
// counting each cell of a table.
const MaxWeights = 10_000

// Space lists a game's weights. A slice of values has one for each, in this
// order. A point has a coordinate in [0, 1] for each of [Space.Tuned].
type Space []Weight

// Starts returns the start values.
func (s Space) Starts() []float64 {
	values := make([]float64, len(s))
	for i := range s {
		values[i] = s[i].Start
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

// Typed returns the active weights as JSON by their names: a table as nested
// arrays, and a choice as its option.
func (s Space) Typed(values []float64) map[string]json.RawMessage {
	typed, active := map[string]json.RawMessage{}, s.Active(values)
	for _, group := range s.Groups() {
		if active[group.Places[0]] {
			typed[group.Name] = json.RawMessage(group.Nest("[", ",", "]", func(place int) string {
				return string(s[place].JSON(values[place]))
			}))
		}
	}
	return typed
}

// Index returns the place of the weight with exactly this name, or -1.
func (s Space) Index(name string) int {
	return slices.IndexFunc(s, func(w Weight) bool { return w.Name == name })
}

// Constraints returns the constraints of all the weights.
func (s Space) Constraints() (constraints []string) {
	for _, w := range s {
		constraints = append(constraints, strings.FieldsFunc(w.Constraints, func(r rune) bool { return r == '\n' })...)
	}
	return constraints
}

// axes returns each weight's axis, or -1 if it is fixed, and the place of each
// axis's first weight.
func (s Space) axes() (axisOf, firsts []int) {
	axisOf = make([]int, len(s))
	tied := map[int]int{}
	for i := range s {
		w := &s[i]
		switch axis, known := tied[w.Tie]; {
		case w.Fixed:
			axisOf[i] = -1
		case known:
			axisOf[i] = axis
		default:
			if axisOf[i], firsts = len(firsts), append(firsts, i); w.Tie != 0 {
				tied[w.Tie] = axisOf[i]
			}
		}
	}
	return axisOf, firsts
}

// Tuned returns the axes of a point: the weights that are not fixed, and of
// those that share a value only the first.
func (s Space) Tuned() Space {
	_, firsts := s.axes()
	tuned := make(Space, len(firsts))
	for i, place := range firsts {
		tuned[i] = s[place]
	}
	return tuned
}

// Point returns where values lie in the unit cube.
func (s Space) Point(values []float64) []float64 {
	_, firsts := s.axes()
	point := make([]float64, len(firsts))
	for i, place := range firsts {
		a := newAxis(&s[place])
		point[i] = a.coordinate(values[place])
	}
	return point
}

// Values is [Domain.Values], for a caller that has few points.
func (s Space) Values(point []float64) []float64 { return s.Domain().Values(point) }

// Active is [Domain.Active], for a caller that has few sets of values.
func (s Space) Active(values []float64) []bool { return s.Domain().Active(values) }

// Suggest answers a name that is no single weight or cell.
func (s Space) Suggest(name string) string {
	for _, table := range s.Tables() {
		if strings.HasPrefix(name+"[", table.Name+"[") {
			return fmt.Sprintf("the cells of %s are %s to %s", table.Name, table.CellName(0), table.CellName(table.Size()-1))
		}
	}
	var names []string
	for _, g := range s.Groups() {
		names = append(names, g.Name)
	}
	return option.Suggest(name, names)
}
