package methods_test

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/tuner"
)

// unusual has settings that take each method off its default path.
var unusual = map[string][]string{
	"ga": {
		"population=12 elitism=3 tournament=4 crossover_rate=0.6 mutation_rate=0.7",
		"islands=3 migration_interval=2",
		"population=4 islands=2 games=3",
	},
	"cmaes":  {"population=4", "population=50 games=3"},
	"random": {"population=2", "population=9 games=3"},
}

func allSettings(method tuner.Method) []string { return append([]string{""}, unusual[method.Name]...) }

// failingBeyond fails wherever the first coordinate is above limit.
func failingBeyond(limit float64, score landscape) landscape {
	return func(point []float64, seed uint64) float64 {
		if point[0] > limit {
			return math.NaN()
		}
		return score(point, seed)
	}
}

func constant(score float64) landscape { return func([]float64, uint64) float64 { return score } }

// reach is how near each method must come to an optimum that it can find.
func reach(method tuner.Method) float64 {
	if method.Name == "random" {
		return 0.15
	}
	return 0.03
}

func checkNear(t *testing.T, got, want []float64, reach float64) {
	t.Helper()
	if floats.Distance(got, want, math.Inf(1)) > reach {
		t.Errorf("the answer %.3f is not within %g of %.3f", got, reach, want)
	}
}

func TestResumeIsExactAtEveryGeneration(t *testing.T) {
	eachMethod(t, func(t *testing.T, method tuner.Method) {
		for _, settings := range allSettings(method) {
			for _, n := range []int{1, 7, 160} {
				s := search{method, centred(n), settings, failingBeyond(0.7, bowl(0.6, 0.3)), 1500, false}
				s.problem.Steps[n/2] = 0.2
				unbroken, _ := s.run(t)
				s.restart = true
				if resumed, _ := s.run(t); !reflect.DeepEqual(unbroken, resumed) {
					t.Errorf("%q, %d weights: the resumed search differs", settings, n)
				}
			}
		}
	})
}

func TestDamagedStateIsRefused(t *testing.T) {
	eachMethod(t, func(t *testing.T, method tuner.Method) {
		s := search{method: method, problem: centred(3), score: bowl(0.6, 0.1), budget: 300}
		_, optimizer := s.run(t)
		state := save(t, optimizer)
		for name, damaged := range map[string][]byte{
			"empty":              nil,
			"cut short":          state[:len(state)-1],
			"too long":           append(slices.Clone(state), 0),
			"overwritten":        slices.Repeat([]byte{0xff}, len(state)),
			"of another problem": save(t, search{method: method, problem: centred(4)}.optimizer(t)),
		} {
			if s.optimizer(t).UnmarshalBinary(damaged) == nil {
				t.Errorf("a state that is %s was accepted", name)
			}
		}
	})
}

func TestBudgetIsKeptAndNearlyAllUsed(t *testing.T) {
	eachMethod(t, func(t *testing.T, method tuner.Method) {
		for _, settings := range allSettings(method) {
			for _, budget := range []int{0, 1, 3, 20, 21, 57, 200, 1000, 4321} {
				h, _ := search{method, centred(3), settings, bowl(0.6, 0.1), budget, false}.run(t)
				// Too few for a generation may be left: 4 candidates on each of 3 islands.
				if spare := map[bool]int{true: 3, false: 11}[settings == ""]; budget-h.games > spare {
					t.Errorf("%q: only %d of %d games were played", settings, h.games, budget)
				}
			}
		}
	})
}

func TestRoundsKeepManyWorkersBusy(t *testing.T) {
	eachMethod(t, func(t *testing.T, method tuner.Method) {
		h, _ := search{method: method, problem: centred(10), score: bowl(0.6, 1), budget: 20_000}.run(t)
		if smallest := slices.Min(h.rounds[:len(h.rounds)*3/4]); smallest < 112 {
			t.Errorf("a round has only %d games", smallest)
		}
	})
}

func TestFindsTheOptimum(t *testing.T) {
	for name, c := range map[string]struct {
		score landscape
		want  []float64
	}{
		"without noise":     {bowl(0.8, 0), []float64{0.8, 0.8}},
		"with noise":        {bowl(0.3, 0.1), []float64{0.3, 0.3}},
		"on a lower bound":  {bowl(-0.2, 0.1), []float64{0, 0}},
		"on an upper bound": {bowl(1.2, 0.1), []float64{1, 1}},
		"beside failures":   {failingBeyond(0.85, bowl(0.7, 0.05)), []float64{0.7, 0.7}},
		"with huge scores": {
			func(point []float64, seed uint64) float64 { return (1 + bowl(0.8, 0)(point, seed)) * 1e308 }, []float64{0.8, 0.8},
		},
	} {
		t.Run(name, func(t *testing.T) {
			eachMethod(t, func(t *testing.T, method tuner.Method) {
				h, _ := search{method: method, problem: centred(2), score: c.score, budget: 10_000}.run(t)
				checkNear(t, h.answer, c.want, reach(method))
			})
		})
	}
}

