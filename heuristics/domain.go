package heuristics

import (
	"fmt"
	"math"
	"slices"

	"github.com/heurtune/heurtune/heuristics/internal/condition"
)

// Domain is a Space with its axes, conditions and constraints worked out. It is
// safe for concurrent use.
type Domain struct {
	space  Space
	axes   []axis
	axisOf []int   // for each weight, or -1 if it is fixed
	places [][]int // for each axis, its weights
	// conditions come after those of the weights that they read.
	conditions  []rule
	constraints []rule
	err         error
}

// rule is a constraint, or the condition of some weights.
type rule struct {
	condition.Condition
	text    string
	governs []int
}

// Domain works s out. After a mistake in an expression, which [Domain.Err]
// returns, it has no conditions and no constraints.
func (s Space) Domain() *Domain {
	axisOf, firsts := s.axes()
	d := &Domain{space: slices.Clone(s), axisOf: axisOf, places: make([][]int, len(firsts))}
	for _, place := range firsts {
		d.axes = append(d.axes, newAxis(&d.space[place]))
	}
	for place, axis := range axisOf {
		if axis >= 0 {
			d.places[axis] = append(d.places[axis], place)
		}
	}
	d.conditions, d.constraints, d.err = parseRules(s)
	return d
}

// Err returns a mistake in a condition or a constraint as a [*RuleError].
func (d *Domain) Err() error { return d.err }

// Axes describes each coordinate of a point.
func (d *Domain) Axes() []Axis {
	axes := make([]Axis, len(d.axes))
	for i := range axes {
		axes[i] = d.axes[i].describe()
	}
	return axes
}

// Values returns the weights at a point. They are within their bounds and on
// their steps, they meet the constraints if the starts do, and an inactive
// weight is at its start. The start's point gives exactly the start values.
func (d *Domain) Values(point []float64) []float64 {
	values := d.raw(d.Repair(point))
	d.ResetInactive(values)
	return values
}

// ResetInactive puts each weight whose condition does not hold at its start.
func (d *Domain) ResetInactive(values []float64) {
	if len(d.conditions) == 0 {
		return
	}
	for i, active := range d.Active(values) {
		if !active {
			values[i] = d.space[i].Start
		}
	}
}

// raw returns the values at a point whatever the conditions and constraints say.
func (d *Domain) raw(point []float64) []float64 {
	values := d.space.Starts()
	for axis := range d.axes {
		d.place(values, axis, point[axis])
	}
	return values
}

func (d *Domain) place(values []float64, axis int, coordinate float64) {
	value := d.axes[axis].value(coordinate)
	for _, place := range d.places[axis] {
		values[place] = value
	}
}

// Active reports for each weight whether its condition holds. A comparison with
// an inactive weight does not.
func (d *Domain) Active(values []float64) []bool {
	active := slices.Repeat([]bool{true}, len(d.space))
	for _, c := range d.conditions {
		if !c.Holds(values, active, false) {
			for _, place := range c.governs {
				active[place] = false
			}
		}
	}
	return active
}

// ActiveAxes reports for each axis whether it has a part in a point's values.
func (d *Domain) ActiveAxes(point []float64) []bool {
	axes := make([]bool, len(d.axes))
	for place, active := range d.Active(d.raw(d.Repair(point))) {
		if axis := d.axisOf[place]; active && axis >= 0 {
			axes[axis] = true
		}
	}
	return axes
}

// Moved reports for each weight whether one of the marked axes moves it.
func (d *Domain) Moved(axes []bool) []bool {
	moved := make([]bool, len(d.space))
	for place, axis := range d.axisOf {
		moved[place] = axis >= 0 && axes[axis]
	}
	return moved
}

// Broken returns the constraints that values break. A comparison with an
// inactive weight breaks none.
func (d *Domain) Broken(values []float64) (constraints []string) {
	active := d.Active(values)
	for _, c := range d.constraints {
		if !c.Holds(values, active, true) {
			constraints = append(constraints, c.text)
		}
	}
	return constraints
}

// Check names the first step, choice, symmetry or constraint that values break.
// It leaves bounds to the caller.
func (d *Domain) Check(values []float64) error {
	for place, axis := range d.axisOf {
		w, value := &d.space[place], values[place]
		switch {
		case w.Choices.Len() > 0 && w.Choices.Index(value) < 0:
			return fmt.Errorf("%s is %v, which is not one of its choices", w.Name, value)
		case axis < 0:
		case w.Step > 0 && math.Abs(d.axes[axis].snap(value)-value) > 1e-9*w.Step:
			return fmt.Errorf("%s is %v, which is not %v plus a multiple of its step %v", w.Name, value, w.Start, w.Step)
		case value != values[d.places[axis][0]]:
			return fmt.Errorf("%s differs from %s, with which it shares one value", w.Name, d.axes[axis].Name)
		}
	}
	if broken := d.Broken(values); broken != nil {
		return fmt.Errorf("the weights break the constraint %.200q", broken[0])
	}
	return nil
}
