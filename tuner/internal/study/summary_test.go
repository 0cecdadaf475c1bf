package main

import (
	"math"
	"testing"
)

func TestShareToReach(t *testing.T) {
	curve := []float64{10, 30, 20, 40}
	for target, want := range map[float64]float64{5: 0.125, 20: 0.125 * math.Sqrt2, 30: 0.5 * math.Sqrt2, 40: 1, 41: math.Inf(1)} {
		if got := shareToReach(curve, target); got != want && !(math.Abs(got-want) < 1e-9) {
			t.Errorf("to reach %v: got %v, want %v", target, got, want)
		}
	}
}

func TestRankSumTest(t *testing.T) {
	low, high := []float64{1, 2, 3, 4, 5, 6, 7, 8, 9}, []float64{11, 12, 13, 14, 15, 16, 17, 18, 19}
	// z = 40 / sqrt(128.25)
	if p := rankSumTest(low, high); math.Abs(p-0.000412) > 1e-6 || p != rankSumTest(high, low) {
		t.Errorf("samples apart gave %v", p)
	}
	if p := rankSumTest(low, low); p != 1 {
		t.Errorf("equal samples gave %v", p)
	}
}
