package tuner

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/heurtune/heurtune/heuristics"
)

// holdOut scores the answer beside the start weights on seeds that the search
// never saw. The answer is an average that may never have been played, so it
// can fail; weights that are known to play then take its place.
func (r *run) holdOut(ctx context.Context) (Result, error) {
	start := r.Space.Starts()
	answers := []struct {
		who     string
		weights []float64
	}{
		{"the search's answer", r.checkpoint.Recommended},
		{"the last generation's best candidate", r.checkpoint.Leader},
		{"the start weights", start},
	}
	if r.checkpoint.Generation == 0 {
		answers = answers[2:]
	}
	warnings := r.checkpoint.failureWarnings()
	for i := 0; ; i++ {
		r.progress.HoldingOut, r.progress.HoldoutGames = true, 0
		r.count(0)
		answer := answers[i]
		answer.weights = heuristics.HandOut(r.Game, answer.weights)
		c := newComparison(r.Game, &r.referee, r.Opponent, [][]float64{start, answer.weights})
		c.names = []string{"the start weights", answer.who}
		c.mostDropped = r.Holdout / 10
		err := c.play(ctx, newSeedList(r.Seed, 0, forHoldout), r.Holdout)

		failure, ok := errors.AsType[*FailureError](err)
		switch {
		case err == nil:
			scores, gains := c.results()
			warnings = append(warnings, r.holdoutWarnings(c.dropped)...)
			return Result{Weights: answer.weights, Start: scores[0], Tuned: scores[1], Gain: gains[0], Warnings: warnings}, nil
		case !ok || failure.Who == c.names[0]:
			return Result{}, err
		}
		if r.OnFailure != nil {
			r.OnFailure(r.checkpoint.Generation, Candidate{Weights: answer.weights, Failure: failure.Failure})
		}
		warnings = append(warnings, fmt.Sprintf("%s failed on held-out seed %d (%s), so the result falls back to %s",
			answer.who, failure.Failure.Seed, failure.Failure.Reason, answers[i+1].who))
	}
}

func (r *run) holdoutWarnings(dropped int) (warnings []string) {
	if dropped > 0 {
		warnings = append(warnings, fmt.Sprintf("the start weights failed on %d held-out seeds, which both scores leave out", dropped))
	}
	if r.checkpoint.Generation == 0 {
		cause := "the budget is too small for one generation"
		if r.Finish {
			cause = "the search ended before its first generation"
		}
		warnings = append(warnings, cause+", so the result is the start weights")
	}
	if limit := r.Budget.Time; limit > 0 && !r.Finish && r.elapsed() > limit+limit/10+time.Second {
		warnings = append(warnings, fmt.Sprintf("the run took %v, past budget.time, because a generation and the hold-out "+
			"are never cut short: a smaller holdout.games takes less", r.elapsed().Round(time.Second)))
	}
	return warnings
}
