package document

import (
	"encoding/json"
	"path/filepath"
	"regexp"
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

// The formats that only a weights file can have. [Parse] does not read them.
const (
	CSV Format = "csv"
	Env Format = "env"
)

var byExtension = map[string]Format{
	".yaml": YAML, ".yml": YAML, ".toml": TOML, ".json": JSON, ".csv": CSV, ".tsv": CSV, ".env": Env,
}

func extensionFormat(path string) Format { return byExtension[strings.ToLower(filepath.Ext(path))] }

// FormatOf returns the format of a config, which is one that [Parse] reads. It
// goes by the file's extension, or by its text if that says nothing.
func FormatOf(path, text string) Format {
	if format := extensionFormat(path); format == YAML || format == TOML || format == JSON {
		return format
	}
	text = unfence(plainSpaces(text))
	switch format := recognize(text); {
	case format == TOML, format == Env:
		return TOML
	case format == JSON && json.Valid([]byte(text)):
		return JSON
	}
	return YAML
}

// Detect returns the format of a weights file, and its text without the traces
// of pasting. It goes by the file's extension, or by its text if that says nothing.
func Detect(path, text string) (format Format, cleaned string) {
	// Weights hold no path or command, so this space is not meant even in a string.
	text = unfence(strings.ReplaceAll(text, "\u00a0", " "))
	if format = extensionFormat(path); format == "" {
		format = recognize(text)
	}
	return format, text
}

var (
	tomlKey     = regexp.MustCompile(`^("(\\.|[^"\\])*"|'[^']*'|[\w.\s\pZ-])+=`)
	tomlHeading = regexp.MustCompile(`(?m)^\s*\[[^\]\n,]+\]\s*(#.*)?$`)
	assignment  = regexp.MustCompile(`^(export\s+)?[^\s,;:=]+\s*=`)
	// excelSeparator is the line with which a CSV file tells Excel its separator.
	excelSeparator = regexp.MustCompile(`^"?(?i:sep)=[,;\t|]"?[,;\t]*$`)
	yamlEntry      = regexp.MustCompile(`^(---|("[^"]*"|[^\s,;=]+):(\s|$))`)
)

// recognize returns the format that text looks like, even if it has mistakes.
func recognize(text string) Format {
	switch first := firstContent(text); {
	case strings.HasPrefix(first, "{"), json.Valid([]byte(text)):
		return JSON
	case strings.HasPrefix(first, "["), tomlKey.MatchString(first) && tomlHeading.MatchString(text):
		return TOML
	case assignment.MatchString(first) && !excelSeparator.MatchString(first):
		return Env
	case yamlEntry.MatchString(first):
		return YAML
	}
	return CSV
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
