package methods_test

import (
	"context"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/heurtune/heurtune/engine/rng"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/tuner"
	"github.com/heurtune/heurtune/tuner/methods"
)

// exactMethods are those that must find a known optimum.
var exactMethods = []string{"ga", "cmaes"}

const open = heuristics.Unbounded

// lossGame minimizes a function, with uniform noise of this width.
type lossGame struct {
	space heuristics.Space
	loss  func(weights []float64) float64
	noise float64
}

func (g lossGame) Info() heuristics.Info        { return heuristics.Info{Space: g.space, Minimize: true} }
func (g lossGame) NewPlayer() heuristics.Player { return g }
func (g lossGame) Close() error                 { return nil }

func (g lossGame) Play(_ context.Context, jobs []heuristics.Job, outcomes []heuristics.Outcome) error {
	for _, job := range jobs {
		loss := g.loss(job.Weights)
		for _, seed := range job.Seeds {
			stream := rng.New(seed, math.Float64bits(loss))
			outcomes[0], outcomes = heuristics.Outcome{Score: loss + g.noise*(stream.Float64()-0.5)}, outcomes[1:]
		}
	}
	return nil
}

func (g lossGame) tune(t testing.TB, method tuner.Method, settings string, seed uint64, games int) []float64 {
	t.Helper()
	pool := tuner.NewPool(g, 1)
	defer func() { _ = pool.Close() }()
	result, err := tuner.Run(t.Context(), tuner.Search{
		Game: g, Space: g.space, Seed: seed, Budget: tuner.Budget{Games: games}, Holdout: 2, Evaluator: pool,
		Optimizer: search{method: method, problem: tuner.NewProblem(g.space), settings: settings}.optimizer(t),
	}, tuner.Saved{})
	if err != nil {
		t.Fatal(err)
	}
	return result.Weights
}

func eachExactMethod(t *testing.T, test func(*testing.T, tuner.Method)) {
	t.Helper()
	for _, method := range methods.All() {
		if slices.Contains(exactMethods, method.Name) {
			t.Run(method.Name, func(t *testing.T) { test(t, method) })
		}
	}
}

// The places in everyKind.
const (
	mobility = iota
	pawn
	window
	decay
	algorithm
	tenure
	q0
	elitism
	margins // 3 cells
	squares = margins + 3
)

func everyKind() heuristics.Space {
	space := slices.Concat(heuristics.Space{
		{Name: "mobility", Start: 5, Min: -open, Max: open, Constraints: "mobility < pawn\nmargins[0] < margins[1] < margins[2]"},
		{Name: "pawn", Start: 100, Min: -1000, Max: 1000, Spread: 8},
		{Name: "window", Start: 0.3, Min: 0, Max: 2, Step: 0.1},
		{Name: "decay", Start: -1, Min: -1000, Max: -0.001, Log: true},
		{Name: "algorithm", Choices: heuristics.ChoicesOf("as", "mmas", "acs", "ras"), Constraints: `!(algorithm == "ras" && tenure > 5)`},
		{Name: "tenure", Start: 3, Choices: heuristics.ChoicesOf(3, 5, 8, 13), Ordered: true},
		{Name: "q0", Start: 0.5, Max: 1, When: `algorithm == "acs"`},
		{Name: "elitism", Start: 2, Max: 9, Integer: true, When: `algorithm in ["as", "ras"]`},
	},
		heuristics.Table{Name: "margins", Shape: [3]int{3}}.Cells(heuristics.Weight{Max: 900}),
		heuristics.Table{Name: "squares", Shape: [3]int{3, 3}}.Cells(heuristics.Weight{Min: -50, Max: 50, Integer: true}))
	for i := range 3 {
		space[margins+i].Start = 100 + 10*float64(i)
	}
	for i, tie := range []int{1, 2, 1, 2, 0, 2, 1, 2, 1} {
		space[squares+i].Tie = tie
	}
	return space
}

var (
	optimum    = []float64{-60, 140, 1.2, -0.05, 2, 8, 0.8, 2, 300, 320, 700, 30, -10, 30, -10, 5, -10, 30, -10, 30}
	tolerances = []float64{3, 3, 0, 0.01, 0, 0, 0.05, 0, 15, 15, 15, 1, 1, 1, 1, 1, 1, 1, 1, 1}
)

func everyKindLoss(w []float64) (loss float64) {
	add := func(distance float64) { loss += distance * distance }
	for i, scale := range []float64{30, 30, 0.4, 0, 0, 6, 0, 0, 200, 200, 200, 30, 30, 30, 30, 15, 30, 30, 30, 30} {
		if scale > 0 {
			add((w[i] - optimum[i]) / scale)
		}
	}
	add(math.Log(w[decay]/optimum[decay]) / 2)
	switch w[algorithm] {
	case 2:
		add(3 * (w[q0] - optimum[q0]))
	case 1:
		loss += 0.5
	default:
		loss += 0.5 + w[elitism]/10
	}
	return loss
}

// brokenRule spells out the rules of everyKind, with no help from the code under test.
func brokenRule(w []float64) string {
	s := w[squares:]
	for rule, holds := range map[string]bool{
		"constraint": w[mobility] < w[pawn] && w[margins] < w[margins+1] && w[margins+1] < w[margins+2] && (w[algorithm] != 3 || w[tenure] <= 5),
		"step":       len(fmt.Sprint(w[window])) <= len("0.3") && w[window] >= 0 && w[window] <= 2,
		"choice":     slices.Contains([]float64{0, 1, 2, 3}, w[algorithm]) && slices.Contains([]float64{3, 5, 8, 13}, w[tenure]),
		"condition":  (w[algorithm] == 2 || w[q0] == 0.5) && (w[algorithm] == 0 || w[algorithm] == 3 || w[elitism] == 2),
		"symmetry":   slices.Equal(s, []float64{s[0], s[1], s[0], s[1], s[4], s[1], s[0], s[1], s[0]}),
	} {
		if !holds {
			return rule
		}
	}
	return ""
}

