package external

import (
	"slices"
	"strings"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/external/internal/copies"
)

// Edits implements the editor of package tuner.
func (g *game) Edits() (edits []heuristics.Edit, err error) {
	if g.sources == nil {
		return nil, nil
	}
	places, err := g.sources.places()
	if err != nil {
		return nil, err
	}
	for _, place := range places.List() {
		weight := g.info.Space[g.sources.edited[place.Weight]]
		edits = append(edits, heuristics.Edit{Weight: weight.Name, Table: weight.Table.Name, File: place.File, Line: place.Line, Name: place.Name, Text: place.Text})
	}
	return edits, nil
}

// WhyIgnored implements the editor of package tuner.
func (g *game) WhyIgnored() (causes []string) {
	if len(g.sources.build) == 0 {
		causes = append(causes, "there is no program.build, which a compiled program needs")
	} else {
		causes = append(causes, "program.build does not rebuild what program.command runs")
	}
	runsOwnFile := slices.ContainsFunc(g.command, func(arg string) bool {
		_, inside := copies.Within(g.folder, g.path(arg))
		return inside && (isFile(g.path(arg)) || strings.ContainsAny(arg, `/\`))
	})
	if !runsOwnFile {
		causes = append(causes, "program.command names no file in the config's folder, so it may run a program outside the copy")
	}
	return append(causes, "the program does not use these numbers, replaces them as it starts, or loads an installed version of the source")
}
