package heuristics

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/heurtune/heurtune/engine/rng"
)

// ruled returns weights of every kind with these constraints.
func ruled(constraints ...string) Space {
	return append(Space{
		{Name: "a", Start: 2, Max: 10, Constraints: strings.Join(constraints, "\n")},
		{Name: "eval.b", Start: 3, Min: -Unbounded, Max: Unbounded},
		{Name: "n-1", Start: 4, Min: 1, Max: 100, Integer: true, Log: true},
		{Name: "s", Start: 0.1, Max: 1, Step: 0.1},
		{Name: "mode", Choices: ChoicesOf("x", "y", "z")},
		{Name: "level", Choices: ChoicesOf("z", "mid", "top"), Ordered: true},
		{Name: "on", Start: 1, Choices: ChoicesOf(true, false)},
		{Name: "deep", Start: 0.5, Max: 1, When: "q > 0.2"},
		{Name: "q", Start: 0.5, Max: 1, When: `mode == "y"`},
	}, Table{Name: "T", Shape: [3]int{2, 2}}.Cells(Weight{Start: 5, Max: 9, Integer: true})...)
}

func uniform(space Space, seed uint64) []float64 {
	stream, point := rng.New(seed, 0), make([]float64, len(space.Tuned()))
	for i := range point {
		point[i] = stream.Float64()
	}
	return point
}

var startMeets = []string{
	"a < eval.b", "1 < a < 2.001", "a + eval.b == 5", "s + 0.2 == 0.3", "s + 0.2 <= 0.3", "a * a + eval.b ** 2 <= 13", `$env["n-1"] % 4 == 0`,
	"sum(T) == 20", "sum(a, eval.b, s) < 6", "mean(T[0]) >= max(T[1])", "T[0][0] != 4", "abs(-a - 5) > 6.5 or sqrt(a) > 3", "a in [1, 2]", "log(a) < 1", "round(a) == 2",
	`mode != "z"`, `mode not in ["y", "z"]`, `!(mode == "y" && a > 1)`, `level < "top"`, `"mid" >= level`, "mode != level",
	"on", "on == true && not (a > 9)", "q > 0.9", "!(q > 0.1)", "deep + q < 0.1", "true",
}

func TestConstraintsAreJudged(t *testing.T) {
	for holds, constraints := range map[bool][]string{
		true:  startMeets,
		false: {"a > 2", "a != 2", "!on", "mode == level", `level > "z"`, "min(T, 4) == 5", "sqrt(-a) > 0", "sqrt(-a) != 0", "q > 0.9 && false"},
	} {
		for _, constraint := range constraints {
			space := ruled(constraint)
			if d := space.Domain(); d.Err() != nil || (d.Broken(space.Starts()) == nil) != holds {
				t.Errorf("%s: want %v, with the error %v", constraint, holds, d.Err())
			}
		}
	}
}

func TestARealNumberCannotCreepPastAConstraint(t *testing.T) {
	space := Space{{Name: "a", Max: 1, Constraints: "a + 1 <= 1.5"}}
	beyond := []float64{0.5 + 1e-14}
	if got := space.Values(beyond)[0]; space.Domain().Broken(beyond) == nil || got+1 > 1.5 || got < 0.49 {
		t.Errorf("got %v", got)
	}
}

