package rlang

import (
	"math"
	"slices"
)

// signature is a function's name and its number of arguments.
type signature struct {
	name  string
	arity int
}

var elementwise = map[signature]func([]Value) Value{
	{"|", 2}: junction(true),
	{"&", 2}: junction(false),
	{"!", 1}: unlessNA(func(x []Value) Value { return Logical(x[0].Is(false)) }),

	{"xor", 2}:     unlessNA(func(x []Value) Value { return Logical(x[0].Is(true) != x[1].Is(true)) }),
	{"isTRUE", 1}:  func(x []Value) Value { return Logical(x[0] == Logical(true)) },
	{"isFALSE", 1}: func(x []Value) Value { return Logical(x[0] == Logical(false)) },
	{"is.na", 1}:   func(x []Value) Value { return Logical(x[0] == NA) },

	{"==", 2}: comparison(0),
	{"!=", 2}: comparison(-1, 1),
	{"<", 2}:  comparison(-1),
	{"<=", 2}: comparison(-1, 0),
	{">", 2}:  comparison(1),
	{">=", 2}: comparison(0, 1),

	{"+", 1}:   unary(func(x float64) float64 { return x }),
	{"-", 1}:   unary(func(x float64) float64 { return -x }),
	{"+", 2}:   binary(func(x, y float64) float64 { return x + y }),
	{"-", 2}:   binary(func(x, y float64) float64 { return x - y }),
	{"*", 2}:   binary(func(x, y float64) float64 { return x * y }),
	{"/", 2}:   binary(func(x, y float64) float64 { return x / y }),
	{"%/%", 2}: binary(func(x, y float64) float64 { return math.Floor(x / y) }),
	{"%%", 2}:  binary(func(x, y float64) float64 { return x - float64(y*math.Floor(x/y)) }),
	{"^", 2}:   binary(math.Pow),

	{"abs", 1}:     unary(math.Abs),
	{"sqrt", 1}:    unary(math.Sqrt),
	{"log", 1}:     unary(math.Log),
	{"exp", 1}:     unary(math.Exp),
	{"floor", 1}:   unary(math.Floor),
	{"ceiling", 1}: unary(math.Ceil),
	{"trunc", 1}:   unary(math.Trunc),
	{"round", 1}:   unary(math.RoundToEven),

	{"as.numeric", 1}:   func(x []Value) Value { return x[0].AsNumber() },
	{"as.integer", 1}:   unary(math.Trunc),
	{"as.character", 1}: asText,
	{"as.logical", 1}:   asLogical,
}

// junction is | if decisive is true, else &. One decisive operand outweighs an NA.
func junction(decisive bool) func([]Value) Value {
	return func(x []Value) Value {
		switch {
		case x[0].Is(decisive) || x[1].Is(decisive):
			return Logical(decisive)
		case x[0].Is(!decisive) && x[1].Is(!decisive):
			return Logical(!decisive)
		}
		return NA
	}
}

func unlessNA(f func([]Value) Value) func([]Value) Value {
	return func(x []Value) Value {
		if slices.Contains(x, NA) {
			return NA
		}
		return f(x)
	}
}

func comparison(orders ...int) func([]Value) Value {
	return unlessNA(func(x []Value) Value { return Logical(slices.Contains(orders, compare(x[0], x[1]))) })
}

func unary(f func(x float64) float64) func([]Value) Value {
	return func(x []Value) Value { return Number(f(x[0].Float())) }
}

func binary(f func(x, y float64) float64) func([]Value) Value {
	return func(x []Value) Value { return Number(f(x[0].Float(), x[1].Float())) }
}

var asText = unlessNA(func(x []Value) Value { return Text(x[0].String()) })

func asLogical(x []Value) Value {
	switch {
	case x[0].Is(true) || slices.Contains([]string{"TRUE", "true", "True", "T"}, x[0].text):
		return Logical(true)
	case x[0].Is(false) || slices.Contains([]string{"FALSE", "false", "False", "F"}, x[0].text):
		return Logical(false)
	}
	return NA
}
