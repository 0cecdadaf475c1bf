package document

import (
	"cmp"
	"regexp"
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
