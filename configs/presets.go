package configs

import (
	"cmp"
	"embed"
	"io/fs"
	"slices"
	"strings"
)

//go:embed *.yaml
var presetFiles embed.FS

// Preset is a commented config that is built in.
type Preset struct {
	Name    string
	Summary string // its first line
	Text    string // YAML
}

// Presets returns every preset, by name.
func Presets() []Preset {
	files, _ := fs.Glob(presetFiles, "*.yaml") // embedded files cannot fail
	presets := make([]Preset, len(files))
	for i, file := range files {
		data, _ := presetFiles.ReadFile(file)
		text := strings.ReplaceAll(string(data), "\r\n", "\n") // as git may check it out
		first, _, _ := strings.Cut(text, "\n")
		presets[i] = Preset{Name: strings.TrimSuffix(file, ".yaml"), Summary: strings.TrimPrefix(first, "# "), Text: text}
	}
	slices.SortFunc(presets, func(a, b Preset) int { return cmp.Compare(a.Name, b.Name) })
	return presets
}
