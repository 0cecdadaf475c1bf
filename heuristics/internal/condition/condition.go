// Package condition reads and evaluates the expressions of "when" and of
// constraints. The syntax and the parser are expr-lang's. Its virtual machine is
// not used, since a repair needs to know which comparison fails and by how much,
// and since a comparison with an inactive weight is neither true nor false.
package condition

import (
	"math"
	"slices"
	"strconv"
)

// Condition is a tree of "and" and "or" over comparisons. Negations are pushed
// down into the comparisons.
type Condition struct {
	// Comparison is nil for a Condition that joins parts.
	Comparison *Comparison
	parts      []Condition
	needsAll   bool
}

// Relation is what a Comparison asks of its left side less its right side.
type Relation uint8

// The relations, to which the others are reduced by swapping sides.
const (
	Below Relation = iota
	AtMost
	Equal
	Unequal
)

// Comparison relates two numbers.
type Comparison struct {
	Relation Relation
	// Weights has the places of the values that it reads.
	Weights     []int
	left, right *term
}

// Holds evaluates c. A comparison that reads an inactive value counts as ifInactive.
func (c Condition) Holds(values []float64, active []bool, ifInactive bool) bool {
	if c.Comparison != nil {
		if slices.ContainsFunc(c.Comparison.Weights, func(i int) bool { return !active[i] }) {
			return ifInactive
		}
		return c.Comparison.Holds(values)
	}
	for _, part := range c.parts {
		if part.Holds(values, active, ifInactive) != c.needsAll {
			return !c.needsAll
		}
	}
	return c.needsAll
}

// Culprits returns comparisons that fail, any one of which it would help to
// meet: those of the first failing part of an "and", and of each part of an "or".
func (c Condition) Culprits(values []float64, active []bool) (culprits []*Comparison) {
	switch {
	case c.Holds(values, active, true):
		return nil
	case c.Comparison != nil:
		return []*Comparison{c.Comparison}
	}
	for _, part := range c.parts {
		if culprits = append(culprits, part.Culprits(values, active)...); c.needsAll && culprits != nil {
			break
		}
	}
	return culprits
}

// Weights returns the places of the values that c reads, in order.
func (c Condition) Weights() (places []int) {
	if c.Comparison != nil {
		return c.Comparison.Weights
	}
	for _, part := range c.parts {
		places = append(places, part.Weights()...)
	}
	slices.Sort(places)
	return slices.Compact(places)
}

func (c Condition) negated() Condition {
	if old := c.Comparison; old != nil {
		opposite := [...]Relation{Below: AtMost, AtMost: Below, Equal: Unequal, Unequal: Equal}[old.Relation]
		return Condition{Comparison: &Comparison{opposite, old.Weights, old.right, old.left}}
	}
	opposite := Condition{needsAll: !c.needsAll}
	for _, part := range c.parts {
		opposite.parts = append(opposite.parts, part.negated())
	}
	return opposite
}

func compare(left *term, relation Relation, right *term) Condition {
	places := right.weights(left.weights(nil))
	slices.Sort(places)
	return Condition{Comparison: &Comparison{relation, slices.Compact(places), left, right}}
}

// Excess returns the left side less the right side. The rounding error of
// arithmetic counts as none, so that 0.1 + 0.2 equals 0.3. An inequality allows
// it only among short decimals, or a search would creep past its boundary.
func (c *Comparison) Excess(values []float64) float64 {
	const roundingError = 1e-13
	left, right := c.left.value(values), c.right.value(values)
	computed := c.left.apply != nil || c.right.apply != nil
	near := computed && math.Abs(left-right) <= roundingError*min(math.Abs(left), math.Abs(right))
	if near && (c.Relation == Equal || c.Relation == Unequal || !slices.ContainsFunc(c.Weights, func(i int) bool { return isLong(values[i]) })) {
		return 0
	}
	return left - right
}

func isLong(x float64) bool {
	const digits = 12
	short, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'g', digits, 64), 64)
	return short != x
}

// Holds evaluates c. It fails if a side is not a number.
func (c *Comparison) Holds(values []float64) bool {
	switch excess := c.Excess(values); c.Relation {
	case Below:
		return excess < 0
	case AtMost:
		return excess <= 0
	case Equal:
		return excess == 0
	default:
		return math.Abs(excess) > 0
	}
}

// Slopes passes to add, for each mention of a value, how fast Excess rises with it.
func (c *Comparison) Slopes(values []float64, add func(place int, slope float64)) {
	c.left.slopes(values, 1, add)
	c.right.slopes(values, -1, add)
}
