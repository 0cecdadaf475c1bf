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

// The formats of a config.
const (
	YAML Format = "yaml"
	TOML Format = "toml"
	JSON Format = "json"
)

var (
	tomlStart = regexp.MustCompile(`\A(\s|#.*\n)*(\[+\s*\w|[\w."-]+\s*=)`)
	// fenced is a config that was copied with its Markdown code fence.
	fenced = regexp.MustCompile("(?s)\\A(\\s*)```\\w* *(\n.*\n)```\\s*\\z")
)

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
	switch text = unfence(text); {
	case json.Valid([]byte(text)):
		return JSON
	case tomlStart.MatchString(text):
		return TOML
	}
	return YAML
}

// Parse reads one document, whose lines end in "\n". A mistake is an [*Error].
func Parse(format Format, text string) (*Node, error) {
	if err := checkBulk(text); err != nil {
		return nil, err
	}
	if text = unfence(text); strings.TrimSpace(text) == "" {
		return &Node{}, nil
	}
	switch format {
	case TOML:
		return parseTOML(text)
	case JSON:
		return parseJSON(text)
	default:
		return parseYAML(text)
	}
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
