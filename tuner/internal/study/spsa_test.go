package main

import (
	"context"
	"math"
	"slices"
	"testing"

	"github.com/heurtune/heurtune/tuner/internal/synthetic"
)

func findProblem(t *testing.T, name string) problem {
	t.Helper()
	s, err := synthetic.Find(name)
	if err != nil {
		t.Fatal(err)
	}
	return known([]*synthetic.Problem{s}, negatedLoss)[0]
}

func TestFishtestGains(t *testing.T) {
	// At the first step, c = 0.1 × 10000^0.101 and r = 1e-4 × (11000/1001)^0.602 / c².
	for k, want := range map[float64][2]float64{1: {0.253513, 0.006587}, 10_000: {0.1, 0.01}} {
		if c, r := fishtestGains(k, 10_000); math.Abs(c-want[0]) > 1e-5 || math.Abs(r-want[1]) > 1e-5 {
			t.Errorf("step %v: c %v and r %v, want %v", k, c, r, want)
		}
	}
}

func TestClimbersSpendTheBudgetAndClimb(t *testing.T) {
	for name, c := range map[string]struct {
		climber
		problem  string
		games    int
		mostLoss float64
	}{
		"spsa":         {onSharedSeeds(1, fishtestGains), "near-5", 1000, 0.1},
		"mirrored":     {onSharedSeeds(2, func(_, _ float64) (float64, float64) { return 0.1, 0.1 }), "near-5", 1000, 0.1},
		"head to head": {climber{1, fishtestGains, headToHead}, "shoulder-30", 10_000, 7},
	} {
		left := 0
		runs, err := playRuns(t.Context(), findProblem(t, c.problem), peer(name, func(ctx context.Context, h *host) ([]float64, error) {
			defer func() { left += h.gamesLeft }()
			return c.search(ctx, h)
		}), c.games)
		if err != nil {
			t.Fatal(err)
		}
		if loss := -median(slices.Concat(runs...)); loss > c.mostLoss || left != 0 {
			t.Errorf("%s: a loss of %v, with %d games left", name, loss, left)
		}
	}
}
