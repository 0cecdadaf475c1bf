package synthetic

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/tuner/internal/cube"
)

func play(t *testing.T, p *Problem, values []float64, games int) []float64 {
	t.Helper()
	job := heuristics.Job{Weights: values}
	for seed := range games {
		job.Seeds = append(job.Seeds, uint64(seed))
	}
	outcomes, scores := make([]heuristics.Outcome, games), make([]float64, games)
	if err := p.NewPlayer().Play(t.Context(), []heuristics.Job{job}, outcomes); err != nil {
		t.Fatal(err)
	}
	for i, outcome := range outcomes {
		scores[i] = outcome.Score
	}
	return scores
}

func TestGamesAverageToTheExpectedScore(t *testing.T) {
	const games = 50_000
	for _, p := range All() {
		for _, values := range [][]float64{p.space.Starts(), p.Optimum()} {
			mean, deviation := stat.MeanStdDev(play(t, p, values, games), nil)
			if want := p.Expected(values); math.Abs(mean-want) > 4*deviation/math.Sqrt(games) {
				t.Errorf("%s: mean %g, expected %g", p.Name, mean, want)
			}
		}
	}
}

func TestRegretIsOneAtTheStartAndLeastAtTheOptimum(t *testing.T) {
	random := cube.Random(1, 0)
	for _, p := range All() {
		if start, best := p.Regret(p.space.Starts()), p.Regret(p.Optimum()); math.Abs(start-1) > 1e-9 || best > 1e-9 {
			t.Errorf("%s: regret %g at the start and %g at the optimum", p.Name, start, best)
		}
		for range 100 {
			near := p.space.Point(p.Optimum())
			for i := range near {
				near[i] += 0.05 * random.NormFloat64()
			}
			if regret := p.Regret(p.space.Values(near)); regret < 0 {
				t.Fatalf("%s: regret %g near the optimum", p.Name, regret)
			}
		}
	}
}

func TestSeedsSharePartOfTheNoise(t *testing.T) {
	p, err := Find("bowl-5")
	if err != nil {
		t.Fatal(err)
	}
	values := p.space.Starts()
	first := play(t, p, values, 10_000)
	if !slices.Equal(first, play(t, p, values, 10_000)) {
		t.Error("the same weights and seeds gave other scores")
	}
	values[0] += 1e-6
	if got := stat.Correlation(first, play(t, p, values, 10_000), nil); math.Abs(got-p.shared) > 0.03 {
		t.Errorf("neighbours' scores correlate by %.2f, want %.2f", got, p.shared)
	}
}
