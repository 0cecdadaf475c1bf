package runs_test

import (
	"reflect"
	"slices"
	"testing"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/tuner"
	"github.com/heurtune/heurtune/tuner/runs"
)

func TestStreamedGamesAreThoseOfPlay(t *testing.T) {
	config := must(runs.Load("threes", nil))(t)
	game := must(config.NewGame())(t)
	var jobs []heuristics.Job
	for i, games := range []int{1, 40, 3, 17} {
		weights := config.Space.Values(slices.Repeat([]float64{0.2 * float64(i+1)}, len(config.Space)))
		jobs = append(jobs, tuner.Match{Seed: 1, Games: games}.Job(weights))
	}
	want := make([]heuristics.Outcome, heuristics.CountGames(jobs))
	if err := game.NewPlayer().Play(t.Context(), jobs, want); err != nil {
		t.Fatal(err)
	}
	for _, workers := range []int{1, 3, 100} {
		played := &recording{Evaluator: tuner.NewPool(game, workers)}
		err := played.Evaluate(t.Context(), jobs, func(tuner.Piece) {})
		if err != nil || !reflect.DeepEqual(slices.Concat(played.rounds[0]...), want) {
			t.Errorf("%d workers give other outcomes, or the error %v", workers, err)
		}
	}
}
