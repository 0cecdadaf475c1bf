package results

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// nameIndex finds a name as it is, or else as other formats and people write
// it: in another letter case, with other punctuation, or with accents apart.
type nameIndex struct{ exact, loose map[string]int }

const ambiguous = -1

func newNameIndex(names []string) nameIndex {
	index := nameIndex{map[string]int{}, map[string]int{}}
	for i, name := range names {
		index.exact[name] = i
		key := loosen(name)
		if _, taken := index.loose[key]; taken {
			i = ambiguous
		}
		index.loose[key] = i
	}
	return index
}

func (n nameIndex) find(name string) (int, bool) {
	if i, ok := n.exact[name]; ok {
		return i, true
	}
	i, ok := n.loose[loosen(name)]
	return i, ok && i != ambiguous
}

func loosen(name string) string {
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
