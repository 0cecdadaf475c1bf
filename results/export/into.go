package export

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/option"
	"github.com/heurtune/heurtune/heuristics/source"
	"github.com/heurtune/heurtune/results"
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
	// Space is what the weights were tuned in. Its starts and places tell which
	// numbers are theirs, and rounding keeps its rules, as in [RoundWithin]. It may be nil.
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
}

// Into returns data, a source or config file, with the weights' values in
// place of its own. No other byte differs. If any weight has no single place
// that can hold it, the error tells of them all.
func Into(data []byte, file results.WeightsFile, target Target) (Patch, error) {
	patch, err := into(data, file.Explained(), target)
	if err != nil {
		return Patch{}, fmt.Errorf("%s is unchanged: %w", target.Path, err)
	}
	return patch, nil
}

func into(data []byte, file results.WeightsFile, target Target) (patch Patch, err error) {
	if bytes.Contains(data[:min(len(data), 2*len(playerHeading))], []byte(playerHeading)) {
		return patch, errors.New("an exported player has its weights on another scale: export it anew with --player")
	}
	space := sought(file, target.Space)
	search := source.Search{Prefix: target.Prefix, Names: target.Names, Skip: target.Skip}
	found, err := search.Find([]source.File{{Name: target.Path, Data: data}}, space)
	if err != nil {
		return patch, err
	}
	places, toRound := found.List(), map[int]bool{}
	for _, p := range places {
		toRound[p.Weight] = toRound[p.Weight] || target.Round && p.Integer
	}
	if patch.Weights, err = keepRules(file, roundSome(file, func(weight int) bool { return toRound[weight] }), target.Space); err != nil {
		return patch, err
	}
	values := make([]float64, len(space))
	for i, w := range patch.Weights.Weights {
		if values[i] = w.Value; !w.IsNumber() {
			values[i] = space[i].Choices.Values()[0]
		}
	}
	texts, err := found.Texts(values)
	if err != nil {
		return patch, err
	}
	for i, p := range places {
		patch.Changes = append(patch.Changes, Change{Weight: space[p.Weight].Name, Name: p.Name, Line: p.Line, Old: p.Text, New: texts[i]})
	}
	filled, err := found.Fill(values)
	if err != nil {
		return patch, err
	}
	patch.Data, patch.Warnings = filled[0].Data, append(found.Warnings(values), skipWarnings(places, patch.Weights, space)...)
	return patch, nil
}

// sought returns the file's weights with the starts and places that tuned has for them.
func sought(file results.WeightsFile, tuned heuristics.Space) heuristics.Space {
	space := file.Space()
	for i, known := range placesIn(tuned, file) {
		if space[i].Start = math.NaN(); known >= 0 {
			space[i].Start, space[i].Place = tuned[known].Start, tuned[known].Place
		}
		if w := file.Weights[i]; !w.IsNumber() {
			space[i].Choices = heuristics.NewChoices(w.Choice)
		}
	}
	return space
}

// skipWarnings gives the values that are left for the user to put in, and the
// other files that were tuned.
func skipWarnings(places []source.Place, file results.WeightsFile, space heuristics.Space) []string {
	placed := map[int]bool{}
	for _, p := range places {
		placed[p.Weight] = true
	}
	var skipped, elsewhere []string
	for _, g := range space.Groups() {
		left := slices.DeleteFunc(slices.Clone(g.Places), func(i int) bool { return placed[i] })
		for _, i := range left {
			if other, _, ok := strings.Cut(space[i].Place, ":"); ok && !slices.Contains(elsewhere, other) {
				elsewhere = append(elsewhere, other)
			}
			if !g.IsTable() || len(left) < len(g.Places) {
				skipped = append(skipped, file.Weights[i].Name+" = "+spelled(file.Weights[i]))
			}
		}
		if g.IsTable() && len(left) == len(g.Places) {
			skipped = append(skipped, "the table "+g.Name)
		}
	}
	if skipped == nil {
		return nil
	}
	advice := "set the rest by hand"
	if elsewhere != nil {
		advice = "export into " + option.SomeOf(elsewhere, 8) + " too, if you have not yet"
	}
	return []string{"left out " + option.SomeOf(skipped, 8) + "; the weights were tuned together, so " + advice}
}