func TestUnusualSettingsStillClimb(t *testing.T) {
	eachMethod(t, func(t *testing.T, method tuner.Method) {
		for _, settings := range unusual[method.Name] {
			h, _ := search{method, centred(2), settings, bowl(0.8, 0.02), 6000, false}.run(t)
			checkNear(t, h.answer, []float64{0.8, 0.8}, 2*reach(method))
		}
	})
}

func TestLeavesAPlateau(t *testing.T) {
	eachMethod(t, func(t *testing.T, method tuner.Method) {
		corner := func(point []float64, _ uint64) float64 { return math.Floor(min(point[0], point[1]) + 0.15) }
		s := search{method: method, problem: centred(2), score: corner, budget: 10_000}
		if method.Name != "random" {
			s.settings = "spread=0.01"
		}
		if h, _ := s.run(t); corner(h.answer, 0) != 1 {
			t.Errorf("the answer %.3f is still on the plateau", h.answer)
		}
	})
}

func TestScoresThatSayNothingLeaveTheStartAlone(t *testing.T) {
	eachMethod(t, func(t *testing.T, method tuner.Method) {
		for _, score := range []landscape{
			constant(7), constant(math.NaN()), func(_ []float64, seed uint64) float64 { return float64(seed % 10) },
		} {
			h, _ := search{method: method, problem: centred(4), score: score, budget: 5000}.run(t)
			checkNear(t, h.answer, centred(4).Start, 1e-9)
		}
	})
}

func TestNeverRecommendsWhatFailed(t *testing.T) {
	eachMethod(t, func(t *testing.T, method tuner.Method) {
		hole := func(point []float64, seed uint64) float64 {
			if floats.Distance(point, []float64{0.7, 0.7}, 2) < 0.05 {
				return math.NaN()
			}
			return bowl(0.7, 0.01)(point, seed)
		}
		for name, score := range map[string]landscape{
			"a cliff before the optimum": failingBeyond(0.6, bowl(0.9, 0.01)),
			"a start that fails":         failingBeyond(0.45, bowl(0.2, 0.01)),
			"a hole at the optimum":      hole,
		} {
			for _, budget := range []int{100, 1000, 3000} {
				h, _ := search{method: method, problem: centred(2), score: score, budget: budget}.run(t)
				if math.IsNaN(score(h.answer, 0)) {
					t.Errorf("%s, %d games: the answer %.3f fails", name, budget, h.answer)
				}
			}
		}
	})
}

func TestIntegersKeepBeingTried(t *testing.T) {
	space := heuristics.Space{
		{Name: "switch", Max: 1, Integer: true},
		{Name: "count", Start: 2, Max: 9, Integer: true},
		{Name: "real", Start: 0.5, Max: 1},
	}
	score := func(point []float64, seed uint64) float64 {
		v := space.Values(point)
		return v[0] - math.Abs(v[1]-7) + bowl(0.3, 0.01)(v[2:], seed)
	}
	eachMethod(t, func(t *testing.T, method tuner.Method) {
		h, _ := search{method: method, problem: tuner.NewProblem(space), score: score, budget: 10_000}.run(t)
		checkNear(t, space.Values(h.answer), []float64{1, 7, 0.3}, reach(method))
		late := slices.Concat(h.generations[len(h.generations)*3/4:]...)
		if !slices.ContainsFunc(late, func(point []float64) bool { return space.Values(point)[1] != 7 }) {
			t.Error("no late candidate tries another integer")
		}
	})
}

func TestFromOneToAThousandWeights(t *testing.T) {
	eachMethod(t, func(t *testing.T, method tuner.Method) {
		for _, n := range []int{1, 2, 30, 150, 151, 1000} {
			s := search{method: method, problem: centred(n), score: bowl(0.9, 0), budget: 3000}
			h, _ := s.run(t)
			// Random search cannot beat the start in many dimensions, and must keep it.
			gain := s.score(h.answer, 0) - s.score(s.problem.Start, 0)
			if gain < 0 || gain == 0 && (method.Name != "random" || n <= 2) {
				t.Errorf("%d weights: the gain is %g", n, gain)
			}
			if largest := slices.Max(h.stateSizes); largest > 1<<20 {
				t.Errorf("%d weights: the state has %d bytes", n, largest)
			}
		}
	})
}

func TestLongSearchesStayFiniteAndFlat(t *testing.T) {
	eachMethod(t, func(t *testing.T, method tuner.Method) {
		// Only one direction counts, so the steps' shape is stretched for ever.
		ridge := func(point []float64, _ uint64) float64 { return -math.Abs(point[0] + point[1] - 1.2) }
		noise := func(point []float64, seed uint64) float64 { return bowl(0, 1e9)(point, seed) }
		for _, score := range []landscape{ridge, noise, bowl(0.8, 0), bowl(2, 0)} {
			h, _ := search{method, centred(3), "population=8 games=1", score, 16_000, false}.run(t)
			if largest := slices.Max(h.stateSizes); largest > h.stateSizes[1] {
				t.Errorf("the state grew from %d to %d bytes", h.stateSizes[1], largest)
			}
		}
	})
}
