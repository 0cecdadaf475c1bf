package export

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/heurtune/heurtune/configs"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/results"
)

func fileIn(space heuristics.Space, values ...float64) results.WeightsFile {
	return results.NewWeightsFile(configs.Config{Space: space}, heuristics.Info{}, values, 0, nil)
}

func TestRoundingKeepsTheRulesOrSaysWhyNot(t *testing.T) {
	ordered := func(most float64) heuristics.Space {
		return heuristics.Space{{Name: "a", Start: 1, Min: 1, Max: 1.25, Constraints: "a < b"}, {Name: "b", Start: 1.3, Min: 1, Max: most}}
	}
	for _, test := range []struct {
		space       heuristics.Space
		exact, want []float64
		refusal     string
	}{
		{space: heuristics.Space{{Name: "a", Max: 20, Step: 2.5}}, exact: []float64{2.5}, want: []float64{5}},
		{space: heuristics.Space{{Name: "a", Max: 20, Step: 0.3}}, exact: []float64{1.2}, want: []float64{0}},
		{space: ordered(9), exact: []float64{1.2, 1.4}, want: []float64{1, 2}},
		{space: ordered(1.4), exact: []float64{1.2, 1.4}, refusal: `break the constraint "a < b"`},
		{space: heuristics.Space{{Name: "a", Start: 0.5, Max: 20, Step: 1}}, exact: []float64{2.5}, refusal: "steps of 1 reach no integer"},
		{space: heuristics.Space{{Name: "a", Start: 1, Choices: heuristics.ChoicesOf(1, 0.5)}}, exact: []float64{0.5}, refusal: "a is a choice"},
		{space: heuristics.Space{{Name: "a", Max: 1}, {Name: "b", Max: 1, When: "a > 0.1"}}, exact: []float64{0.2, 1}, refusal: "condition would change"},
	} {
		switch got, err := RoundWithin(fileIn(test.space, test.exact...), test.space); {
		case test.refusal != "" && (err == nil || !strings.Contains(err.Error(), test.refusal)):
			t.Errorf("%v: got %v, want %q", test.exact, err, test.refusal)
		case test.refusal == "" && (err != nil || !slices.Equal(valuesOf(got), test.want)):
			t.Errorf("%v: got %v, %v; want %v", test.exact, valuesOf(got), err, test.want)
		}
	}
	checkInto(t, fileIn(ordered(9), 1.2, 1.4), Target{Path: "a.c", Round: true, Space: ordered(9)}, "double a = «0→1.2»; int b = «0→2»;")
}

func TestRoundingFindsTheRulesUnderAnotherSpelling(t *testing.T) {
	file := fileIn(heuristics.Space{{Name: "MAX-DEPTH", Max: 20}}, 2.5)
	got, err := RoundWithin(file, heuristics.Space{{Name: "max_depth", Max: 20, Step: 2.5}})
	if err != nil || got.Weights[0].Value != 5 {
		t.Errorf("got %v, %v; want 5", valuesOf(got), err)
	}
}

func TestRoundedWeightsAreWholeAndBreakNoRule(t *testing.T) {
	space := shaped("m", 4).Cells(heuristics.Weight{Min: -20, Max: 20})
	for i := range space {
		space[i].Start = float64(i)
	}
	space = append(space,
		heuristics.Weight{Name: "left", Start: 5, Max: 30, Tie: 1, Constraints: "m[0] < m[1]\nm[1] < m[2]\nm[2] < m[3]\nleft > m[0]"},
		heuristics.Weight{Name: "right", Start: 5, Max: 30, Tie: 1},
		heuristics.Weight{Name: "stepped", Max: 30, Step: 1.5},
		heuristics.Weight{Name: "kind", Choices: heuristics.ChoicesOf("a", "b")},
	)
	domain := space.Domain()
	rapid.Check(t, func(r *rapid.T) {
		exact := domain.Values(rapid.SliceOfN(rapid.Float64Range(0.3, 0.4), 7, 7).Draw(r, "point"))
		rounded, err := RoundWithin(fileIn(space, exact...), space)
		if err != nil { // There may be no room between two weights that were whole already.
			r.Skip()
		}
		if err := domain.Check(valuesOf(rounded)); err != nil || !slices.Equal(valuesOf(Round(rounded)), valuesOf(rounded)) {
			r.Fatalf("%v became %v: %v", exact, valuesOf(rounded), err)
		}
	})
}
