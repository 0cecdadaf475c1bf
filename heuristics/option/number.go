package option

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/width"
)

var (
	decimal   = regexp.MustCompile(`^[+-]?(\d+(_\d+)*(\.(\d+(_\d+)*)?)?|\.\d+(_\d+)*)([eE][+-]?\d+)?$`)
	withComma = regexp.MustCompile(`^[+-]?[\d.]*\d,\d[\d.,]*([eE][+-]?\d+)?$`)
	// withThousandsPoint matches a number such as 100.000, which means a hundred in
	// some countries and a hundred thousand in others.
	withThousandsPoint = regexp.MustCompile(`^\s*[1-9]\d{0,2}\.\d{3}\s*$`)
)

// ParseNumber reads a finite decimal number as people write one: 100000, 1e5
// or 100_000, with a hyphen or a minus sign. A comma is refused, since it may
// part decimals or thousands.
func ParseNumber(s string) (float64, error) {
	plain, err := PlainNumber(s)
	if err != nil {
		return 0, err
	}
	return strconv.ParseFloat(plain, 64)
}

// PlainNumber returns a number that [ParseNumber] accepts as plain ASCII with
// no separators, and with all of its digits.
func PlainNumber(s string) (string, error) {
	plain := strings.ReplaceAll(width.Fold.String(strings.TrimSpace(s)), "\u2212", "-")
	if withComma.MatchString(plain) {
		return "", ambiguousComma(s)
	}
	digits := strings.ReplaceAll(plain, "_", "")
	if _, err := strconv.ParseFloat(digits, 64); err != nil || !decimal.MatchString(plain) {
		return "", fmt.Errorf("%.40q is not a finite number", s)
	}
	return digits, nil
}

func ambiguousComma(s string) error {
	return fmt.Errorf("%.40q is ambiguous: write a point for a decimal comma, and no comma between thousands", s)
}

// FormatNumber returns the shortest text that reads back as exactly x, with an
// exponent only for very large and very small numbers.
func FormatNumber(x float64) string {
	if size := math.Abs(x); size != 0 && (size < 1e-6 || size >= 1e21) {
		return strconv.FormatFloat(x, 'e', -1, 64)
	}
	return strconv.FormatFloat(x, 'f', -1, 64)
}
