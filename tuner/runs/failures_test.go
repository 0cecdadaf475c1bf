package runs_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/heurtune/heurtune/tuner/runs"
)

func TestAFailureIsLoggedOnceHoweverOftenItIsMet(t *testing.T) {
	folder, f := t.TempDir(), bowl()
	f.Score = func(w []float64, seed uint64) float64 {
		if seed%50 == 0 {
			panic("a bad seed")
		}
		return bowl().Score(w, seed)
	}
	f.Settings = []string{"budget.games=500", "holdout.games=500"}
	must(runs.Tune(t.Context(), folder, f))(t)
	path := filepath.Join(folder, runs.FailuresFileName)
	whole := string(must(os.ReadFile(path))(t))
	lines := strings.Count(whole, "\n")
	if strings.Count(whole, `"cause":"seed"`) != lines || lines < 10 {
		t.Fatalf("the log is\n%s", whole)
	}

	// The last line is cut short, and the hold-out is played again with one more seed.
	if err := os.WriteFile(path, []byte(whole[:len(whole)-9]), 0o666); err != nil {
		t.Fatal(err)
	}
	f.Settings[1] = "holdout.games=501"
	must(runs.Tune(t.Context(), folder, f))(t)
	if log := string(must(os.ReadFile(path))(t)); strings.Count(log, "}}\n") != lines || strings.Count(log, "\n") != lines+1 {
		t.Errorf("%d lines became\n%s", lines, log)
	}
}
