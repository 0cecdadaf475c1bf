package main

import (
	"context"
	"reflect"
	"strings"
	"testing"

	"github.com/heurtune/heurtune/tuner"
)

func TestPeersHearOfChoicesAndConditions(t *testing.T) {
	want := axes{
		options: []int{0, 0, 4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0},
		parents: []int{-1, -1, -1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2},
		needed:  []int{0, 0, 0, 0, 0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 3},
	}
	if got := describeAxes(tuner.NewProblem(findProblem(t, "branches-15").space)); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAPeerCannotOverspend(t *testing.T) {
	greedy := peer("greedy", func(ctx context.Context, h *host) ([]float64, error) {
		_, err := h.play(ctx, 0, 6, h.cube.Start, h.cube.Start)
		return h.cube.Start, err
	})
	for budget, refused := range map[int]bool{11: true, 12: false} {
		_, err := playRuns(t.Context(), findProblem(t, "near-5"), greedy, budget)
		if (err != nil) != refused || refused && !strings.Contains(err.Error(), "over its budget") {
			t.Errorf("12 games of %d: %v", budget, err)
		}
	}
}
