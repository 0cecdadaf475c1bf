package tuner_test

import (
	"context"
	"errors"
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/heurtune/heurtune/engine/rng"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/option"
	"github.com/heurtune/heurtune/tuner"
	"github.com/heurtune/heurtune/tuner/ga"
	"github.com/heurtune/heurtune/tuner/methods"
)

// oneIn is true for about one in n pairs of weights and seed.
func oneIn(n uint64, weights []float64, seed uint64) bool {
	return rng.Derive(seed, math.Float64bits(weights[0]), math.Float64bits(weights[1]))%n == 0
}

func methodSearch(t *testing.T, method tuner.Method, game *hill, journal *diary, workers int) tuner.Search {
	t.Helper()
	search := newSearch(game, journal, workers)
	search.Budget.Games, search.Holdout = 3000, 600
	var err error
	if search.Optimizer, err = method.New(tuner.NewProblem(search.Space), option.NewReader("search", nil)); err != nil {
		t.Fatal(err)
	}
	return search
}

func TestBadSeedsAndChanceCrashesCostOnlyTheirGames(t *testing.T) {
	for _, badSeeds := range []bool{true, false} {
		for _, method := range methods.All() {
			for seed := range uint64(5) {
				checkFlakyRun(t, method, seed, badSeeds)
			}
		}
	}
}

// checkFlakyRun fails one game in 25, on bad seeds or else by chance.
func checkFlakyRun(t *testing.T, method tuner.Method, runSeed uint64, badSeeds bool) {
	game := failingWhen(func(w []float64, seed uint64) bool {
		return badSeeds && seed%25 == 0 || !badSeeds && oneIn(25, w, seed)
	})
	journal, searched, misnamed := &diary{}, 0, 0
	search := methodSearch(t, method, game, journal, 2)
	search.Seed, search.OnLostGame = runSeed, func(lost tuner.LostGame) {
		if !isHeldOut(lost.Failure.Seed) {
			searched++
		}
		if lost.BadSeed != badSeeds {
			misnamed++
		}
	}
	result, at := mustRun(t, search, tuner.Saved{}), &journal.Checkpoint
	if result.Tuned.Mean < 95 || !slices.Equal(result.Weights, at.Recommended) || at.Failures > at.Candidates/15 {
		t.Errorf("bad seeds %v, %s: a score of %v, with %q", badSeeds, method.Name, result.Tuned.Mean, result.Warnings)
	}
	if at.LostGames != searched || result.Start.LostGames < 10 || result.Tuned.Games < 520 || !warns(result, "leave out") {
		t.Errorf("bad seeds %v, %s: %d lost games were logged and %d counted, with %q", badSeeds, method.Name, searched, at.LostGames, result.Warnings)
	}
	// A race's last seeds are played by too few to tell.
	if method.Name != "random" && misnamed > 10 {
		t.Errorf("bad seeds %v, %s: %d games got the wrong cause", badSeeds, method.Name, misnamed)
	}
}

func TestWeightsThatFailMoreOftenNeverWin(t *testing.T) {
	for _, n := range []uint64{2, 5, 12} {
		for _, method := range methods.All() {
			// The best weights are in the part that fails, and all weights fail now and then.
			game := failingWhen(func(w []float64, seed uint64) bool { return w[0] > 0 && oneIn(n, w, seed) || seed%100 == 0 })
			if result := mustRun(t, methodSearch(t, method, game, &diary{}, 2), tuner.Saved{}); result.Weights[0] > 0 {
				t.Errorf("one game in %d fails, and %s hands out %v with %q", n, method.Name, result.Weights, result.Warnings)
			}
		}
	}
}

func TestASearchKeepsItsGainsBesideWeightsThatFail(t *testing.T) {
	for seed := range uint64(5) {
		for _, n := range []uint64{3, 5, 25} {
			// The start scores -72, and the best weights that never fail score 91.
			search := methodSearch(t, ga.Method, failingWhen(func(w []float64, seed uint64) bool { return w[0] > 0 && oneIn(n, w, seed) }), &diary{}, 2)
			search.Seed = seed
			if result := mustRun(t, search, tuner.Saved{}); result.Weights[0] > 0 || result.Tuned.Mean < 0 {
				t.Errorf("one game in %d fails, and the result scores %v with %q", n, result.Tuned.Mean, result.Warnings)
			}
		}
	}
}

