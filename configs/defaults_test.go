package configs

import (
	"slices"
	"strings"
	"testing"

	"github.com/heurtune/heurtune/heuristics"
)

const engineGame = "game: engine\nprogram: {command: [run]}\n"

// engineDefaults knows an integer called pawn, with bounds, and the cells of T.
func engineDefaults(setup heuristics.Setup) (known heuristics.Space, err error) {
	for _, w := range setup.Space {
		switch w.Place = "engine.c:" + w.Name; {
		case w.Name == "pawn":
			w.Start, w.Min, w.Max, w.Integer = 100, 0, 500, true
		case w.Table.Name == "T":
			w.Start = map[string]float64{"T[0]": 4, "T[1]": 9, "T[2]": 4, "T[3]": 1}[w.Name]
		default:
			continue
		}
		known = append(known, w)
	}
	return known, nil
}

func TestAProgramSuppliesDefaults(t *testing.T) {
	c := mustLoad(t, engineGame+"weights: [{name: pawn, max: 300}, {name: T, shape: 3, symmetry: mirror}, {name: other, start: 2}]")
	wantStarts(t, c, 4, 100, 4, 9, 4, 2)
	if want := (heuristics.Weight{Name: "pawn", Start: 100, Max: 300, Integer: true, Place: "engine.c:pawn"}); c.Space[0] != want || c.Warnings != nil {
		t.Errorf("got %+v and the warnings %q", c.Space[0], c.Warnings)
	}
	wantStarts(t, mustLoad(t, engineGame+"weights: [{name: T, shape: 4, symmetry: values}]"), 3, 4, 9, 4, 1)
	wantStarts(t, mustLoad(t, engineGame+"weights: [{name: pawn, choices: [50, 100]}]"), 1, 100)
	wantStarts(t, mustLoad(t, engineGame+"weights: [{name: pawn}]", "search.start_from=120"), 1, 120)
}

func TestAStartOtherThanTheProgramsIsPointedOut(t *testing.T) {
	for entry, warned := range map[string]bool{"start: 90": true, "start: 100": false, "fixed: 90": false} {
		c := mustLoad(t, engineGame+"weights: [{name: x, start: 1}, {name: pawn, "+entry+"}]")
		if slices.ContainsFunc(c.Warnings, func(w string) bool { return strings.HasPrefix(w, "pawn starts at 90 (the program has 100)") }) != warned {
			t.Errorf("%s: got %q", entry, c.Warnings)
		}
	}
}

func TestAConfigMayNotContradictTheProgram(t *testing.T) {
	for entry, want := range map[string]string{
		"name: pawn, type: float":             "weights.pawn.type: must be int",
		"name: pawn, start: 1.5":              "weights.pawn.start: 1.5 is not a whole number",
		"name: pawn, max: 50":                 "weights.pawn.max: start 100 is outside the bounds",
		"name: T, shape: 4, symmetry: mirror": "weights.T[2]: starts at 4, but by symmetry",
		"name: other":                         "weights.other: needs a start",
	} {
		_, err := loadText("c.yaml", engineGame+"weights: [{"+entry+"}]")
		wantMistake(t, err, "c.yaml:3: "+want)
	}
}
