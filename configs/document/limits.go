package document

import "strings"

// Limits on a document, with its aliases expanded. A real config nests three
// deep, and has up to ten values for each weight.
const (
	maxDepth  = 16
	maxValues = 250_000
	maxText   = 8 << 20
)

// checkBulk refuses a text before a library builds its whole tree, or
// recurses into it, which takes seconds for a few megabytes of brackets.
func checkBulk(text string) error {
	separators := 0
	for _, separator := range []string{",", "\n", "[", "{"} {
		separators += strings.Count(text, separator)
	}
	if separators > maxValues {
		return errorAt(0, "more than the limit of %d values, lines and nested brackets", maxValues)
	}
	return nil
}

// quota counts what a parser has built.
type quota struct{ values, text int }

func (q *quota) spend(line, depth int, text string) error {
	q.values++
	q.text += len(text)
	switch {
	case depth > maxDepth:
		return errorAt(line, "nested deeper than the limit of %d levels", maxDepth)
	case q.values > maxValues || q.text > maxText:
		return errorAt(line, "expands to more than the limit of %d values or %d MiB, counting what any alias stands for", maxValues, maxText>>20)
	}
	return nil
}
