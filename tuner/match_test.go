package tuner_test

import (
	"context"
	"errors"
	"math"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/heurtune/heurtune/engine/rng"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/option"
	"github.com/heurtune/heurtune/tuner"
	"github.com/heurtune/heurtune/tuner/methods"
)

// arena is a match in which weights have the Elo of x, less ten times the distance of y from 5.
type arena struct {
	opponent string
	// spoil may change an outcome, and onGame may be nil.
	spoil  func(job heuristics.Job, seed uint64, outcome *heuristics.Outcome)
	onGame func()
	// mirrored counts the games of weights against themselves.
	played, mirrored atomic.Int64
}

func (a *arena) Info() heuristics.Info {
	return heuristics.Info{
		Name: "arena", Space: heuristics.Space{{Name: "x", Max: 200, Start: 50}, {Name: "y", Max: 20, Start: 15}},
		Opponent: a.opponent, Pair: heuristics.PairOf, Symmetric: true, Level: 0.5, Costly: true,
	}
}
func (a *arena) NewPlayer() heuristics.Player { return a }
func (a *arena) Close() error                 { return nil }

func (a *arena) Play(ctx context.Context, jobs []heuristics.Job, outcomes []heuristics.Outcome) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	elo := func(w []float64) float64 { return w[0] - 10*math.Abs(w[1]-5) }
	for _, job := range jobs {
		for i, seed := range job.Seeds {
			luck, chance := rng.New(seed, 0), 1/(1+math.Pow(10, (elo(job.Opponent(seed))-elo(job.Weights))/400))
			outcomes[i] = heuristics.PairOutcome(math.Floor(chance+luck.Float64()), math.Floor(chance+luck.Float64()))
			if a.played.Add(1); slices.Equal(job.Weights, job.Opponent(seed)) {
				a.mirrored.Add(1)
			}
			if a.spoil != nil {
				a.spoil(job, seed, &outcomes[i])
			}
			if a.onGame != nil {
				a.onGame()
			}
		}
		outcomes = outcomes[len(job.Seeds):]
	}
	return nil
}

func (a *arena) search(t *testing.T, method tuner.Method, journal *diary, workers int) tuner.Search {
	space := a.Info().Space
	optimizer, err := method.New(tuner.NewProblem(space), option.NewReader("search", nil))
	if err != nil {
		t.Fatal(err)
	}
	return tuner.Search{
		Game: a, Space: space, Opponent: space.Starts(), Seed: 1, Budget: tuner.Budget{Games: 3000}, Holdout: 400,
		Optimizer: optimizer, Evaluator: tuner.NewPool(a, workers), Journal: journal,
	}
}

func TestEveryMethodGainsBySelfPlayAndResumesExactly(t *testing.T) {
	for _, method := range methods.All() {
		whole, game := &diary{}, &arena{opponent: heuristics.OpponentSelf}
		want := mustRun(t, game.search(t, method, whole, 1), tuner.Saved{})
		if want.Gain.Verdict != tuner.Better || want.Tuned.Elo < 100 || whole.Checkpoint.Games > 3000 || game.played.Load() > 3000+400+2 {
			t.Errorf("%s: %d games gave %+v", method.Name, game.played.Load(), want.Tuned.Match)
		}
		journal := &diary{}
		for breaks := 0; journal.Result == nil; breaks++ {
			ctx, cancel := context.WithCancel(t.Context())
			game := &arena{opponent: heuristics.OpponentSelf}
			game.onGame = func() {
				if game.played.Load() > 170 {
					cancel()
				}
			}
			if _, err := tuner.Run(ctx, game.search(t, method, journal, 1+breaks%3), journal.Saved); err != nil && !errors.Is(err, context.Canceled) {
				t.Fatal(err)
			}
			cancel()
		}
		if !reflect.DeepEqual(*journal.Result, want) {
			t.Errorf("%s: got %+v, want %+v", method.Name, *journal.Result, want)
		}
	}
}

