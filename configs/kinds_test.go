package configs

import (
	"slices"
	"strings"
	"testing"

	"github.com/heurtune/heurtune/heuristics"
)

const everyKind = botGame + `weights:
  - {name: MOBILITY, start: 5}
  - {name: PAWN, start: 100, min: -1000, max: 1000, spread: 8}
  - {name: WINDOW, start: 32, min: 8, max: 256, step: 8}
  - {name: SQUARES, start: [[9, 2, 9], [2, 5, 2], [9, 2, 9]], min: -50, max: 50, type: int, symmetry: square}
  - {name: MARGINS, shape: [4], start: 100, min: 0, max: 900}
  - {name: "MARGINS[0]", fixed: 0}
  - {name: algorithm, choices: [as, mmas, acs], start: mmas}
  - {name: tenure, choices: [3, 5, 8, 13], ordered: true}
  - {name: q0, min: 0, max: 1, when: 'algorithm == "acs"'}
constraints: ["MOBILITY < PAWN", "MARGINS[1] <= MARGINS[2]"]
`

func wantStarts(t *testing.T, c Config, axes int, starts ...float64) {
	t.Helper()
	if got := c.Space.Starts(); !slices.Equal(got, starts) || len(c.Space.Tuned()) != axes {
		t.Errorf("got %d axes and the starts %v\nwant %d and %v", len(c.Space.Tuned()), got, axes, starts)
	}
}

func TestEveryKindOfWeight(t *testing.T) {
	wantStarts(t, mustLoad(t, everyKind), 12, 5, 100, 32, 9, 2, 9, 2, 5, 2, 9, 2, 9, 0, 100, 100, 100, 1, 3, 0.5)
	c := mustLoad(t, everyKind, "weights.SQUARES[0][1].fixed=7", "weights.squares[2][2].start=1", "weights.MARGINS.start=[9, 1, 2, 3]",
		"weights.algorithm.start=acs", "weights.tenure.choices=[4, 2]", "constraints=[PAWN > 0]", "constraints.1=WINDOW < 99")
	wantStarts(t, c, 11, 5, 100, 32, 1, 7, 1, 7, 5, 7, 1, 7, 1, 0, 1, 2, 3, 2, 4, 0.5)
	if got := c.Space.Constraints(); !slices.Equal(got, []string{"PAWN > 0", "WINDOW < 99"}) {
		t.Errorf("got the constraints %q", got)
	}
}

func TestSingleWeights(t *testing.T) {
	const open = heuristics.Unbounded
	mixed := heuristics.NewChoices(heuristics.Literal{Text: "1", IsString: true}, heuristics.Literal{Text: "2.5"},
		heuristics.Literal{Text: "true"}, heuristics.Literal{Text: "no", IsString: true})
	for entry, want := range map[string]heuristics.Weight{
		"start: 3, min: 0":                         {Start: 3, Max: open},
		"start: -3, scale: log":                    {Start: -3, Min: -open, Max: open, Log: true},
		"min: -100, max: -1, scale: log":           {Start: -10, Min: -100, Max: -1, Log: true},
		"min: 0.1, max: 0.55, step: 0.1":           {Start: 0.3, Min: 0.1, Max: 0.55, Step: 0.1},
		"choices: [8, 3]":                          {Start: 8, Min: 3, Max: 8, Integer: true, Choices: heuristics.ChoicesOf(8, 3)},
		"choices: [True, false]":                   {Start: 1, Max: 1, Choices: heuristics.ChoicesOf(true, false)},
		"choices: [true, false], fixed: false":     {Max: 1, Fixed: true, Choices: heuristics.ChoicesOf(true, false)},
		"choices: [only]":                          {Fixed: true, Choices: heuristics.ChoicesOf("only")},
		`choices: ["1", 2.50, true, no], start: 1`: {Max: 3, Choices: mixed},
	} {
		want.Name = "a"
		if got := mustLoad(t, botGame+"weights: [{name: a, "+entry+"}]").Space[0]; got != want {
			t.Errorf("%s:\n got %+v\nwant %+v", entry, got, want)
		}
	}
}

