// Package tiletest has what the tests of 2048 and Threes share.
package tiletest

import (
	"testing"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/internal/gametest"
)

// Bench measures moves a second with the start weights, on batches of jobs
// that each have their own weights and so many games.
func Bench(b *testing.B, game heuristics.Game, jobCount, games int) {
	jobs := make([]heuristics.Job, jobCount)
	for i := range jobs {
		jobs[i] = gametest.Job(game, game.Info().Space.Starts(), games)
		jobs[i].Weights[0] += float64(i)
	}
	player, outcomes, moves := game.NewPlayer(), make([]heuristics.Outcome, jobCount*games), 0.0
	b.ReportAllocs()
	for b.Loop() {
		if err := player.Play(b.Context(), jobs, outcomes); err != nil {
			b.Fatal(err)
		}
		for _, outcome := range outcomes {
			moves += float64(outcome.Moves)
		}
	}
	b.ReportMetric(moves/b.Elapsed().Seconds()/1e6, "Mmoves/s")
}
