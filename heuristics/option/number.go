package option

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
)

var (
	decimal   = regexp.MustCompile(`^[+-]?(\d+(_\d+)*(\.(\d+(_\d+)*)?)?|\.\d+(_\d+)*)([eE][+-]?\d+)?$`)
	withComma = regexp.MustCompile(`^[+-]?[\d.]*\d,\d[\d.,]*([eE][+-]?\d+)?$`)
)

// ParseNumber reads a finite decimal number as people write one: 100000, 1e5
// or 100_000, with a hyphen or a minus sign. A comma is refused, since it may
// part decimals or thousands.
func ParseNumber(s string) (float64, error) {
	plain := strings.ReplaceAll(strings.TrimSpace(s), "\u2212", "-")
	if withComma.MatchString(plain) {
		return 0, fmt.Errorf("%.40q is ambiguous: write a point for a decimal comma, and no comma between thousands", s)
	}
	x, err := strconv.ParseFloat(strings.ReplaceAll(plain, "_", ""), 64)
	if err != nil || !decimal.MatchString(plain) {
		return 0, fmt.Errorf("%.40q is not a finite number", s)
	}
	return x, nil
}

// FormatNumber returns the shortest text that reads back as exactly x, with an
// exponent only for very large and very small numbers.
func FormatNumber(x float64) string {
	if size := math.Abs(x); size != 0 && (size < 1e-6 || size >= 1e21) {
		return strconv.FormatFloat(x, 'e', -1, 64)
	}
	return strconv.FormatFloat(x, 'f', -1, 64)
}
