package heuristics

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

var mixed = Space{
	{Name: "real", Start: 0.1, Min: -3, Max: 7},
	{Name: "fixed", Start: 4, Fixed: true},
	{Name: "whole", Start: 2, Min: -1, Max: 2, Integer: true},
	{Name: "ratio", Start: 0.3, Min: 0.01, Max: 100, Log: true},
	{Name: "size", Start: 1, Min: 1, Max: 1000, Log: true, Integer: true},
}

func TestKnownPoints(t *testing.T) {
	for coordinate, want := range map[float64][]float64{
		0:   {-3, 4, -1, 0.01, 1},
		0.5: {2, 4, 1, 1, 22},
		1:   {7, 4, 2, 100, 1000},
	} {
		got := mixed.Values(slices.Repeat([]float64{coordinate}, 4))
		if !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) < 1e-9 }) {
			t.Errorf("at %v: got %v, want %v", coordinate, got, want)
		}
	}
	if got := mixed.Values(mixed.Point(mixed.Starts())); !slices.Equal(got, mixed.Starts()) {
		t.Errorf("the start's point gives %v", got)
	}
}

func TestEachIntegerGetsAnEqualShare(t *testing.T) {
	counts := map[float64]int{}
	for i := range 400 {
		value := mixed[2:3].Values([]float64{(float64(i) + 0.5) / 400})[0]
		if counts[value]++; value == 0 && math.Signbit(value) {
			t.Fatal("got minus zero")
		}
	}
	for value := -1.0; value <= 2; value++ {
		if counts[value] != 100 {
			t.Errorf("%v has %d of 400 points", value, counts[value])
		}
	}
}

func TestValuesStayInBoundsAndRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		values := mixed.Values(rapid.SliceOfN(rapid.Float64Range(-0.5, 1.5), 4, 4).Draw(t, "point"))
		again := mixed.Values(mixed.Point(values))
		for i, w := range mixed {
			if !w.Fixed && (values[i] < w.Min || values[i] > w.Max) || math.Abs(again[i]-values[i]) > 1e-9 {
				t.Fatalf("%s is %v, then %v", w.Name, values[i], again[i])
			}
		}
	})
}
