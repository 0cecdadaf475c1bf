package tuner_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/tuner"
)

func failingWhen(when func(weights []float64, seed uint64) bool) *hill {
	game := newHill()
	game.info.Costly = true
	game.fails = func(weights []float64, seed uint64) *heuristics.Failure {
		if when(weights, seed) {
			return &heuristics.Failure{Seed: seed, Reason: "too slow", Timeout: true, Output: "thinking"}
		}
		return nil
	}
	return game
}

func isStart(weights []float64) bool { return slices.Equal(weights, newHill().info.Space.Starts()) }

func isHeldOut(seed uint64) bool { return seed >= 1<<30 }

func warns(result tuner.Result, phrase string) bool {
	return strings.Contains(strings.Join(result.Warnings, "\n"), phrase)
}

func TestAFailureCostsOnlyItsCandidate(t *testing.T) {
	journal, logged := &diary{}, 0
	search := newSearch(failingWhen(func(w []float64, _ uint64) bool { return w[0] > 1 }), journal, 3)
	search.OnFailure = func(int, tuner.Candidate) { logged++ }
	result := mustRun(t, search, tuner.Saved{})
	at := journal.Checkpoint
	if result.Weights[0] > 1 || result.Gain.Verdict != tuner.Better || !warns(result, "timeouts bias the search") {
		t.Errorf("got %v, %v, %q", result.Weights, result.Gain.Verdict, result.Warnings)
	}
	if logged == 0 || at.Failures != logged || at.Timeouts != logged {
		t.Errorf("logged %d failures; the checkpoint counts %d, and %d timeouts", logged, at.Failures, at.Timeouts)
	}
}

func TestAHopelessRunStopsEarlyAndResumesOnceMended(t *testing.T) {
	for who, when := range map[string]func([]float64, uint64) bool{
		"the start weights": func(w []float64, _ uint64) bool { return isStart(w) },
		"8 of 8 candidates": func(w []float64, _ uint64) bool { return !isStart(w) },
	} {
		game, journal := failingWhen(when), &diary{}
		search := newSearch(game, journal, 2)
		if who != "the start weights" { // so that the start does not survive for ever
			search.Optimizer = drifter{search.Optimizer.(*climber)}
		}
		_, err := tuner.Run(t.Context(), search, tuner.Saved{})
		if !errors.As(err, new(*heuristics.Failure)) || !strings.HasPrefix(err.Error(), who+" failed") ||
			!strings.HasSuffix(err.Error(), "thinking") || len(game.games) > 5*gamesPerGeneration {
			t.Fatalf("%s: got %v after %d games", who, err, len(game.games))
		}
		game.fails = nil
		if result := mustRun(t, search, journal.Saved); result.Gain.Verdict != tuner.Better {
			t.Errorf("%s: the mended run gave %+v", who, result.Gain)
		}
	}
}

// drifter never keeps its centre.
type drifter struct{ *climber }

func (d drifter) Tell(trials []tuner.Trial) {
	d.climber.Tell(trials)
	d.Centre = []float64{d.Centre[0] + 0.01, d.Centre[1]}
}

func TestAnAnswerThatFailsNeverBecomesTheResult(t *testing.T) {
	journal := &diary{}
	search := newSearch(newHill(), journal, 1)
	search.Optimizer = drifter{search.Optimizer.(*climber)}
	mustRun(t, search, tuner.Saved{})

	answer, leader := journal.Checkpoint.Recommended, journal.Checkpoint.Leader
	search.Evaluator = tuner.NewPool(failingWhen(func(w []float64, _ uint64) bool { return slices.Equal(w, answer) }), 2)
	result := mustRun(t, search, tuner.Saved{Checkpoint: journal.Checkpoint})
	if slices.Equal(answer, leader) || !slices.Equal(result.Weights, leader) || !warns(result, "falls back to the last generation's best") {
		t.Errorf("got %v with %q, want %v", result.Weights, result.Warnings, leader)
	}

	search.Evaluator = tuner.NewPool(failingWhen(func(w []float64, _ uint64) bool { return !isStart(w) }), 2)
	result = mustRun(t, search, tuner.Saved{Checkpoint: journal.Checkpoint})
	if !isStart(result.Weights) || result.Gain.Verdict != tuner.Unclear || !warns(result, "falls back to the start weights") {
		t.Errorf("got %v with %q, want the start weights", result.Weights, result.Warnings)
	}
}

func TestHeldOutSeedsThatBreakTheStartAreLeftOutForBoth(t *testing.T) {
	rare := failingWhen(func(_ []float64, seed uint64) bool { return isHeldOut(seed) && seed%32 == 0 })
	result := mustRun(t, newSearch(rare, &diary{}, 3), tuner.Saved{})
	if games := result.Start.Games; games == 100 || games < 90 || result.Tuned.Games != games || !warns(result, "leave out") {
		t.Errorf("scored %d and %d games, with %q", games, result.Tuned.Games, result.Warnings)
	}

	common := failingWhen(func(_ []float64, seed uint64) bool { return isHeldOut(seed) && seed%2 == 0 })
	if _, err := tuner.Run(t.Context(), newSearch(common, &diary{}, 3), tuner.Saved{}); !errors.As(err, new(*tuner.FailureError)) {
		t.Errorf("half the hold-out failed, and the run gave %v", err)
	}
}
