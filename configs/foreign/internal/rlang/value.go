package rlang

import (
	"cmp"
	"math"
	"regexp"
	"strconv"
	"strings"
)

// kind is in the order in which R converts one to another.
type kind int

const (
	missing kind = iota
	logical
	number
	text
)

// Value is one element of a vector.
type Value struct {
	kind    kind
	number  float64
	integer bool // R's integers are never written with an exponent
	text    string
}

// NA is the missing value, which an inactive parameter has.
var NA Value

// Text returns a string.
func Text(s string) Value { return Value{kind: text, text: s} }

// Number returns a number, or NA for NaN.
func Number(x float64) Value {
	if math.IsNaN(x) {
		return NA
	}
	return Value{kind: number, number: x + 0}
}

// Logical returns TRUE or FALSE.
func Logical(b bool) Value {
	if b {
		return Value{kind: logical, number: 1}
	}
	return Value{kind: logical}
}

// IsText reports whether v is a string.
func (v Value) IsText() bool { return v.kind == text }

// Is reports whether v counts as TRUE or as FALSE. NA and strings are neither.
func (v Value) Is(truth bool) bool {
	return (v.kind == logical || v.kind == number) && (v.number != 0) == truth
}

var numberText = regexp.MustCompile(`^[-+]?(?:` + strings.TrimSuffix(numberPattern, "L?") + `|Inf)$`)

// AsNumber is R's as.numeric.
func (v Value) AsNumber() Value { return Number(v.Float()) }

// Float returns v as a number, or NaN if it is none.
func (v Value) Float() float64 {
	s := strings.TrimSpace(v.text)
	switch {
	case v.kind == logical || v.kind == number:
		return v.number
	case !numberText.MatchString(s):
		return math.NaN()
	case strings.ContainsAny(s, "xX"):
		s += "p0"
	}
	x, _ := strconv.ParseFloat(s, 64) // R too takes an overflow for infinity
	return x
}

// String is R's as.character, which writes 0.0001 as 1e-04 because that is shorter.
func (v Value) String() string {
	switch v.kind {
	case missing:
		return "NA"
	case text:
		return v.text
	case logical:
		return strings.ToUpper(strconv.FormatBool(v.number != 0))
	}
	x, _ := strconv.ParseFloat(strconv.FormatFloat(v.number, 'g', 15, 64), 64)
	fixed, scientific := strconv.FormatFloat(x, 'f', -1, 64), strconv.FormatFloat(x, 'e', -1, 64)
	if !v.integer && len(scientific) < len(fixed) {
		return scientific
	}
	return strings.TrimPrefix(fixed, "+")
}

// compare converts both to text if either is, as R does. R orders text by the
// locale, and most put letters in the alphabet's order whatever their case.
func compare(a, b Value) int {
	if !a.IsText() && !b.IsText() {
		return cmp.Compare(a.number, b.number)
	}
	x, y := a.String(), b.String()
	return cmp.Or(strings.Compare(strings.ToLower(x), strings.ToLower(y)), strings.Compare(y, x))
}
