package results

import (
	"cmp"
	"embed"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/heurtune/heurtune/configs/textfile"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/option"
	"github.com/heurtune/heurtune/results/internal/datafile"
	"github.com/heurtune/heurtune/results/internal/spelling"
)

//go:embed tuned
var tuned embed.FS

// ReadWeights reads a weights file or plain names and values, as JSON, YAML,
// TOML, CSV, NAME=VALUE lines or "name, value" lines. Errors name the file.
func ReadWeights(path string) (WeightsFile, error) { return ReadWeightsFor(path, nil) }

// ReadWeightsFor is [ReadWeights] for use with space. It takes a word as the value
// of one of its choices in any file, where otherwise a word is a mistyped number
// unless the file says that it has format 2.
func ReadWeightsFor(path string, space heuristics.Space) (WeightsFile, error) {
	text, err := textfile.Read(path)
	if err != nil {
		return WeightsFile{}, err
	}
	return parse(path, text, space...)
}

// Shipped returns the built-in weights that "tuned:NAME" stands for.
func Shipped(name string) (WeightsFile, error) {
	names := ShippedNames()
	i := slices.IndexFunc(names, func(shipped string) bool { return strings.EqualFold(shipped, name) })
	if i < 0 {
		return WeightsFile{}, fmt.Errorf("no shipped weights are called %.60q; %s", name, option.Suggest(name, names))
	}
	data, err := tuned.ReadFile("tuned/" + names[i] + ".json")
	if err != nil {
		return WeightsFile{}, err
	}
	return parse("tuned:"+names[i], string(data))
}

// ShippedNames returns the names that [Shipped] knows, in order.
func ShippedNames() []string {
	names, _ := fs.Glob(tuned, "tuned/*.json") // only a bad pattern fails
	for i, file := range names {
		names[i] = strings.TrimSuffix(path.Base(file), ".json")
	}
	slices.Sort(names)
	return names
}

func parse(source, text string, space ...heuristics.Weight) (WeightsFile, error) {
	f := decoder{choices: map[string]bool{}}
	for _, w := range space {
		if !w.Choices.Numeric() {
			f.choices[spelling.Loosen(cmp.Or(w.Table.Name, w.Name))], f.choices[spelling.Loosen(w.Name)] = true, true
		}
	}
	root, err := datafile.Parse(source, text)
	if err == nil {
		err = f.decode(root)
	}
	if err != nil {
		return WeightsFile{}, fmt.Errorf("%s: %w", source, err)
	}
	return f.WeightsFile, nil
}
