package condition

import "math"

// term is a number: a constant, a weight's value, or an operation on two terms.
type term struct {
	constant float64
	isWeight bool
	place    int
	apply    func(a, b float64) float64
	a, b     *term
}

func plus(a, b float64) float64 { return a + b }

// operators also has the functions that fold a list.
var operators = map[string]func(a, b float64) float64{
	"+": plus, "sum": plus, "min": math.Min, "max": math.Max, "%": math.Mod, "**": math.Pow, "^": math.Pow,
	"-": func(a, b float64) float64 { return a - b },
	"*": func(a, b float64) float64 { return a * b },
	"/": func(a, b float64) float64 { return a / b },
}

var functions = map[string]func(float64) float64{
	"abs": math.Abs, "floor": math.Floor, "ceil": math.Ceil, "round": math.Round, "sqrt": math.Sqrt, "log": math.Log, "exp": math.Exp,
}

// fold keeps the tree shallow, which keeps slopes cheap for a whole table.
func fold(apply func(a, b float64) float64, terms []*term) *term {
	if len(terms) == 1 {
		return terms[0]
	}
	half := len(terms) / 2
	return &term{apply: apply, a: fold(apply, terms[:half]), b: fold(apply, terms[half:])}
}

func (t *term) value(values []float64) float64 {
	switch {
	case t.apply != nil:
		return t.apply(t.a.value(values), t.b.value(values))
	case t.isWeight:
		return values[t.place]
	}
	return t.constant
}

func (t *term) weights(places []int) []int {
	switch {
	case t.apply != nil:
		return t.b.weights(t.a.weights(places))
	case t.isWeight:
		return append(places, t.place)
	}
	return places
}

// slopes applies the chain rule, with a finite difference for each operation.
func (t *term) slopes(values []float64, outer float64, add func(place int, slope float64)) {
	switch {
	case t.isWeight:
		add(t.place, outer)
	case t.apply != nil:
		a, b := t.a.value(values), t.b.value(values)
		here := t.apply(a, b)
		nudge := func(x float64) float64 { return max(1e-6*math.Abs(x), 1e-9*(math.Abs(a)+math.Abs(b)), 1e-100) }
		t.a.slopes(values, outer*(t.apply(a+nudge(a), b)-here)/nudge(a), add)
		t.b.slopes(values, outer*(t.apply(a, b+nudge(b))-here)/nudge(b), add)
	}
}