func TestAProblemOfEveryKindFindsItsOptimum(t *testing.T) {
	eachExactMethod(t, func(t *testing.T, method tuner.Method) {
		for seed := range uint64(3) {
			got := lossGame{everyKind(), everyKindLoss, 0.05}.tune(t, method, "", seed, 20_000)
			for i, want := range optimum {
				if math.Abs(got[i]-want) > tolerances[i] {
					t.Errorf("seed %d: %s is %v, want %v", seed, everyKind()[i].Name, got[i], want)
				}
			}
		}
	})
}

func TestNoRequestOrResultBreaksARule(t *testing.T) {
	eachMethod(t, func(t *testing.T, method tuner.Method) {
		for seed := range uint64(6) {
			// A random slope drives the search against the bounds and the constraints.
			game := lossGame{everyKind(), func(w []float64) (loss float64) {
				if rule := brokenRule(w); rule != "" {
					t.Errorf("%v breaks a %s", w, rule)
				}
				stream := rng.New(seed, 0)
				for _, value := range w {
					loss += math.Asinh(value) * (stream.Float64() - 0.5)
				}
				return loss
			}, 1}
			game.loss(game.tune(t, method, "", seed, 3000))
		}
	})
}

func TestEveryKindResumesExactly(t *testing.T) {
	eachMethod(t, func(t *testing.T, method tuner.Method) {
		space := everyKind()
		s := search{method: method, problem: tuner.NewProblem(space), budget: 600}
		s.score = func(point []float64, _ uint64) float64 { return -everyKindLoss(space.Values(point)) }
		unbroken, _ := s.run(t)
		s.restart = true
		if resumed, _ := s.run(t); !slices.Equal(resumed.answer, unbroken.answer) {
			t.Errorf("got %v, want %v", resumed.answer, unbroken.answer)
		}
	})
}

// One in 40,320 points of the cube has its margins in order.
func TestAscendingMarginsDoNotStallTheSearch(t *testing.T) {
	space := heuristics.Table{Name: "m", Shape: [3]int{8}}.Cells(heuristics.Weight{Max: 1000, Integer: true})
	var names []string
	for i := range space {
		space[i].Start, names = float64(i), append(names, space[i].Name)
	}
	space[0].Constraints = strings.Join(names, " < ")
	// The constraint keeps the fourth and the fifth from their targets.
	targets, want := []float64{100, 110, 300, 520, 481, 700, 890, 900}, []float64{100, 110, 300, 500, 501, 700, 890, 900}
	game := lossGame{space: space, loss: func(w []float64) (loss float64) {
		for i, target := range targets {
			loss += (w[i] - target) * (w[i] - target)
		}
		return loss
	}}
	eachExactMethod(t, func(t *testing.T, method tuner.Method) {
		for seed := range uint64(3) {
			checkNear(t, game.tune(t, method, "", seed, 20_000), want, 2)
		}
	})
}

func TestChoicesAloneAreTuned(t *testing.T) {
	space := heuristics.Table{Name: "c", Shape: [3]int{2}}.Cells(heuristics.Weight{Choices: heuristics.ChoicesOf("a", "b", "c", "d")})
	want := []float64{3, 1}
	game := lossGame{space, func(w []float64) float64 { return min(math.Abs(w[0]-want[0]), 1) + min(math.Abs(w[1]-want[1]), 1) }, 1}
	eachExactMethod(t, func(t *testing.T, method tuner.Method) { checkNear(t, game.tune(t, method, "", 1, 3000), want, 0) })
}

func TestAnInactiveWeightLearnsNothing(t *testing.T) {
	problem := tuner.NewProblem(heuristics.Space{{Name: "a", Start: 0.5, Max: 1}, {Name: "b", Start: 0.5, Max: 1, When: "a > 2"}})
	eachExactMethod(t, func(t *testing.T, method tuner.Method) {
		h, _ := search{method: method, problem: problem, score: bowl(0.8, 0), budget: 3000}.run(t)
		checkNear(t, h.answer[1:], []float64{0.5}, 0)
	})
}

// BenchmarkTwelveTables reports the tuner's own cost, with a game that has none.
func BenchmarkTwelveTables(b *testing.B) {
	var space heuristics.Space
	for i := range 12 {
		table := heuristics.Table{Name: fmt.Sprint("t", i), Shape: [3]int{8, 8}}
		space = append(space, table.Cells(heuristics.Weight{Start: 10, Min: -open, Max: open, Integer: true})...)
	}
	space[0].Constraints = "t0[0][0] <= t0[0][1] <= t0[0][2]\nsum(t1) <= 640"
	for _, method := range methods.All() {
		b.Run(method.Name, func(b *testing.B) {
			const games = 3000
			game := lossGame{space: space, loss: func(w []float64) float64 { return math.Abs(w[0]) + math.Abs(w[700]) }}
			for b.Loop() {
				game.tune(b, method, "games=1", 1, games)
			}
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N*games), "ms/candidate")
			b.ReportMetric(float64(memory.Sys)/1e6, "MB")
		})
	}
}
