package uci

import (
	"maps"
	"regexp"

	"github.com/heurtune/heurtune/heuristics/external/internal/files"
)

// logOption matches the name of an option whose file the engine writes.
var logOption = regexp.MustCompile(`(?i)log`)

// Fingerprint hashes the engine, the openings, and the files that options name, such as a network.
func (g *game) Fingerprint() (map[string]string, error) {
	paths := files.Named(g.folder, g.command)
	files.AddProgram(paths, g.folder, g.command[0], len(paths) == 0)
	for _, s := range g.options {
		if !logOption.MatchString(s.name) {
			maps.Copy(paths, files.Named(g.folder, []string{s.value}))
		}
	}
	if g.openings != "" {
		paths[g.openings] = files.Resolve(g.folder, g.openings)
	}
	return files.HashAll(paths)
}
