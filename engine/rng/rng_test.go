package rng

import (
	"math"
	"testing"
)

func TestStreamIsSplitMix64(t *testing.T) {
	stream := Stream{1234567}
	for _, want := range []uint64{6457827717110365317, 3203168211198807973, 9817491932198370423} {
		if got := stream.Uint64(); got != want {
			t.Errorf("got %d, want %d", got, want)
		}
	}
}

func TestDeriveDependsOnEveryLabelAndTheirOrder(t *testing.T) {
	seen := map[uint64]bool{}
	for seed := range uint64(20) {
		for a := range uint64(20) {
			seen[Derive(seed, a)] = true
			for b := range uint64(20) {
				seen[Derive(seed, a, b)] = true
			}
		}
	}
	if want := 20*20 + 20*20*20; len(seen) != want {
		t.Errorf("%d different seeds, want %d", len(seen), want)
	}
}

func TestIntNIsUniform(t *testing.T) {
	const sides, each = 7, 10_000
	stream := New(1, 2)
	var counts [sides]int
	for range sides * each {
		counts[stream.IntN(sides)]++
	}
	for side, count := range counts {
		if math.Abs(float64(count-each)) > 4*math.Sqrt(each) {
			t.Errorf("%d came up %d times", side, count)
		}
	}
}
