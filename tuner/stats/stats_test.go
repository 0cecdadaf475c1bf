package stats

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/heurtune/heurtune/engine/rng"
)

func TestEstimateUsesStudentsInterval(t *testing.T) {
	var sample Sample
	for _, x := range []float64{1, 2, 3, 4, 5} {
		sample.Add(1e9 + x) // an offset that ruins a plain sum of squares
	}
	got := sample.Estimate()
	if got.Mean != 1e9+3 || math.Abs(got.Stderr-math.Sqrt(0.5)) > 1e-9 || math.Abs(got.CI95[1]-got.Mean-2.776445*got.Stderr) > 1e-6 {
		t.Errorf("got %+v", got)
	}
}

func TestIntervalsCoverTheTruthNineteenTimesInTwenty(t *testing.T) {
	const trials = 4000
	stream, covered := rng.New(1, 0), 0
	for range trials {
		var sample Sample
		for range 12 {
			sample.Add(stream.Float64())
		}
		if interval := sample.Estimate().CI95; interval[0] < 0.5 && 0.5 < interval[1] {
			covered++
		}
	}
	if share := float64(covered) / trials; math.Abs(share-0.95) > 0.012 {
		t.Errorf("covered %v", share)
	}
}

func TestHistogramCountsEachValueInItsBin(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		values := rapid.SliceOfN(rapid.Float64Range(-1e100, 1e100), 1, 50).Draw(t, "values")
		var h Histogram
		for _, x := range values {
			h.Add(x)
		}
		counted := 0
		for i, count := range h.Counts {
			low, want := float64(h.First+i)*h.Width, 0
			for _, x := range values {
				if low <= x && x < low+h.Width {
					want++
				}
			}
			if counted += count; count != want {
				t.Fatalf("bin %d of %+v should have %d", i, h, want)
			}
		}
		if counted != len(values) || len(h.Counts) > mostBins {
			t.Fatalf("got %+v", h)
		}
	})
}

func TestRounded(t *testing.T) {
	for estimate, want := range map[Estimate][3]string{
		{Mean: 11357.5, CI95: [2]float64{11008.4, 11706.6}}:    {"11,358", "11,008", "11,707"},
		{Mean: 0.61234, CI95: [2]float64{0.6051, 0.61958}}:     {"0.6123", "0.6051", "0.6196"},
		{Mean: -0.0001, CI95: [2]float64{-0.5001, 0.4999}}:     {"0.00", "-0.50", "0.50"},
		{Mean: -1234567, CI95: [2]float64{-1234567, -1234567}}: {"-1,234,567", "-1,234,567", "-1,234,567"},
		{Mean: 2e-30, CI95: [2]float64{1e-30, 3e-30}}:          {"2e-30", "1e-30", "3e-30"},
	} {
		if mean, low, high := estimate.Rounded(); [3]string{mean, low, high} != want {
			t.Errorf("%+v: got %s, %s, %s", estimate, mean, low, high)
		}
	}
}

// The intervals are the roots in p of (ones/n - p)² = z² p (1 - p) / n.
func TestARateHasWilsonsInterval(t *testing.T) {
	for counts, want := range map[[2]int][2]float64{
		{0, 20}: {0, 0.1611}, {20, 20}: {0.8389, 1}, {1, 29}: {0.0061, 0.1718}, {81, 263}: {0.2553, 0.3662},
	} {
		var sample Sample
		for i := range counts[1] {
			sample.Add(float64(min(max(counts[0]-i, 0), 1)))
		}
		got := sample.Estimate()
		if math.Abs(got.CI95[0]-want[0]) > 5e-5 || math.Abs(got.CI95[1]-want[1]) > 5e-5 || got.Mean < got.CI95[0] || got.Mean > got.CI95[1] {
			t.Errorf("%d of %d: got %+v, want %v", counts[0], counts[1], got, want)
		}
	}
}

func TestPercentRoundsToNeitherEnd(t *testing.T) {
	for share, want := range map[float64]string{0: "0%", 0.0004: "<0.1%", 0.1234: "12.3%", 0.9996: ">99.9%", 1: "100%"} {
		if got := Percent(share); got != want {
			t.Errorf("%v: got %s, want %s", share, got, want)
		}
	}
}

func TestTheSpreadSurvivesAnyScale(t *testing.T) {
	for _, scale := range []float64{1e-300, 1e-160, 1e-121, 1e-119, 1e99} {
		var sample Sample
		for _, x := range []float64{1, 2, 3, 4, 5} {
			sample.Add(scale * x)
		}
		if got := sample.Estimate().Stderr / scale; !(math.Abs(got-math.Sqrt(0.5)) < 1e-9) {
			t.Errorf("at %v got %v", scale, got)
		}
	}
}