func TestMistakesInExpressionsAreNamed(t *testing.T) {
	for constraint, want := range map[string]string{
		"a <":                          "unexpected token EOF",
		"eval.c > 1":                   `unknown weight "eval.c"; did you mean "eval.b"?`,
		"T[2][0] > 1":                  "the cells of T are T[0][0] to T[1][1]",
		"T[0] > 1":                     "T[0] has 2 numbers where one is needed",
		"a = 2":                        "at character 3; the operators of logic are ==",
		"n-1 > 0":                      `write the name n-1 as $env["n-1"]`,
		"a + 1":                        "a + 1 is not true or false",
		"mode":                         "mode is not true or false",
		`mode == "w"`:                  `"w" is not a choice of mode; valid: "x", "y", "z"`,
		"mode == y":                    `put quotes around the choice "y"`,
		`mode < "y"`:                   "the choices of mode have no order",
		"mode + 1 > 0":                 "mode is not a number",
		`a == "2"`:                     `"2" is not a number`,
		"now() > 1":                    `unknown function "now"`,
		"abs(T) > 1":                   "abs cannot take 4 numbers",
		"a in 1..9":                    "needs a list",
		"all(T, # > 1)":                "is not true or false",
		strings.Repeat("(", 5000):      "longer than the limit of 4000 bytes",
		strings.Repeat("true\n", 1001): "more constraints than the limit of 1000",
		strings.Repeat("sum("+strings.Repeat("T,", 999)+"T) > 0\n", 13): "more than the limit of 50000 numbers",
	} {
		if err := ruled(constraint).Domain().Err(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s: got %v, want %s", constraint, err, want)
		}
	}
}

func FuzzExpressions(f *testing.F) {
	for _, constraint := range startMeets {
		f.Add(constraint)
	}
	f.Fuzz(func(t *testing.T, constraint string) {
		space := ruled(constraint)
		if d := space.Domain(); d.Broken(space.Starts()) == nil && d.Broken(d.Values(uniform(space, 1))) != nil {
			t.Error("the repair failed")
		}
	})
}

func TestAConditionOnAnInactiveWeightFails(t *testing.T) {
	space := ruled()
	values, deep, q := space.Starts(), space.Index("deep"), space.Index("q")
	if active := space.Active(values); active[deep] || active[q] {
		t.Errorf("at the start: %v", active)
	}
	values[space.Index("mode")] = 1
	if active := space.Active(values); !active[deep] || !active[q] {
		t.Errorf("with mode y: %v", active)
	}
}

func TestAnyPointGivesValuesThatMeetEveryRule(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		space := ruled(rapid.SliceOfN(rapid.SampledFrom(startMeets), 1, 5).Draw(t, "constraints")...)
		space[len(space)-1].Tie, space[len(space)-2].Tie = 1, 1
		d, n := space.Domain(), len(space.Tuned())
		point := rapid.SliceOfN(rapid.Float64Range(0, 1), n, n).Draw(t, "point")
		repaired, values := d.Repair(point), d.Values(point)
		if err := d.Check(values); err != nil {
			t.Fatal(err)
		}
		if !slices.Equal(d.Repair(repaired), repaired) || !slices.Equal(d.Repair(point), repaired) || slices.Min(repaired) < 0 || slices.Max(repaired) > 1 {
			t.Fatalf("the repair to %v is not final, repeatable and in the cube", repaired)
		}
		for i, active := range d.Active(values) {
			if !active && values[i] != space[i].Start {
				t.Fatalf("%s is inactive, but %v", space[i].Name, values[i])
			}
		}
	})
}

func TestRepairMovesOnlyWhatIsNamedAndKeepsPointsApart(t *testing.T) {
	for constraint, named := range map[string][]int{
		"a < eval.b": {0, 1}, "a + eval.b == 5": {0, 1}, "1 < a < 2.001": {0}, "sum(T) == 20": {9, 10, 11, 12},
		"a * a + eval.b ** 2 <= 13": {0, 1}, `$env["n-1"] % 4 == 0 && sum(T) <= 20`: {2, 9, 10, 11, 12},
	} {
		space, distinct := ruled(constraint), map[string]bool{}
		d := space.Domain()
		for seed := range uint64(100) {
			point := uniform(space, seed)
			repaired, moved := d.Repair(point), []float64{}
			for axis := range point {
				if slices.Contains(named, axis) {
					moved = append(moved, d.Values(point)[axis])
				} else if repaired[axis] != point[axis] {
					t.Fatalf("%s: %s moved", constraint, space[axis].Name)
				}
			}
			distinct[fmt.Sprint(moved)] = true
		}
		if len(distinct) < 75 {
			t.Errorf("%s: 100 points became %d", constraint, len(distinct))
		}
	}
}