func TestOneRejectionRulesWeightsOutUnlessAllShareIt(t *testing.T) {
	for _, shared := range []bool{true, false} {
		game, journal := newHill(), &diary{}
		mustRun(t, newSearch(game, &diary{}, 1), tuner.Saved{})
		last := game.games[15] // the second game of the first generation's last candidate
		game.fails = func(w []float64, seed uint64) *heuristics.Failure {
			if seed == last.Seeds[0] && (shared || slices.Equal(w, last.Weights)) {
				return &heuristics.Failure{Seed: seed, Rejected: true}
			}
			return nil
		}
		mustRun(t, newSearch(game, journal, 2), tuner.Saved{})
		if at := journal.Checkpoint; shared && (at.Failures != 0 || at.LostGames != 8) || !shared && (at.Failures != 1 || at.LostGames != 0) {
			t.Errorf("shared %v: %d candidates failed, and %d games were lost", shared, at.Failures, at.LostGames)
		}
	}
}

func TestAFlakyRunDoesNotDependOnWorkersOrBreaks(t *testing.T) {
	flaky := func(w []float64, seed uint64) bool {
		return seed%20 == 0 || oneIn(30, w, seed) || w[1] < -3 && oneIn(2, w, seed)
	}
	for _, method := range methods.All() {
		whole, journal := &diary{}, &diary{}
		want := mustRun(t, methodSearch(t, method, failingWhen(flaky), whole, 1), tuner.Saved{})
		for breaks := 0; journal.Result == nil; breaks++ {
			ctx, cancel := context.WithCancel(t.Context())
			game := failingWhen(flaky)
			game.onGame = func() {
				if len(game.games) > 40+breaks%40 {
					cancel()
				}
			}
			if _, err := tuner.Run(ctx, methodSearch(t, method, game, journal, 1+breaks%5), journal.Saved); err != nil && !errors.Is(err, context.Canceled) {
				t.Fatal(err)
			}
			cancel()
		}
		sameCandidates := func(a, b tuner.Generation) bool { return reflect.DeepEqual(a.Candidates, b.Candidates) }
		if !reflect.DeepEqual(*journal.Result, want) || !slices.EqualFunc(journal.generations, whole.generations, sameCandidates) {
			t.Errorf("%s: got %v with %q, want %v with %q", method.Name, journal.Result.Weights, journal.Result.Warnings, want.Weights, want.Warnings)
		}
	}
}

func TestAMatchMayLoseGames(t *testing.T) {
	game, lost := failingWhen(func(w []float64, seed uint64) bool { return seed%50 == 0 || w[0] == 3 && seed%20 == 1 }), 0
	match := tuner.Match{Game: game, Evaluator: tuner.NewPool(game, 2), Games: 1000, OnLostGame: func(tuner.LostGame) { lost++ }}
	bad := len(slices.DeleteFunc(match.Job(nil).Seeds, func(seed uint64) bool { return seed%50 != 0 }))
	scores, differences, err := tuner.Compare(t.Context(), match, []float64{0, 0}, []float64{1, 0})
	if err != nil || lost != 2*bad || scores[1].LostGames != bad || scores[1].Games != 1000-bad || math.Abs(differences[0].Mean-5) > 1e-9 {
		t.Errorf("with %d bad seeds, lost %d games and got %+v, %v", bad, lost, differences, err)
	}
	if scores, _, err = tuner.Compare(t.Context(), match, []float64{0, 0}, []float64{3, 0}); err != nil || scores[1].LostGames < bad+30 {
		t.Errorf("weights that fail more often gave %+v, %v", scores, err)
	}
}

