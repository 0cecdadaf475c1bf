package export

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/results"
	"github.com/heurtune/heurtune/results/export/internal/scan"
	"github.com/heurtune/heurtune/results/internal/phrase"
)

// Target says how weights go into a file of the user's.
type Target struct {
	// Path names the file in messages, and its extension gives the language.
	Path string
	// Prefix goes before each weight's name.
	Prefix string
	// Names has the file's whole name for a weight, where it is another. A
	// table's name stands for all its cells, here and in Skip.
	Names map[string]string
	// Skip lists weights to leave out.
	Skip []string
	// Round lets a fraction be rounded for an integer declaration.
	Round bool
	// Space has the rules that rounding keeps, as in [RoundWithin]. It may be nil.
	Space heuristics.Space
}

// Patch is a file with new weights.
type Patch struct {
	Data []byte
	// Changes has every value that stands for a weight, in the file's order,
	// also those that were right already.
	Changes []Change
	// Weights is what the file now holds, after any rounding.
	Weights  results.WeightsFile
	Warnings []string
}

// Change is one rewritten value.
type Change struct {
	Weight string `json:"weight"`
	// Name is the file's name for it.
	Name string `json:"name"`
	Line int    `json:"line"`
	Old  string `json:"old"`
	New  string `json:"new"`

	start int
}

// Into returns data, a source or config file, with the weights' values in
// place of its own. No other byte differs. If any weight has no single place
// that can hold it, the error tells of them all.
func Into(data []byte, file results.WeightsFile, target Target) (Patch, error) {
	file = file.Explained()
	var patches []Patch
	var firstErr error
	for _, r := range readings(data) {
		patch, err := plan(r.text, file, target)
		if firstErr = cmp.Or(firstErr, err); err == nil {
			patch.Data = r.splice(data, patch.Changes)
			patches = append(patches, patch)
		}
	}
	switch {
	case len(patches) == 0:
		return Patch{}, fmt.Errorf("%s is unchanged: %w", target.Path, firstErr)
	case !bytes.Equal(patches[0].Data, patches[len(patches)-1].Data):
		return Patch{}, fmt.Errorf("%s is unchanged: where its comments end depends on its encoding; save it as UTF-8", target.Path)
	}
	return patches[0], nil
}

func plan(text string, file results.WeightsFile, target Target) (Patch, error) {
	sites, err := scan.Sites(target.Path, text)
	if err != nil {
		return Patch{}, err
	}
	places, problems := findPlaces(sites, file, target)
	toRound := map[int]bool{}
	for _, p := range places {
		toRound[p.weight] = toRound[p.weight] || target.Round && p.Integral()
	}
	var patch Patch
	if patch.Weights, err = keepRules(file, roundSome(file, func(weight int) bool { return toRound[weight] }), target.Space); err != nil {
		return Patch{}, err
	}
	var fractions []string
	for _, p := range places {
		w := patch.Weights.Weights[p.weight]
		text, err := p.Rewrite(w.Value)
		if !w.IsNumber() {
			text, err = p.rewriteChoice(w)
		}
		switch {
		case err != nil && !w.IsNumber():
			problems = append(problems, fmt.Sprintf("%s (line %d): %v; set it by hand, and use --skip %s", p.name, p.Line, err, w.Name))
		case errors.Is(err, scan.ErrFraction):
			fractions = append(fractions, fmt.Sprintf("%s (line %d, %s) would get %s", p.name, p.Line, cmp.Or(p.Type.Name, "written "+p.Text), plain(w)))
		case err != nil:
			problems = append(problems, fmt.Sprintf("%s (line %d): %v; give it a wider one", p.name, p.Line, err))
		default:
			patch.Changes = append(patch.Changes, Change{Weight: w.Name, Name: p.name, Line: p.Line, Old: p.Text, New: text, start: p.Start})
		}
	}
	if fractions != nil {
		problems = append(problems, "a fraction would land in an integer declaration: "+phrase.SomeOf(fractions, 3)+
			"; give it a floating-point type and literal, or use --round")
	}
	if problems != nil {
		return Patch{}, joinProblems(problems)
	}
	slices.SortFunc(patch.Changes, func(a, b Change) int { return a.start - b.start })
	patch.Warnings = append(precisionWarnings(places, patch.Weights), skipWarnings(places, patch.Weights)...)
	return patch, nil
}

func joinProblems(problems []string) error {
	const most = 20
	if len(problems) == 1 {
		return errors.New(problems[0])
	}
	return fmt.Errorf("%d problems\n  %s", len(problems), strings.Join(problems[:min(len(problems), most)], "\n  "))
}

func precisionWarnings(places []place, file results.WeightsFile) (warnings []string) {
	var narrowed, untyped []string
	for _, p := range places {
		switch x := file.Weights[p.weight].Value; {
		case p.Type.Domain == scan.Single && float64(float32(x)) != x:
			narrowed = append(narrowed, p.name)
		case p.Type.Domain == scan.Untyped && x != math.Trunc(x):
			untyped = append(untyped, p.name)
		}
	}
	if narrowed != nil {
		warnings = append(warnings, "a 32-bit float keeps only about 7 digits of "+phrase.SomeOf(narrowed, 5))
	}
	if untyped != nil {
		warnings = append(warnings, "a fraction replaces a whole number in "+phrase.SomeOf(untyped, 5)+": check that the code does not rely on integers")
	}
	return warnings
}

// skipWarnings gives the values that are left for the user to put in.
func skipWarnings(places []place, file results.WeightsFile) []string {
	placed := map[int]bool{}
	for _, p := range places {
		placed[p.weight] = true
	}
	var skipped []string
	for _, g := range file.Space().Groups() {
		if g.IsTable() && !slices.ContainsFunc(g.Places, func(i int) bool { return placed[i] }) {
			skipped = append(skipped, "the table "+g.Name)
			continue
		}
		for _, i := range g.Places {
			if !placed[i] {
				skipped = append(skipped, file.Weights[i].Name+" = "+spelled(file.Weights[i]))
			}
		}
	}
	if skipped == nil {
		return nil
	}
	return []string{"left out " + phrase.SomeOf(skipped, 8) + "; the weights were tuned together, so set the rest by hand"}
}
