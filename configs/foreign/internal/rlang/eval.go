package rlang

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
)

// Variables has a vector for each name.
type Variables map[string][]Value

// mostValues and mostBytes limit a vector.
const mostValues, mostBytes = 100_000, 4 << 20

var errTooLong = errors.New("its value is too long")

// Scalar evaluates an expression that must have one value.
func (n Node) Scalar(variables Variables) (Value, error) {
	values, err := n.Eval(variables)
	if err != nil {
		return NA, err
	}
	if len(values) != 1 {
		return NA, fmt.Errorf("it has %d values where one is needed", len(values))
	}
	return values[0], nil
}

// Eval returns the expression's value as R would. Callers must not change it.
func (n Node) Eval(variables Variables) ([]Value, error) {
	if n.Function == "" {
		return n.leaf(variables)
	}
	args, size := make([][]Value, len(n.Args)), 0
	for i, arg := range n.Args {
		var err error
		if args[i], err = arg.Eval(variables); err != nil {
			return nil, err
		}
		if size += len(args[i]); size > 2*mostValues {
			return nil, errTooLong
		}
	}
	if f, ok := elementwise[signature{n.Function, len(args)}]; ok {
		return recycle(args, f)
	}
	return callOnVectors(n.Function, args)
}

func (n Node) leaf(variables Variables) ([]Value, error) {
	if n.Name == "" {
		return []Value{n.Constant}, nil
	}
	if values, ok := variables[n.Name]; ok {
		return values, nil
	}
	if n.Name == "T" || n.Name == "F" { // these are only variables, which a parameter may hide
		return []Value{Logical(n.Name == "T")}, nil
	}
	return nil, fmt.Errorf("%.60s is unknown", n.Name)
}

// recycle applies f to the first elements, the second, and so on, and starts a
// shorter vector again.
func recycle(args [][]Value, f func([]Value) Value) (results []Value, err error) {
	length := 0
	for _, arg := range args {
		if len(arg) == 0 {
			return nil, nil
		}
		length = max(length, len(arg))
	}
	row, bytes := make([]Value, len(args)), 0
	for i := range length {
		for j, arg := range args {
			row[j] = arg[i%len(arg)]
			bytes += len(row[j].text)
		}
		if bytes > mostBytes {
			return nil, errTooLong
		}
		results = append(results, f(row))
	}
	return results, nil
}

func callOnVectors(function string, args [][]Value) ([]Value, error) {
	all := slices.Concat(args...)
	switch {
	case function == "c":
		if slices.ContainsFunc(all, Value.IsText) {
			return recycle([][]Value{all}, asText)
		}
		return all, nil
	case function == "%in%" && len(args) == 2 && len(args[0])*len(args[1]) <= mostValues:
		return recycle(args[:1], func(x []Value) Value {
			return Logical(slices.ContainsFunc(args[1], func(y Value) bool { return matches(x[0], y) }))
		})
	case function == ":" && len(args) == 2 && len(args[0]) == 1 && len(args[1]) == 1:
		return sequence(all[0].Float(), all[1].Float())
	case joiners[function] != nil:
		return recycle(args, joiners[function])
	case reducers[function] != nil && len(all) > 0 && !slices.ContainsFunc(all, Value.IsText):
		result := all[0]
		for _, value := range all {
			result = reducers[function]([]Value{result, value})
		}
		return []Value{result}, nil
	}
	return nil, fmt.Errorf("this use of %.60s is not understood", function)
}

func matches(a, b Value) bool {
	if a == NA || b == NA {
		return a == b
	}
	return compare(a, b) == 0
}

func sequence(from, to float64) (values []Value, err error) {
	if !(math.Abs(to-from) < mostValues) {
		return nil, errTooLong
	}
	for i := range int(math.Abs(to-from)) + 1 {
		value := Number(from + math.Copysign(float64(i), to-from))
		value.integer = from == math.Trunc(from)
		values = append(values, value)
	}
	return values, nil
}

var (
	joiners  = map[string]func([]Value) Value{"paste0": join(""), "paste": join(" "), "file.path": join("/")}
	reducers = map[string]func([]Value) Value{
		"min": binary(math.Min), "max": binary(math.Max), "any": junction(true), "all": junction(false),
	}
)

func join(separator string) func([]Value) Value {
	return func(values []Value) Value {
		texts := make([]string, len(values))
		for i, value := range values {
			texts[i] = value.String()
		}
		return Text(strings.Join(texts, separator))
	}
}
