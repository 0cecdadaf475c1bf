package document

import (
	"encoding/json"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// Format is a file format, by viper's name for it.
type Format string

// The formats that [Parse] reads.
const (
	YAML Format = "yaml"
	TOML Format = "toml"
	JSON Format = "json"
)

var (
	tomlStart = regexp.MustCompile(`\A(\s|#.*\n)*(\[+\s*\w|[\w."-]+\s*=)`)
	// fenced is a file that was copied with its Markdown code fence.
	fenced = regexp.MustCompile("(?s)\\A(\\s*)```\\w* *(\n.*\n)```\\s*\\z")
	// quoteOrNoBreak finds the no-break spaces of text from a web page, and
	// quoted text, in which they may be meant.
	quoteOrNoBreak = regexp.MustCompile(`"[^"\n]*"|'[^'\n]*'|[\x{a0}\x{202f}]`)
)

// plainSpaces replaces no-break spaces, which no format takes for spaces.
func plainSpaces(text string) string {
	if !strings.ContainsAny(text, "\u00a0\u202f") {
		return text
	}
	return quoteOrNoBreak.ReplaceAllStringFunc(text, func(found string) string {
		if strings.TrimSpace(found) == "" {
			return " "
		}
		return found
	})
}

// unfence keeps every line's number.
func unfence(text string) string { return fenced.ReplaceAllString(text, "$1$2") }

// FormatOf goes by a file's extension, or by its text if that says nothing.
func FormatOf(path, text string) Format {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".yaml", ".yml":
		return YAML
	case ".toml":
		return TOML
	case ".json":
		return JSON
	}
	switch text = plainSpaces(unfence(text)); {
	case json.Valid([]byte(text)):
		return JSON
	case tomlStart.MatchString(text):
		return TOML
	}
	return YAML
}

// Parse reads one document, whose lines end in "\n". A mistake is an [*Error].
func Parse(format Format, text string) (*Node, error) {
	if text = plainSpaces(unfence(text)); strings.TrimSpace(text) == "" {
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
