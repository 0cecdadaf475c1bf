package tuner

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/heurtune/heurtune/heuristics"
)

const weightsIgnored = "no weight changed any score: make sure that the program reads its weights, and that their ranges are wide enough to matter"

// holdOut scores the answer beside the start weights on seeds that the search
// never saw. The answer is an average that may never have been played, so it
// may fail more often than the start; weights that are known to play then take its place.
func (r *run) holdOut(ctx context.Context) (Result, error) {
	start := r.Space.Starts()
	type answer struct {
		who     string
		weights []float64
	}
	answers := slices.DeleteFunc([]answer{
		{"the search's answer", r.checkpoint.Recommended},
		{"the last generation's best candidate", r.checkpoint.Leader},
		{"the answer from before failures became common", r.checkpoint.BeforeFailures},
		{"the start weights", start},
	}, func(a answer) bool { return a.weights == nil })
	warnings, advice := r.checkpoint.failureWarnings(), []string(nil)
	for i := 0; ; i++ {
		r.progress.HoldingOut, r.progress.HoldoutGames = true, 0
		r.count(0)
		answer := answers[i]
		answer.weights = heuristics.HandOut(r.Game, answer.weights)
		c := newComparison(r.Game, &r.runner, r.Opponent, [][]float64{start, answer.weights})
		c.sets[0].name, c.sets[1].name = "the start weights", answer.who
		c.onLostGame = func(lost LostGame) {
			lost.Generation = r.checkpoint.Generation
			r.OnLostGame(lost)
		}
		err := c.play(ctx, newSeedList(r.Seed, 0, forHoldout), r.Holdout)
		if err == nil {
			return r.result(c, append(warnings, advice...)), nil
		}
		failure, ok := errors.AsType[*FailureError](err)
		if !ok || failure.Who == c.sets[0].name {
			return Result{}, err
		}
		r.OnFailure(r.checkpoint.Generation, Candidate{Weights: answer.weights, Failure: failure.Failure})
		warnings = append(warnings, fmt.Sprintf("%s failed where the start weights do not, as on held-out seed %d (%s), so the result falls back to %s",
			answer.who, failure.Failure.Seed, failure.Failure.Reason, answers[i+1].who))
		if i == 0 {
			advice = []string{fmt.Sprintf("'heurtune export RUN --generation %d' still gives the search's answer, and once the program is mended, "+
				"'heurtune resume RUN --accept-changes' tries it again", r.checkpoint.Generation)}
		}
	}
}

func (r *run) result(c *comparison, warnings []string) Result {
	scores, gains := c.results()
	result := Result{Weights: c.sets[1].weights, Start: scores[0], Tuned: scores[1], Gain: gains[0]}
	at := r.checkpoint
	result.WeightsIgnored = at.Generation > 0 && at.FlatGenerations == at.Generation && c.sets[1].difference.Nonzero() == 0
	if result.WeightsIgnored {
		warnings = append(warnings, weightsIgnored)
	} else if _, warning := at.Pressed(r.Space); warning != "" {
		warnings = append(warnings, warning)
	}
	if leftOut := r.Holdout - result.Start.Games; leftOut > 0 {
		warnings = append(warnings, fmt.Sprintf("both scores leave out %d of %d held-out seeds: the start weights failed on %d, and the tuned ones on %d",
			leftOut, r.Holdout, result.Start.LostGames, result.Tuned.LostGames))
	}
	result.Warnings = slices.Concat(warnings, r.budgetWarnings())
	return result
}

func (r *run) budgetWarnings() (warnings []string) {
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
