package document

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"github.com/heurtune/heurtune/heuristics/option"
)

var scientific = regexp.MustCompile(`^(-?\d+)(\.\d+)?[eE]([-+]?)(\d+)$`)

// Portable returns a number or a boolean of JSON in a spelling that has the
// same type in JSON, TOML, YAML 1.1 and YAML 1.2. YAML 1.1 takes a number with
// an exponent for text unless it has a point and the exponent has a sign.
func Portable(literal string) string {
	parts := scientific.FindStringSubmatch(literal)
	if parts == nil {
		return literal
	}
	return parts[1] + cmp.Or(parts[2], ".0") + "e" + cmp.Or(parts[3], "+") + parts[4]
}

// Number returns the shortest text that reads back as exactly x. Unless it is
// an integer it has a point, which some languages need to see a real number.
func Number(x float64, integer bool) string {
	if integer {
		return strconv.FormatFloat(x+0, 'f', -1, 64) // adding zero turns -0 into 0
	}
	text := Portable(option.FormatNumber(x))
	if !strings.Contains(text, ".") {
		text += ".0"
	}
	return text
}
