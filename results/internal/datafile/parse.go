// Package datafile reads each data format of a weights file into a document's
// tree, and spells names and numbers for those formats.
package datafile

import (
	"errors"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/heurtune/heurtune/configs/document"
)

type parser func(text string) (*document.Node, error)

func parserOf(format document.Format) parser {
	return func(text string) (*document.Node, error) { return document.Parse(format, text) }
}

var parseJSON, parseYAML, parseTOML = parserOf(document.JSON), parserOf(document.YAML), parserOf(document.TOML)

var byExtension = map[string]parser{
	".json": parseJSON, ".yaml": parseYAML, ".yml": parseYAML, ".toml": parseTOML,
	".csv": parseCSV, ".tsv": parseCSV, ".env": parseEnv,
}

var (
	fenceLine   = regexp.MustCompile("(?m)^```\\w* *$")
	tomlHeading = regexp.MustCompile(`(?m)^\s*\[[^\]\n,]+\]\s*(#.*)?$`)
	assignment  = regexp.MustCompile(`^(export\s+)?[^\s,;:=]+\s*=`)
	yamlEntry   = regexp.MustCompile(`^(---|("[^"]*"|[^\s,;=]+):(\s|$))`)
)

// Parse reads text in the format that the file's name stands for, or else in
// the one that it looks like. The result is a Map, or Empty.
func Parse(fileName, text string) (*document.Node, error) {
	if strings.TrimSpace(text) == "" {
		return nil, errors.New("the file is empty")
	}
	// Text pasted from a web page has no-break spaces, and may have its code fence.
	text = fenceLine.ReplaceAllString(strings.ReplaceAll(text, "\u00a0", " "), "")
	parse := byExtension[strings.ToLower(filepath.Ext(fileName))]
	if parse == nil {
		parse = recognise(text)
	}
	root, err := parse(text)
	if err == nil && root.Kind != document.Map && root.Kind != document.Empty {
		err = errors.New(`expected names with their values, such as {"empty": 270}`)
	}
	return root, err
}

func recognise(text string) parser {
	first := firstContent(text)
	switch {
	case tomlHeading.MatchString(text):
		return parseTOML
	case strings.HasPrefix(first, "{"), strings.HasPrefix(first, "["):
		return parseJSON
	case assignment.MatchString(first) && !separatorLine.MatchString(first):
		return parseEnv
	case yamlEntry.MatchString(first):
		return parseYAML
	}
	return parseCSV
}

// firstContent returns the first line that is neither blank nor a comment.
func firstContent(text string) string {
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			return line
		}
	}
	return ""
}
