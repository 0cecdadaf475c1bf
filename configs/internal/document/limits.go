package document

import "strings"

// Limits on a document, with its aliases expanded. A real config nests three
// deep, and has up to ten values for each weight.
const (
	MaxDepth  = 16
	MaxValues = 250_000
	maxText   = 8 << 20
)

// checkBulk refuses a text before a library builds its whole tree, or
// recurses into it, which takes seconds for a few megabytes of brackets.
func checkBulk(text string) error {
	separators := 0
	for _, separator := range []string{",", "\n", "[", "{"} {
		separators += strings.Count(text, separator)
	}
	if separators > MaxValues {
		return Errorf(0, "", "more than the limit of %d values and lines", MaxValues)
	}
	return nil
}

// quota counts what a parser has built.
type quota struct{ values, text int }

func (q *quota) spend(line, depth int, text string) error {
	q.values++
	q.text += len(text)
	switch {
	case depth > MaxDepth:
		return Errorf(line, "", "nested deeper than the limit of %d levels", MaxDepth)
	case q.values > MaxValues || q.text > maxText:
		return Errorf(line, "", "expands to more than the limit of %d values or %d MiB", MaxValues, maxText>>20)
	}
	return nil
}
