package runs_test

import (
	"math"
	"os"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/tuner"
	"github.com/heurtune/heurtune/tuner/runs"
)

func TestAMistakeInAFunctionIsNamedBeforeAnyGame(t *testing.T) {
	for want, mistake := range map[string]func(*runs.Function){
		"has no Score":                 func(f *runs.Function) { f.Score = nil },
		"has no Weights":               func(f *runs.Function) { f.Weights = nil },
		"has -1 Workers":               func(f *runs.Function) { f.Workers = -1 },
		`Weights[1], "", needs a Name`: func(f *runs.Function) { f.Weights[1].Name = "" },
		"the Name of an earlier one":   func(f *runs.Function) { f.Weights[1].Name = "a" },
		"needs a finite":               func(f *runs.Function) { f.Weights[0].Max = math.NaN() },
		"needs a Min below its Max":    func(f *runs.Function) { f.Weights[1].Max = 0 },
		"starts at 6, outside -5 to 5": func(f *runs.Function) { f.Weights[0].Start = 6 },
		"limit of 10000 weights": func(f *runs.Function) {
			for i := range 12_000 {
				f.Weights = append(f.Weights, heuristics.Weight{Name: strconv.Itoa(i), Max: 1})
			}
		},
		"longer than the limit":             func(f *runs.Function) { f.Weights[0].Name = strings.Repeat("a", 1001) },
		"limit of 4 MiB":                    func(f *runs.Function) { f.Weights[0].Meaning = strings.Repeat("a", 4<<20) },
		"not valid UTF-8":                   func(f *runs.Function) { f.Weights[0].Name = "\xff" },
		"log scale":                         func(f *runs.Function) { f.Weights[0].Log = true },
		"Function's Settings: budget.gmes:": func(f *runs.Function) { f.Settings = []string{"budget.gmes=5"} },
	} {
		folder, f := t.TempDir(), bowl()
		mistake(&f)
		_, err := runs.Tune(t.Context(), folder, f)
		if err == nil || !strings.Contains(err.Error(), want) || len(must(os.ReadDir(folder))(t)) > 0 {
			t.Errorf("got %v, want %q and no files", err, want)
		}
	}
}

func TestAFunctionMayChangeItsWeights(t *testing.T) {
	careless := bowl()
	careless.Score = func(w []float64, seed uint64) float64 {
		defer clear(w)
		return bowl().Score(w, seed)
	}
	got, want := must(runs.Tune(t.Context(), t.TempDir(), careless))(t), must(runs.Tune(t.Context(), t.TempDir(), bowl()))(t)
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got.Weights, want.Weights)
	}
}

func TestTheLargestFloatRejectsACandidate(t *testing.T) {
	f := bowl()
	f.Score = func(w []float64, seed uint64) float64 {
		if w[0] < 1 {
			return math.MaxFloat64
		}
		return bowl().Score(w, seed)
	}
	result := must(runs.Tune(t.Context(), t.TempDir(), f))(t)
	if result.Weights[0] < 1 || result.Gain.Verdict != tuner.Better || !strings.Contains(strings.Join(result.Warnings, "\n"), "candidates failed") {
		t.Errorf("got %v, %+v, %q", result.Weights, result.Gain, result.Warnings)
	}
}

func TestSettingsMeanTheSameOnEveryCall(t *testing.T) {
	folder, f := t.TempDir(), bowl()
	f.Settings = []string{"seed=2", "budget.generations=1", "holdout.games=10"}
	must(runs.Tune(t.Context(), folder, f))(t)

	f.Settings = []string{"seed=2", "budget.games=500"}
	must(runs.Tune(t.Context(), folder, f))(t)
	status := must(runs.Inspect(folder))(t)
	if status.Config.Budget != (tuner.Budget{Games: 500}) || status.Checkpoint.Generation < 2 || status.Result.Tuned.Games != 1000 {
		t.Errorf("dropped settings live on: %+v, generation %d", status.Config, status.Checkpoint.Generation)
	}

	f.Settings = f.Settings[1:]
	if _, err := runs.Tune(t.Context(), folder, f); err == nil || !strings.Contains(err.Error(), "seed") {
		t.Errorf("a dropped seed gave %v", err)
	}
}