func TestSymmetries(t *testing.T) {
	for keys, axes := range map[string]int{
		"shape: [8, 8], start: 0, symmetry: square":                  10,
		"shape: [2, 8, 8], start: 0, symmetry: square":               20,
		"shape: [3, 4], start: 0, symmetry: mirror":                  6,
		"shape: [3, 4], start: 0, symmetry: flip":                    8,
		"shape: 5, start: 0, symmetry: mirror":                       3,
		"shape: [2, 3], start: [1, 2, 2, 3, 1, 1], symmetry: values": 3,
		"shape: [2, 2], start: 0, symmetry: [[a, b], [b, c]]":        3,
	} {
		if c := mustLoad(t, botGame+"weights: [{name: T, "+keys+"}]"); len(c.Space.Tuned()) != axes {
			t.Errorf("%s: got %d axes, want %d", keys, len(c.Space.Tuned()), axes)
		}
	}
	c := mustLoad(t, botGame+`weights: [{name: T, start: [[0, 0], [0, 4], [0, 4]], symmetry: values}, {name: "T[0]", fixed: true}]`)
	wantStarts(t, c, 2, 0, 0, 0, 4, 0, 4)
}

func TestAFlatTableStaysFlat(t *testing.T) {
	c := mustLoad(t, botGame+`weights: [{name: T, shape: [2, 2], start: [1, 2, 3, 4]}, {name: "T[1]", max: [5, 6]}, {name: "U[1]", start: 1}]`)
	want := heuristics.Table{Name: "T", Shape: [3]int{2, 2}, Flat: true}
	if w := c.Space[3]; w.Name != "T[1][1]" || w.Table != want || w.Max != 6 || c.Space[4].Table != (heuristics.Table{}) {
		t.Errorf("got %+v", c.Space)
	}
}

func TestAStartOfZeroTakesItsScaleFromItsTableOrItsNeighbours(t *testing.T) {
	space := mustLoad(t, botGame+"weights: [{name: a, start: 400}, {name: b, start: 0}, {name: c, start: 800}, {name: T, start: [400, 0, -80, 1, 80]}]").Space
	var spreads []float64
	for _, w := range space {
		spreads = append(spreads, w.Spread)
	}
	if want := []float64{0, 200, 0, 0, 40, 0, 20, 0}; !slices.Equal(spreads, want) {
		t.Errorf("got %v, want %v", spreads, want)
	}
}

func TestStartFromFitsChangedWeights(t *testing.T) {
	c := mustLoad(t, botGame+`weights:
- {name: T, start: [1, 1, 1], symmetry: mirror}
- {name: s, start: 0.5, min: 0, max: 9, step: 0.2}
- {name: n, choices: [2, 4, 8]}
- {name: u, start: 100}`, "search.start_from=2 5 4 1.25 7 0.001")
	wantStarts(t, c, 5, 3, 5, 3, 1.3, 8, 0.001)
	if len(c.Warnings) != 4 || c.Space[5].Spread != 50 {
		t.Errorf("got %q and %+v", c.Warnings, c.Space[5])
	}
	const ordered = botGame + "weights: [{name: a, start: 1}, {name: b, start: 1}]\nconstraints: [a < b]"
	wantStarts(t, mustLoad(t, ordered, "search.start_from=1 2"), 2, 1, 2)
	_, err := loadText("c.yaml", ordered, "search.start_from=2 1")
	wantMistake(t, err, `c.yaml:4: constraints: the weights of search.start_from break "a < b"`)
}

func TestResumingKeepsEveryKind(t *testing.T) {
	c := mustLoad(t, everyKind)
	if _, err := c.Amend([]string{"weights.SQUARES.symmetry=square", "weights.algorithm.start=mmas", `constraints=[MOBILITY < PAWN, "MARGINS[1] <= MARGINS[2]"]`}); err != nil {
		t.Error(err)
	}
	for _, set := range []string{"weights.SQUARES.symmetry=none", "weights.WINDOW.step=4", "constraints=[]", "weights.q0.when=true"} {
		if _, err := c.Amend([]string{set}); err == nil || !strings.Contains(err.Error(), "cannot change") {
			t.Errorf("%s: got %v", set, err)
		}
	}
}