func ascending(n int) Space {
	space := Table{Name: "m", Shape: [3]int{n}}.Cells(Weight{Max: 1000})
	for i := 1; i < n; i++ {
		space[i].Start, space[i].Constraints = float64(i), fmt.Sprintf("m[%d] < m[%d]", i-1, i)
	}
	return space
}

func TestRepairSortsAscendingWeights(t *testing.T) {
	for _, n := range []int{8, 64} {
		space := ascending(n)
		point := uniform(space, 1)
		got, want := space.Domain().Repair(point), slices.Sorted(slices.Values(point))
		if !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) < 1e-5 }) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestRepairFavoursNoOption(t *testing.T) {
	space := Space{{Name: "c", Choices: ChoicesOf("a", "b", "c", "d"), Constraints: `c != "b"`}}
	var counts [4]float64
	for seed := range uint64(3000) {
		counts[int(space.Values(uniform(space, seed))[0])]++
	}
	if counts[1] > 0 || min(counts[0], counts[2], counts[3]) < 920 {
		t.Errorf("got %v", counts)
	}
}

func BenchmarkRepairEightMargins(b *testing.B) {
	space := ascending(8)
	d, seed := space.Domain(), uint64(0)
	for b.Loop() {
		seed++
		d.Repair(uniform(space, seed))
	}
}

func TestASpreadIsOneMutationInTheWeightsOwnUnits(t *testing.T) {
	for _, w := range []Weight{
		{Start: 100, Min: -1000, Max: 1000}, {Start: 100, Min: -Unbounded, Max: Unbounded}, {Max: Unbounded},
		{Start: -100, Min: -1000, Max: -1, Log: true}, {Start: 100, Min: -Unbounded, Max: Unbounded, Log: true},
	} {
		w.Spread = 8
		space := Space{w}
		moved := space.Values([]float64{space.Point(space.Starts())[0] + space.Domain().Axes()[0].Spread})[0]
		if math.Abs(moved-w.Start-8) > 0.5 {
			t.Errorf("%+v moves to %v", w, moved)
		}
	}
}

func TestAWeightWithoutBoundsReachesFarOnBothSidesOfZero(t *testing.T) {
	space := Space{{Start: 5, Min: -Unbounded, Max: Unbounded}}
	for _, value := range []float64{-50_000, -1, 0, 5, 50_000} {
		if got := space.Values(space.Point([]float64{value}))[0]; math.Abs(got-value) > 1e-6 {
			t.Errorf("%v came back as %v", value, got)
		}
	}
}

func TestStepsHaveNoDustAndEqualShares(t *testing.T) {
	space, counts := Space{{Start: 0.1, Min: -0.25, Max: 0.7, Step: 0.1}}, map[float64]int{}
	for i := range 1000 {
		counts[space.Values([]float64{(float64(i) + 0.5) / 1000})[0]]++
	}
	for _, value := range []float64{-0.2, -0.1, 0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7} {
		if counts[value] != 100 {
			t.Fatalf("got %v", counts)
		}
	}
}

func TestTypedValues(t *testing.T) {
	space := ruled()[4:]
	got, err := json.Marshal(space.Typed(space.Starts()))
	if want := `{"T":[[5,5],[5,5]],"level":"z","mode":"x","on":true}`; err != nil || string(got) != want {
		t.Errorf("got %s, %v", got, err)
	}
}

type shifting struct{ Game }

func (shifting) Normalize(values []float64) []float64 { return []float64{values[0] + 1} }

func TestTheHandedOutFormBreaksNoConstraint(t *testing.T) {
	for constraint, want := range map[string]float64{"a < 3": 2, "a < 2": 1} {
		space := Space{{Name: "a", Max: 9, Constraints: constraint}}
		if got := space.HandOut(shifting{}, []float64{1}); got[0] != want {
			t.Errorf("%s: got %v", constraint, got)
		}
	}
}