func TestSelfPlayBlamesTheSideThatFails(t *testing.T) {
	game, journal := &arena{opponent: heuristics.OpponentSelf}, &diary{}
	game.spoil = func(job heuristics.Job, seed uint64, outcome *heuristics.Outcome) {
		if job.Weights[0] > 120 || job.Opponent(seed)[0] > 120 {
			*outcome = heuristics.Outcome{Failure: &heuristics.Failure{Seed: seed, Reason: "crash"}}
		}
	}
	search := game.search(t, methods.All()[0], journal, 2)
	search.OnFailure = func(_ int, candidate tuner.Candidate) {
		if candidate.Weights[0] <= 120 {
			t.Errorf("%v was blamed", candidate.Weights)
		}
	}
	if result := mustRun(t, search, tuner.Saved{}); journal.Checkpoint.Failures == 0 || result.Gain.Verdict != tuner.Better {
		t.Errorf("after %d failures got %v", journal.Checkpoint.Failures, result.Weights)
	}
}

func TestTheStartPlaysItselfOnlyToShareTheBlameForFailures(t *testing.T) {
	for _, flaky := range []bool{false, true} {
		game := &arena{opponent: heuristics.OpponentStart}
		game.spoil = func(job heuristics.Job, seed uint64, outcome *heuristics.Outcome) {
			if flaky && rng.Derive(seed, math.Float64bits(job.Weights[0]))%30 == 0 {
				*outcome = heuristics.Outcome{Failure: &heuristics.Failure{Seed: seed, Reason: "crash"}}
			}
		}
		search := game.search(t, methods.All()[0], &diary{}, 1)
		search.OnProgress = func(now tuner.Progress) {
			if !now.HoldingOut {
				game.mirrored.Store(0)
			}
		}
		result := mustRun(t, search, tuner.Saved{})
		if result.Start.Games != 0 || result.Start.CI95 != [2]float64{0.5, 0.5} || math.Abs(result.Gain.Mean-(result.Tuned.Mean-0.5)) > 1e-9 ||
			(game.mirrored.Load() > 0) != flaky || strings.Contains(strings.Join(result.Warnings, ""), "falls back") {
			t.Errorf("flaky=%v: after %d games of the start got %+v", flaky, game.mirrored.Load(), result)
		}
	}
}

func TestAForfeitIsCountedAndItsScoreStands(t *testing.T) {
	for _, opponent := range []string{heuristics.OpponentStart, heuristics.OpponentSelf} {
		game, journal, heard := &arena{opponent: opponent}, &diary{}, 0
		want := mustRun(t, game.search(t, methods.All()[0], &diary{}, 1), tuner.Saved{})
		game.spoil = func(_ heuristics.Job, seed uint64, outcome *heuristics.Outcome) {
			if seed%10 == 0 {
				outcome.Forfeit = &heuristics.Failure{Seed: seed, Reason: "illegal move"}
			}
		}
		search := game.search(t, methods.All()[0], journal, 2)
		search.OnLostGame = func(tuner.LostGame) { heard++ }
		got := mustRun(t, search, tuner.Saved{})
		if at := journal.Checkpoint; !reflect.DeepEqual(got.Tuned, want.Tuned) || at.Forfeits < 150 || heard <= at.Forfeits || at.LostGames > 0 || len(got.Warnings) != len(want.Warnings)+2 {
			t.Errorf("%s: %d forfeits, %d heard of, and %q", opponent, at.Forfeits, heard, got.Warnings)
		}
	}
}

func TestASequentialTestKeepsItsErrorRates(t *testing.T) {
	const tests = 500
	game := &arena{opponent: heuristics.OpponentStart}
	run := func(lead float64, seed uint64, workers int) tuner.SPRT {
		pool := tuner.NewPool(game, workers)
		match := tuner.Match{Game: game, Evaluator: pool, Opponent: []float64{0, 5}, Seed: seed, Games: 10_000}
		_, _, test, err := tuner.CompareSequentially(t.Context(), match, []float64{lead, 5}, [2]float64{10, 50})
		if err = errors.Join(err, pool.Close()); err != nil {
			t.Fatal(err)
		}
		return test
	}
	for lead, right := range map[float64]string{10: "h0", 50: "h1"} {
		wrong := 0.0
		for seed := range uint64(tests) {
			if run(lead, seed, 1).Verdict != right {
				wrong++
			}
		}
		if share := wrong / tests; share < 0.025 || share > 0.07 {
			t.Errorf("with a lead of %v Elo, %v of the tests were wrong", lead, share)
		}
	}
	if one, three := run(30, 1, 1), run(30, 1, 3); one != three {
		t.Errorf("one worker gave %+v, and three %+v", one, three)
	}
}
