// Package spelling matches the names of weights across formats.
package spelling

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Index finds a name as it is, or else as other formats and people write
// it: in another letter case, with other punctuation, or with accents apart.
type Index struct{ exact, loose map[string]int }

const ambiguous = -1

// NewIndex returns the Index of these names.
func NewIndex(names []string) Index {
	index := Index{map[string]int{}, map[string]int{}}
	for i, name := range names {
		index.exact[name] = i
		key := Loosen(name)
		if _, taken := index.loose[key]; taken {
			i = ambiguous
		}
		index.loose[key] = i
	}
	return index
}

// Find returns the place of a name. Only an exact name tells apart those that are loosely alike.
func (n Index) Find(name string) (int, bool) {
	if i, ok := n.exact[name]; ok {
		return i, true
	}
	i, ok := n.loose[Loosen(name)]
	return i, ok && i != ambiguous
}

// Loosen returns what all spellings of a name have in common.
func Loosen(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '.' || r == '-' || r == '[' || unicode.IsSpace(r) {
			return '_'
		}
		if r == ']' {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFC.String(strings.TrimSpace(name)))
}