func TestMistakesInKindsOfWeights(t *testing.T) {
	for entries, want := range map[string]string{
		"{name: T, start: [[1, 2], [3]]}":                  "T.start: the table is ragged: row 1 is not a list of 2",
		"{name: T, start: [1, [2]]}":                       "T.start: the table is ragged",
		"{name: T, start: []}":                             "T.start: a table cannot have an empty list",
		"{name: T, start: [[[[1]]]]}":                      "T.start: a table has at most 3 dimensions",
		"{name: T, start: [1, x]}":                         `T[1].start: "x" is not a finite number`,
		"{name: T, shape: [2, 2], start: [1, 2, 3]}":       "T.start: has the shape [3], but T has [2, 2]",
		"{name: T, shape: [0], start: 1}":                  "T.shape: must be whole numbers from 1",
		"{name: T, shape: [1e9, 1e9], start: 1}":           "T.shape: has more cells than the limit of 10000",
		"{name: T, shape: 6000}, {name: U, shape: 6000}":   "U: brings the weights past the limit of 10000",
		`{name: T, start: [1, 2]}, {name: "T[2]", max: 1}`: "T[2]: unknown weight; the cells of T are T[0] to T[1]",
		`{name: "T[0]", max: 1}, {name: T, start: [1, 2]}`: "T[0]: must come after the entry of its table T",
		"{name: T, start: [1, 2], symmetry: mirror}":       "T[1].start: starts at 2, but by symmetry it shares its value with T[0], which starts at 1",
		"{name: T, start: [[1, 1]], symmetry: square}":     "T.symmetry: square needs as many rows as columns",
		"{name: T, start: [1, 1], symmetry: miror}":        `T.symmetry: unknown choice "miror"; did you mean "mirror"?`,
		"{name: a, start: 1, symmetry: mirror}":            "a.symmetry: is only for a table",
		"{name: a, start: 1, max: [2]}":                    "a.max: is a list, where one value is needed",
		"{name: a, start: 1, step: 0}":                     "a.step: must be above 0",
		"{name: a, start: 1, type: int, step: 0.5}":        "a.step: 0.5 is not a whole number",
		"{name: a, start: 1, min: 0, max: 2, step: 3}":     "a.step: one step of 3 from the start 1 leaves the bounds",
		"{name: a, start: 0, scale: log}":                  "a.scale: a log scale cannot reach zero",
		"{name: a, start: 1e200}":                          "a.start: is beyond the limit of 1e100",
		"{name: a, start: -1, min: 0}":                     "a.start: start -1 is outside the bounds 0 to +Inf",
		"{name: a, choices: [x, y, x]}":                    `a.choices: "x" is listed twice`,
		"{name: a, choices: x}":                            "a.choices: must be a list of options",
		"{name: a, choices: [fast, slow], start: fats}":    `a.start: "fats" is not one of the choices; did you mean "fast"?`,
		"{name: a, choices: [1, 2], start: 3}":             `a.start: "3" is not one of the choices`,
		"{name: a, choices: [1, 2], max: 3}":               "a.max: has no meaning for a weight with choices",
		"{name: a, start: 1, ordered: true}":               "a.ordered: is only for a weight with choices",

		`{name: T, start: [1, 1], symmetry: mirror}, {name: "T[0]", max: 2}, {name: "T[1]", max: 3}`: "T[1]: differs in its bounds",
		"{name: T, shape: 10000, choices: [a, b, c, d, e, f, g, h, i, j, k]}":                        "T[9090].choices: brings the options past the limit of 100000",
		`{name: T, start: [1, 1]}, {name: "T[0]", when: "true"}`:                                     "T[0].when: a table is active as a whole",
		`{name: pawn, start: 1}, {name: T, start: [1, 1], when: pwan > 1}`:                           `T.when: in "pwan > 1": unknown weight "pwan"; did you mean "pawn"?`,
		`{name: a, start: 1, when: b > 0}, {name: b, start: 1, when: a > 0}`:                         `a.when: in "b > 0": the conditions form a circle: a needs b needs a`,
	} {
		_, err := loadText("c.yaml", botGame+"weights: ["+entries+"]")
		wantMistake(t, err, "c.yaml:3: weights."+want)
	}
	for constraint, want := range map[string]string{
		"a > 1": `the start weights break "a > 1"`,
		"a = 1": `in "a = 1": unexpected token`,
	} {
		_, err := loadText("c.yaml", botGame+"weights: [{name: a, start: 1}]\nconstraints:\n- a > 0\n- "+constraint)
		wantMistake(t, err, "c.yaml:6: constraints: "+want)
	}
	_, err := loadText("c.yaml", toyGame+"weights: [{name: empty, choices: [few, many]}]")
	wantMistake(t, err, "c.yaml:2: weights.empty.choices: only a number of the game can be given choices")
}
