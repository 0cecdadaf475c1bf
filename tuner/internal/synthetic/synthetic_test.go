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
	for _, p := range slices.Concat(All(), Clear(), Polished(), Mixed()) {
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
	for _, p := range slices.Concat(All(), Clear(), Mixed()) {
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
	p := find(t, "bowl-5")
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

func find(t *testing.T, name string) *Problem {
	t.Helper()
	p, err := Find(name)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestLossesAtTheStart(t *testing.T) {
	for name, want := range map[string]float64{
		"far-20": 20 * 64, "far-5": 5 * 64, "near-5": 5 * 9, "slope-20": 20 * 5, "rosenbrock-5": 4,
		"peak-8": 0, "peak-30": 0, "tables-200": 1, "cliffs-200": 1,
	} {
		p := find(t, name)
		if got := p.Loss(p.space.Starts()); math.Abs(got-want) > 1e-9 {
			t.Errorf("%s: loss %v, want %v", name, got, want)
		}
	}
}

func TestAnEnginePlaysAsItsEloSays(t *testing.T) {
	const pairs = 50_000
	p := find(t, "peak-8")
	weak := slices.Clone(p.Optimum())
	for i := range weak {
		weak[i] += 2 // 4 Elo each
	}
	var results []float64
	for seed := range uint64(pairs) {
		results = append(results, p.Duel(weak, p.Optimum(), seed))
	}
	const want = 0.45408 // at -32 Elo
	mean, deviation := stat.MeanStdDev(results, nil)
	if math.Abs(mean-want) > 0.004 || math.Abs(deviation-0.25) > 0.004 || math.Abs(p.Expected(weak)-want) > 1e-5 {
		t.Errorf("duels gave %v with a deviation of %v, and %v is expected against the start", mean, deviation, p.Expected(weak))
	}
}

func TestOnlyActiveWeightsCount(t *testing.T) {
	random := cube.Random(1, 0)
	for _, p := range Mixed() {
		domain := p.space.Domain()
		if err := domain.Err(); err != nil {
			t.Fatal(err)
		}
		for range 100 {
			point := make([]float64, len(p.space))
			for i := range point {
				point[i] = random.Float64()
			}
			values := domain.Values(point)
			for i, active := range domain.Active(values) {
				changed := slices.Clone(values)
				if changed[i]--; changed[i] < 0 {
					changed[i] += 2
				}
				if counts := p.Loss(changed) != p.Loss(values); counts != active {
					t.Fatalf("%s: w%d counts: %v, is active: %v", p.Name, i, counts, active)
				}
			}
		}
	}
}

func TestOnlyRosenbrockIsExact(t *testing.T) {
	for _, p := range slices.Concat(All(), Clear(), Polished(), Mixed()) {
		if p.Exact() != (p.Name == "rosenbrock-5") {
			t.Errorf("%s is exact: %v", p.Name, p.Exact())
		}
	}
}
