package tuner_test

import (
	"context"
	"errors"
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/tuner"
)

func TestCompareJudgesDifferencesSeedBySeed(t *testing.T) {
	game := newHill()
	match := tuner.Match{Game: game, Evaluator: tuner.NewPool(game, 3), Seed: 5, Games: 200}
	base := []float64{2, -2}
	scores, differences, err := tuner.Compare(t.Context(), match, base, []float64{2.01, -2}, base, []float64{1.99, -2})
	if err != nil {
		t.Fatal(err)
	}
	// The noise is 100 times the difference, but shared seeds cancel it.
	for i, want := range []tuner.Verdict{tuner.Better, tuner.Unclear, tuner.Worse} {
		if differences[i].Verdict != want {
			t.Errorf("difference %d is %+v, want %s", i, differences[i], want)
		}
	}
	first := scores[0]
	if math.Abs(first.Mean-99) > 4*first.Stderr || math.Abs(first.Stderr-10/math.Sqrt(12*200)) > 0.03 || first.Moves != 400 {
		t.Errorf("got %+v", first)
	}
	if odd := first.Measures[0]; math.Abs(odd.Mean-0.5) > 4*odd.Stderr {
		t.Errorf("got %+v", odd)
	}
}

func TestAScoreDoesNotDependOnWorkersOrBlocks(t *testing.T) {
	const games = 70_000 // more than one block
	var scores [][]tuner.Score
	for _, workers := range []int{1, 5} {
		game := newHill()
		match := tuner.Match{Game: game, Evaluator: tuner.NewPool(game, workers), Seed: 5, Games: games}
		score, _, err := tuner.Compare(t.Context(), match, []float64{0, 0})
		if err != nil {
			t.Fatal(err)
		}
		scores = append(scores, score)
		var played []uint64
		for _, job := range game.games {
			played = append(played, job.Seeds...)
		}
		slices.Sort(played)
		if want := slices.Compact(slices.Sorted(slices.Values(match.Job(nil).Seeds))); len(want) != games || !slices.Equal(played, want) {
			t.Errorf("%d workers did not play each of %d distinct seeds once", workers, games)
		}
	}
	if !reflect.DeepEqual(scores[0], scores[1]) {
		t.Errorf("got %+v and %+v", scores[0][0].Estimate, scores[1][0].Estimate)
	}
}

func TestCompareStopsAtAFailedGame(t *testing.T) {
	game := failingWhen(func([]float64, uint64) bool { return true })
	match := tuner.Match{Game: game, Evaluator: tuner.NewPool(game, 2), Games: 1000}
	if _, _, err := tuner.Compare(t.Context(), match, []float64{0, 0}); !errors.As(err, new(*tuner.FailureError)) || len(game.games) > 2 {
		t.Errorf("got %v after %d games", err, len(game.games))
	}
}

func TestAVerdictNeedsSixGames(t *testing.T) {
	for games, want := range map[int]tuner.Verdict{5: tuner.Unclear, 6: tuner.Better} {
		game := newHill()
		match := tuner.Match{Game: game, Evaluator: tuner.NewPool(game, 1), Games: games}
		_, differences, err := tuner.Compare(t.Context(), match, []float64{0, 0}, []float64{3, -2})
		if err != nil || differences[0].Verdict != want {
			t.Errorf("%d games: got %+v, %v; want %s", games, differences, err, want)
		}
	}
}

// forgetful is an Evaluator that plays nothing, and does not say so.
type forgetful struct{ tuner.Evaluator }

func (forgetful) Evaluate(context.Context, []heuristics.Job, func(tuner.Piece)) error { return nil }

func TestAnUnplayedGameIsNotAScore(t *testing.T) {
	if scores, _, err := tuner.Compare(t.Context(), tuner.Match{Game: newHill(), Evaluator: forgetful{}, Games: 3}, []float64{0, 0}); err == nil {
		t.Errorf("got %+v", scores)
	}
}
