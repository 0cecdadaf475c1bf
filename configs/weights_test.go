package configs

import (
	"slices"
	"testing"

	"github.com/heurtune/heurtune/heuristics"
)

func TestBuiltInWeights(t *testing.T) {
	for entry, want := range map[string]heuristics.Weight{
		"name: EMPTY, max: 100":                       {Name: "empty", Start: 100, Max: 100},
		"name: empty, start: -5":                      {Name: "empty", Start: -5, Min: -5, Max: 1000},
		"name: empty, start: 3000, min: 2000":         {Name: "empty", Start: 3000, Min: 2000, Max: 3000},
		"name: empty, start: 5, fixed: 0":             {Name: "empty", Max: 1000, Fixed: true},
		"name: empty, fixed: yes":                     {Name: "empty", Start: 270, Max: 1000, Fixed: true},
		"name: empty, min: 1, scale: LOG":             {Name: "empty", Start: 270, Min: 1, Max: 1000, Log: true},
		"name: power, fixed: 0":                       {Name: "power", Max: 8, Fixed: true},
		"name: power, type: int":                      {Name: "power", Start: 2, Min: 1, Max: 8, Log: true, Integer: true},
		"name: power, scale: linear, min: -1":         {Name: "power", Start: 2, Min: -1, Max: 8},
		"name: count, type: float, start: 1.5":        {Name: "count", Start: 1.5, Min: 1, Max: 9},
		"name: spare, max: 5":                         {Name: "spare", Start: 1, Max: 5},
		"name: spare, fixed: false":                   {Name: "spare", Start: 1, Max: 2},
		"name: spare, start: 2":                       {Name: "spare", Start: 2, Max: 2, Fixed: true},
		"name: empty, start: 0.1, max: 0.30000000004": {Name: "empty", Start: 0.1, Max: 0.30000000004},
	} {
		space := mustLoad(t, toyGame+"weights: [{"+entry+"}]").Space
		all := toySpace()
		all[all.Index(want.Name)] = want
		if !slices.Equal(space, all) {
			t.Errorf("%s: got %+v", entry, space)
		}
	}
}

func TestOwnWeightsStartInTheMiddle(t *testing.T) {
	space := mustLoad(t, botGame+`weights:
- {name: K, min: -2, max: 3}
- {name: k, min: 1, max: 100, scale: log}
- {name: n, min: 1, max: 4, type: int}`).Space
	if !slices.Equal(space.Starts(), []float64{0.5, 10, 3}) {
		t.Errorf("got %+v", space)
	}
}

func TestMistakesInWeights(t *testing.T) {
	for entry, want := range map[string]string{
		"{name: empyt}":                          `weights.empyt: unknown weight; did you mean "empty"?`,
		"{naem: empty}":                          `weights.naem: unknown key; did you mean "name"?`,
		"{max: 1}":                               "weights: this entry needs a name",
		"empty":                                  "weights: weights is a list",
		"{name: empty}, {name: Empty}":           "weights.Empty: duplicate",
		"{name: empty, max: 1, MAX: 2}":          "weights.empty.max: duplicate",
		"{name: empty, mxa: }":                   `weights.empty.mxa: unknown key; did you mean "max"?`,
		"{name: empty, fixed: }":                 "weights.empty.fixed: has no value",
		"{name: empty, start: NaN}":              `weights.empty.start: "NaN" is not a finite number`,
		"{name: empty, min: 5, max: 1}":          "weights.empty.min: min 5 is above max 1",
		"{name: empty, min: 5, max: 5}":          "weights.empty.min: min 5 and max 5 leave nothing to search",
		"{name: empty, min: 2000}":               "weights.empty.min: min 2000 is not below the default max 1000; set max too",
		"{name: empty, start: 9, max: 5}":        "weights.empty.start: start 9 is outside the bounds 0 to 5",
		"{name: empty, scale: log}":              "weights.empty.scale: a log scale cannot reach zero",
		"{name: power, start: 0}":                "weights.power.start: a log scale cannot reach zero",
		"{name: count, max: 2.5}":                "weights.count.max: 2.5 is not a whole number",
		"{name: empty, min: -1e308, max: 1e308}": "weights.empty.max: the range",
		"{name: empty, switch: -e}":              "weights.empty.switch: can only be set",
		"{name: power, max: 1e7}":                "weights.power.max: too large to play with",
		"{name: count, fixed: 1e7}":              "weights.count.fixed: too large to play with",
	} {
		_, err := loadText("c.yaml", toyGame+"weights: ["+entry+"]")
		wantMistake(t, err, "c.yaml:2: "+want)
	}
	_, err := loadText("c.yaml", botGame+"weights: [{name: a, min: 0}]")
	wantMistake(t, err, "c.yaml:3: weights.a: needs a start, or both min and max")
}

func TestStartFrom(t *testing.T) {
	const from = toyGame + "search: {start_from: 2000 3 4.6 0}\n"
	space := mustLoad(t, from).Space
	if !slices.Equal(space.Starts(), []float64{2000, 3, 5, 0}) || space[0].Max != 2000 {
		t.Errorf("got %+v", space)
	}
	c := mustLoad(t, from+"weights: [{name: empty, start: 3000}, {name: power, fixed: 7}, {name: count, fixed: true}]")
	if !slices.Equal(c.Space.Starts(), []float64{2000, 7, 5, 0}) || c.Space[0].Max != 3000 {
		t.Errorf("with some starts stated: %+v", c.Space)
	}
	if want := "search.start_from gives 3 for power, but the config's 7 is used"; !slices.Contains(c.Warnings, want) {
		t.Errorf("got warnings %q", c.Warnings)
	}
	c = mustLoad(t, botGame+"weights: [{name: a, start: 1, min: 0, max: 9}, {name: b, min: 0, max: 9}]", "search.start_from=7 8")
	if !slices.Equal(c.Space.Starts(), []float64{7, 8}) || c.Warnings != nil {
		t.Errorf("with a program's own weights: %+v, %q", c.Space, c.Warnings)
	}
	space = mustLoad(t, mustLoad(t, toyGame).YAML(), "search.start_from=9 3 4 0", "weights.count.start=2").Space
	if !slices.Equal(space.Starts(), []float64{9, 3, 2, 1}) {
		t.Errorf("with every start stated: %+v", space)
	}
	_, err := loadText("c.yaml", from+"weights: [{name: empty, max: 500}]")
	wantMistake(t, err, "c.yaml:3: weights.empty.max: search.start_from gives 2000, outside the bounds 0 to 500")
}

func TestOpponent(t *testing.T) {
	for opponent, want := range map[string][]float64{"start": {5, 2, 3, 1}, "pool": {5, 2, 3, 1}, "4 3 2 1": {4, 3, 2, 1}} {
		if c := mustLoad(t, toyGame, "weights.empty.start=5", "player.opponent="+opponent); !slices.Equal(c.Opponent, want) {
			t.Errorf("%s: got %v", opponent, c.Opponent)
		}
	}
	spelled := mustLoad(t, toyGame, "player.opponent=4 3 2 1").YAML()
	if c := mustLoad(t, spelled, "player.opponent=1 1 1 1"); !slices.Equal(c.Opponent, []float64{1, 1, 1, 1}) {
		t.Errorf("--set lost to the values in the file: %v", c.Opponent)
	}
}
