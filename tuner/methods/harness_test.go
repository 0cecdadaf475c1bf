package methods_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/heurtune/heurtune/engine/rng"
	"github.com/heurtune/heurtune/heuristics/option"
	"github.com/heurtune/heurtune/tuner"
	"github.com/heurtune/heurtune/tuner/methods"
)

func eachMethod(t *testing.T, test func(*testing.T, tuner.Method)) {
	t.Helper()
	for _, method := range methods.All() {
		t.Run(method.Name, func(t *testing.T) { test(t, method) })
	}
}

// reader holds settings such as "population=8 games=2".
func reader(settings string) *option.Reader {
	values := option.Values{}
	for setting := range strings.FieldsSeq(settings) {
		key, value, _ := strings.Cut(setting, "=")
		values[key] = option.Text(value)
	}
	return option.NewReader("search", values)
}

func centred(n int) tuner.Problem {
	return tuner.Problem{Start: slices.Repeat([]float64{0.5}, n), Steps: make([]float64, n)}
}

// landscape scores a point on a seed; NaN is a failed game.
type landscape func(point []float64, seed uint64) float64

// bowl is highest where every coordinate is best, and has uniform noise.
func bowl(best, noise float64) landscape {
	return func(point []float64, seed uint64) float64 {
		stream := rng.New(seed, math.Float64bits(point[0]))
		score := noise * (stream.Float64() - 0.5)
		for _, x := range point {
			score -= (x - best) * (x - best)
		}
		return score
	}
}

// search drives an optimizer, and fails the test if it breaks the contract.
type search struct {
	method   tuner.Method
	problem  tuner.Problem
	settings string
	score    landscape
	budget   int
	// restart replaces the optimizer by its saved state before each generation.
	restart bool
}

// history is what a search did.
type history struct {
	games       int
	generations [][][]float64
	rounds      []int // the games of each
	answer      []float64
	stateSizes  []int
}

func (s search) optimizer(t testing.TB) tuner.Optimizer {
	t.Helper()
	options := reader(s.settings)
	optimizer, err := s.method.New(s.problem, options)
	if err != nil || options.Err() != nil {
		t.Fatalf("%q: %v, %v", s.settings, err, options.Err())
	}
	return optimizer
}

func save(t testing.TB, optimizer tuner.Optimizer) []byte {
	t.Helper()
	state, err := optimizer.MarshalBinary()
	if err != nil {
		t.Fatal(err)
	}
	return state
}

func (s search) run(t testing.TB) (history, tuner.Optimizer) {
	t.Helper()
	optimizer := s.optimizer(t)
	var h history
	for generation := 1; ; generation++ {
		state := save(t, optimizer)
		h.stateSizes = append(h.stateSizes, len(state))
		if s.restart {
			optimizer = s.optimizer(t)
			if err := optimizer.UnmarshalBinary(state); err != nil {
				t.Fatal(err)
			}
		}
		h.answer = optimizer.Recommend()
		turn := tuner.Turn{
			Generation: generation, Seed: rng.Derive(1, uint64(generation)),
			GamesPlayed: h.games, GamesLeft: s.budget - h.games,
		}
		points := optimizer.Ask(turn)
		s.checkPoints(t, append(slices.Clip(points), h.answer))
		if generation == 1 && (!slices.Equal(h.answer, s.problem.Start) || len(points) > 0 && !slices.Equal(points[0], h.answer)) {
			t.Fatal("the first answer and the first candidate must be the start")
		}
		if len(points) == 0 {
			return h, optimizer
		}
		h.generations = append(h.generations, points)
		optimizer.Tell(s.race(t, optimizer, points, turn.Seed, &h))
	}
}

func (s search) checkPoints(t testing.TB, points [][]float64) {
	t.Helper()
	for _, point := range points {
		inside := func(x float64) bool { return x >= 0 && x <= 1 }
		if len(point) != len(s.problem.Start) || slices.ContainsFunc(point, func(x float64) bool { return !inside(x) }) {
			t.Fatalf("%v is not a point of the cube", point)
		}
	}
}

func (s search) race(t testing.TB, optimizer tuner.Optimizer, points [][]float64, seed uint64, h *history) []tuner.Trial {
	t.Helper()
	trials := make([]tuner.Trial, len(points))
	for {
		wanted, round := optimizer.Race(trials), 0
		for i := range trials {
			if trial := &trials[i]; !trial.Failed {
				if wanted[i] < 1 {
					t.Fatalf("candidate %d gets no game", i)
				}
				round += max(wanted[i]-len(trial.Scores), 0)
				s.play(trial, points[i], seed, wanted[i])
			}
		}
		if round == 0 {
			return trials
		}
		h.rounds = append(h.rounds, round)
		if h.games += round; h.games > s.budget {
			t.Fatalf("%q: %d games are over the budget of %d", s.settings, h.games, s.budget)
		}
	}
}

func (s search) play(trial *tuner.Trial, point []float64, seed uint64, games int) {
	for game := len(trial.Scores); game < games; game++ {
		trial.Scores = append(trial.Scores, s.score(point, seed+uint64(game)))
	}
	if slices.ContainsFunc(trial.Scores, math.IsNaN) {
		*trial = tuner.Trial{Failed: true}
	}
}
