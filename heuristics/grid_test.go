package heuristics

import (
	"fmt"
	"maps"
	"testing"
)

func TestTheGridHasEachSettingThatAPointCanGiveOnce(t *testing.T) {
	space := append(Space{
		{Name: "depth", Start: 2, Min: 1, Max: 3, Integer: true, Log: true, When: "q > 0.2"},
		{Name: "q", Start: 0.3, Max: 0.6, Step: 0.2, When: `mode == "y"`},
		{Name: "mode", Choices: ChoicesOf("x", "y"), Constraints: "T[0] <= T[1]"},
		{Name: "never", Max: 1, When: "q > 1"},
		{Name: "pinned", Start: 0.5, Fixed: true},
	}, Table{Name: "T", Shape: [3]int{3}}.Cells(Weight{Start: 1, Max: 1, Integer: true})...)
	space[5].Tie, space[7].Tie = 1, 1
	domain := space.Domain()
	listed, drawn := map[string]bool{}, map[string]bool{}
	grid := domain.Grid(32)
	for _, point := range grid {
		listed[fmt.Sprint(domain.Values(point))] = true
	}
	for seed := range uint64(3000) {
		drawn[fmt.Sprint(domain.Values(uniform(space, seed)))] = true
	}
	// Mode, q and depth have 1 + 1 + 2×3 settings, and 3 of the table's 4 meet the constraint.
	if len(grid) != 24 || !maps.Equal(listed, drawn) {
		t.Errorf("%d points give %v, want %v", len(grid), listed, drawn)
	}
	if domain.Grid(31) != nil || ruled().Domain().Grid(1000) != nil {
		t.Error("too many settings were listed")
	}
}
