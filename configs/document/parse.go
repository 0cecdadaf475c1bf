package document

import (
	"slices"
	"strings"
)

// Parse reads one document, whose lines end in "\n". A mistake is an [*Error].
func Parse(format Format, text string) (*Node, error) {
	if text = unfence(plainSpaces(text)); strings.TrimSpace(text) == "" {
		return &Node{}, nil
	}
	if format == JSON {
		return parseJSON(text)
	}
	if err := checkBulk(text); err != nil {
		return nil, err
	}
	if format == TOML {
		return parseTOML(text)
	}
	return parseYAML(text)
}

// lineIndex has the offset of each line end of a text.
type lineIndex []int

func indexLines(text string) lineIndex {
	var ends lineIndex
	for offset := range len(text) {
		if text[offset] == '\n' {
			ends = append(ends, offset)
		}
	}
	return ends
}

func (ends lineIndex) lineAt(offset int) int {
	before, _ := slices.BinarySearch(ends, offset)
	return before + 1
}
