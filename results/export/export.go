// Package export hands weights to other tools: as data, as source code, through
// a template, or by rewriting the constants of the user's own file.
package export

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/heurtune/heurtune/heuristics/option"
	"github.com/heurtune/heurtune/results"
)

// format writes one kind of file. Only a format with a dialect makes up names.
type format struct {
	name string
	// aliases are other names for it, and the extensions of its files.
	aliases []string
	data    func(results.WeightsFile) (string, error)
	dialect *dialect
}

var formats = []format{
	{name: "json", data: func(f results.WeightsFile) (string, error) { return string(f.JSON()), nil }},
	{name: "yaml", aliases: []string{"yml"}, data: writeYAML},
	{name: "toml", data: writeTOML},
	{name: "csv", data: writeCSV},
	{name: "env", dialect: &envDialect},
	{name: "openbench", data: writeOpenBench},
	{name: "uci", data: writeUCI},
	{name: "java", dialect: &javaDialect},
	{name: "c", aliases: []string{"h", "hh", "hpp", "cpp", "c++"}, dialect: &cDialect},
	{name: "go", dialect: &goDialect},
	{name: "python", aliases: []string{"py"}, dialect: &pythonDialect},
	{name: "js", aliases: []string{"mjs", "javascript"}, dialect: &jsDialect},
}

// Formats returns the names that [Render] knows.
func Formats() []string {
	names := make([]string, len(formats))
	for i, f := range formats {
		names[i] = f.name
	}
	return names
}

func findFormat(name string) (format, bool) {
	name = strings.ToLower(name)
	for _, f := range formats {
		if f.name == name || slices.Contains(f.aliases, name) {
			return f, true
		}
	}
	return format{}, false
}

// FormatOf returns the format that a file's extension stands for, or "".
func FormatOf(path string) string {
	f, _ := findFormat(strings.TrimPrefix(filepath.Ext(path), "."))
	return f.name
}

// Render returns the weights in one of the [Formats]. prefix goes before the
// names of constants and variables; nil asks for the format's own.
func Render(file results.WeightsFile, formatName string, prefix *string) ([]byte, error) {
	f, ok := findFormat(formatName)
	var text string
	var err error
	switch {
	case !ok:
		err = fmt.Errorf("unknown format %.40q; %s", formatName, option.Suggest(formatName, Formats()))
	case f.dialect != nil:
		text, err = f.dialect.render(file.Explained(), prefix)
	case prefix != nil:
		err = fmt.Errorf("%s keeps the weights' own names, so it takes no prefix", f.name)
	default:
		text, err = f.data(file.Explained())
	}
	return []byte(text), err
}