func TestBadSeedsInARowBlameNobody(t *testing.T) {
	for _, method := range methods.All() {
		played := newHill()
		mustRun(t, methodSearch(t, method, played, &diary{}, 1), tuner.Saved{})
		var bad []uint64 // the run's first three seeds
		for _, game := range played.games {
			if len(bad) < 3 && !slices.Contains(bad, game.Seeds[0]) {
				bad = append(bad, game.Seeds[0])
			}
		}
		journal := &diary{}
		mustRun(t, methodSearch(t, method, failingWhen(func(_ []float64, seed uint64) bool { return slices.Contains(bad, seed) }), journal, 2), tuner.Saved{})
		if at := journal.Checkpoint; at.Failures > 0 || at.LostGames < 3 {
			t.Errorf("%s: %d candidates were blamed, and %d games lost", method.Name, at.Failures, at.LostGames)
		}
	}
}

func TestAHoldoutOfBadSeedsTakesOthers(t *testing.T) {
	played := newHill()
	search := newSearch(played, &diary{}, 1)
	search.Holdout = 2
	mustRun(t, search, tuner.Saved{})
	last := played.games[len(played.games)-2:]
	search = newSearch(failingWhen(func(_ []float64, seed uint64) bool { return seed == last[0].Seeds[0] || seed == last[1].Seeds[0] }), &diary{}, 1)
	search.Holdout = 2
	if result := mustRun(t, search, tuner.Saved{}); result.Tuned.Games != 1 || result.Tuned.LostGames != 2 || !warns(result, "leave out 2 of 3") {
		t.Errorf("got %d games, with %q", result.Tuned.Games, result.Warnings)
	}
}

// wild is a hill that scores NaN where x is above 0.
type wild struct{ *hill }

func (w wild) NewPlayer() heuristics.Player { return w }

func (w wild) Play(ctx context.Context, jobs []heuristics.Job, outcomes []heuristics.Outcome) error {
	err := w.hill.Play(ctx, jobs, outcomes)
	for _, job := range jobs {
		for range job.Seeds {
			if job.Weights[0] > 0 {
				outcomes[0].Score = math.NaN()
			}
			outcomes = outcomes[1:]
		}
	}
	return err
}

func TestNaNFromAGameRejectsItsWeights(t *testing.T) {
	search := methodSearch(t, ga.Method, newHill(), &diary{}, 1)
	search.Evaluator = tuner.NewPool(wild{newHill()}, 2)
	if result := mustRun(t, search, tuner.Saved{}); result.Weights[0] > 0 || result.Tuned.Mean < 50 {
		t.Errorf("got %v, which scores %v", result.Weights, result.Tuned.Mean)
	}
}

func TestAProgramThatBreaksForGoodIsNoticedSoon(t *testing.T) {
	failures := 0
	game := newHill()
	game.fails = func(_ []float64, seed uint64) *heuristics.Failure {
		if len(game.games) <= 5000 {
			return nil
		}
		failures++
		return &heuristics.Failure{Seed: seed}
	}
	match := tuner.Match{Game: game, Evaluator: oneByOne{game}, Games: 50_000, OnLostGame: func(tuner.LostGame) {}}
	if _, _, err := tuner.Compare(t.Context(), match, []float64{0, 0}); !errors.As(err, new(*tuner.FailureError)) || failures > 200 {
		t.Errorf("got %v after %d failures", err, failures)
	}
}

// oneByOne is an Evaluator that plays no game of a job after a failed one.
type oneByOne struct{ game *hill }

func (oneByOne) Workers() int { return 1 }

func (e oneByOne) Evaluate(ctx context.Context, jobs []heuristics.Job, deliver func(tuner.Piece)) error {
	for i, job := range jobs {
		for at := range job.Seeds {
			outcomes := make([]heuristics.Outcome, 1)
			if err := e.game.Play(ctx, []heuristics.Job{{Weights: job.Weights, Seeds: job.Seeds[at : at+1]}}, outcomes); err != nil {
				return err
			}
			if deliver(tuner.Piece{Job: i, First: at, Outcomes: outcomes}); outcomes[0].Failure != nil {
				break
			}
		}
	}
	return nil
}
