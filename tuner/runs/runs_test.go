package runs_test

import (
	"bytes"
	"context"
	"errors"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/heurtune/heurtune/configs"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/store"
	"github.com/heurtune/heurtune/tuner"
	"github.com/heurtune/heurtune/tuner/runs"
)

func bowl() runs.Function {
	return runs.Function{
		Weights:  heuristics.Space{{Name: "a", Start: 4, Min: -5, Max: 5}, {Name: "n", Start: 9, Min: 0, Max: 10, Integer: true}},
		Score:    func(w []float64, seed uint64) float64 { return w[0]*w[0] + math.Abs(w[1]-3) + float64(seed%7) },
		Minimize: true,
		Settings: []string{"budget.games=2000", "holdout.games=50"},
	}
}

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func TestTuneContinuesWhereItWasStopped(t *testing.T) {
	want := must(runs.Tune(t.Context(), t.TempDir(), bowl()))(t)

	folder, stopping := t.TempDir(), bowl()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var games atomic.Int64
	stopping.Score = func(w []float64, seed uint64) float64 {
		if games.Add(1) == 1000 {
			cancel()
		}
		return bowl().Score(w, seed)
	}
	if _, err := runs.Tune(ctx, folder, stopping); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	if status := must(runs.Inspect(folder))(t); status.State != runs.Interrupted || !status.Info.Minimize || status.Checkpoint.Games == 0 {
		t.Errorf("got %+v", status)
	}
	if got := must(runs.Tune(t.Context(), folder, stopping))(t); !reflect.DeepEqual(got, want) || got.Weights[1] != 3 || games.Load() > 2800 {
		t.Errorf("got %v in %d games, want %v", got.Weights, games.Load(), want.Weights)
	}
	if _, err := runs.Open(folder, runs.Changes{}); err == nil || !strings.Contains(err.Error(), "Go function") {
		t.Errorf("opening it without its function gave %v", err)
	}
}

func TestTuneRefusesAFolderOfAnotherSearch(t *testing.T) {
	folder := t.TempDir()
	must(runs.Tune(t.Context(), folder, bowl()))(t)
	for part, change := range map[string]func(*runs.Function){
		"goal":    func(f *runs.Function) { f.Minimize = false },
		"version": func(f *runs.Function) { f.Version = "2" },
		"search":  func(f *runs.Function) { f.Settings = append(f.Settings, "search.method=cmaes") },
		"weights": func(f *runs.Function) { f.Weights[0].Max = 6 },
		"seed":    func(f *runs.Function) { f.Settings = append(f.Settings, "seed=2") },
	} {
		f := bowl()
		change(&f)
		if _, err := runs.Tune(t.Context(), folder, f); err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("another %s gave %v", part, err)
		}
	}
}

func TestAPanicOrNaNCostsOnlyTheCandidate(t *testing.T) {
	folder, f := t.TempDir(), bowl()
	f.Score = func(w []float64, seed uint64) float64 {
		if w[0] < 1 {
			panic("too low")
		} else if w[1] < 2 {
			return math.NaN()
		}
		return bowl().Score(w, seed)
	}
	result := must(runs.Tune(t.Context(), folder, f))(t)
	log := string(must(os.ReadFile(filepath.Join(folder, runs.FailuresFileName)))(t))
	if result.Weights[0] < 1 || result.Gain.Verdict != tuner.Better {
		t.Errorf("got %v, %+v", result.Weights, result.Gain)
	}
	for _, want := range []string{`"reason":"panic: too low"`, `"reason":"the score is NaN"`, `"weights":{"a":`, `"seed":`} {
		if !strings.Contains(log, want) {
			t.Errorf("the log lacks %s", want)
		}
	}
}

func TestAnotherRevisionIsRefusedAndLeavesTheRunReadable(t *testing.T) {
	for part, age := range map[string]func(*store.Header){
		"game 2048": func(h *store.Header) { h.GameRevision += 98 },
		"method ga": func(h *store.Header) { h.MethodRevision += 98 },
	} {
		folder := t.TempDir()
		run := must(runs.Create(folder, must(configs.Load("2048", nil, nil))(t)))(t)
		err := run.Close()
		writer := must(store.Open(folder))(t)
		header := writer.Header()
		age(&header)
		if err := errors.Join(err, writer.Amend(header, false), writer.Close()); err != nil {
			t.Fatal(err)
		}
		before := must(os.ReadFile(filepath.Join(folder, store.FileName)))(t)

		_, err = runs.Open(folder, runs.Changes{Settings: []string{"budget.games=1e6"}})
		if err == nil || !strings.Contains(err.Error(), "of the "+part) || !strings.Contains(err.Error(), "search.start_from") {
			t.Errorf("%s: got %v", part, err)
		}
		if !bytes.Equal(before, must(os.ReadFile(filepath.Join(folder, store.FileName)))(t)) {
			t.Errorf("%s: the refusal changed the run", part)
		}
		if status := must(runs.Inspect(folder))(t); status.State != runs.Interrupted || status.Info.Revision != header.GameRevision {
			t.Errorf("%s: got %s, revision %d", part, status.State, status.Info.Revision)
		}
	}
}

func TestOneWeightCrossesItsRangeInAThousandGames(t *testing.T) {
	result := must(runs.Tune(t.Context(), t.TempDir(), runs.Function{
		Weights:  heuristics.Space{{Name: "a", Max: 1}},
		Score:    func(w []float64, _ uint64) float64 { return w[0] },
		Settings: []string{"budget.games=1000"},
	}))(t)
	if result.Weights[0] < 0.99 {
		t.Errorf("got %v, want the upper bound", result.Weights)
	}
}
