package tuner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/heurtune/heurtune/heuristics"
)

const ignoredAdvice = "make sure that the program reads its weights, and that their ranges are wide enough to matter"

// holdOut scores the answer beside the start weights on seeds that the search
// never saw. The answer is an average that may never have been played, so it
// may fail more often than the start; weights that are known to play then take its place.
func (r *run) holdOut(ctx context.Context) (Result, error) {
	type answer struct {
		who     string
		weights []float64
	}
	var answers []answer
	if at := r.checkpoint; at.Generation > 0 {
		answers = []answer{{"the search's answer", at.Recommended}, {"the last generation's best candidate", at.Leader}}
	}
	for _, weights := range r.checkpoint.BeforeFailures {
		answers = append(answers, answer{"an earlier answer of the search", weights})
	}
	answers = append(answers, answer{"the start weights", r.Space.Starts()})
	warnings, advice := r.checkpoint.failureWarnings(), []string(nil)
	for i := 0; ; i++ {
		weights := heuristics.HandOut(r.Game, answers[i].weights)
		c, failure, err := r.tryAnswer(ctx, weights)
		if err != nil {
			return Result{}, err
		}
		if failure == nil {
			return r.result(c, append(warnings, advice...)), nil
		}
		if i == len(answers)-1 {
			return Result{}, &FailureError{Who: answers[i].who, Failure: failure}
		}
		r.OnFailure(r.checkpoint.Generation, Candidate{Weights: weights, Failure: failure})
		warnings = append(warnings, fmt.Sprintf("%s failed clearly more often than the start weights, as on held-out seed %d (%s), so the result falls back to %s",
			answers[i].who, failure.Seed, failure.Reason, answers[i+1].who))
		advice = []string{fmt.Sprintf("'heurtune export RUN --generation %d' still gives the search's answer, and once the program is mended, "+
			"'heurtune resume RUN --accept-changes' tries it again", r.checkpoint.Generation)}
	}
}

// tryAnswer plays the hold-out. It returns a failure if the weights are to blame
// for theirs. While that is in doubt, it plays further seeds that count for no
// score, since a mistake either way would spoil the whole run.
func (r *run) tryAnswer(ctx context.Context, weights []float64) (scored *comparison, failure *heuristics.Failure, err error) {
	const doubtful, mostRounds, mostHeldBack = 0.15, 4, 1000
	var start, tuned failureCount
	var lost []LostGame // held back until their cause is known
	report := func() {
		for _, game := range lost {
			game.Generation = r.checkpoint.Generation
			r.OnLostGame(game)
		}
		lost = nil
	}
	for round, played := 0, 0; round < mostRounds && (round == 0 || tuned.chance(start) < doubtful); round++ {
		r.progress.HoldingOut, r.progress.HoldoutGames = true, 0
		r.count(0)
		c := newComparison(r.Game, &r.runner, r.Opponent, [][]float64{r.Space.Starts(), weights})
		c.sets[0].name, c.sets[0].own, c.sets[1].own = "the start weights", start, tuned
		c.onLostGame = func(game LostGame) {
			if lost = append(lost, game); len(lost) == mostHeldBack {
				report()
			}
		}
		err := c.play(ctx, newSeedList(r.Seed, 0, forHoldout).from(played), r.Holdout)
		if failed, ok := errors.AsType[*FailureError](err); ok && c.culprit == c.sets[1] {
			return nil, failed.Failure, nil
		} else if err != nil {
			return nil, nil, err
		}
		scored, played, start, tuned = cmp.Or(scored, c), played+c.seeds, c.sets[0].own, c.sets[1].own
		if tuned.rejected() || tuned.chance(start) < sure {
			return nil, tuned.example, nil
		}
	}
	report()
	return scored, nil, nil
}

func (r *run) result(c *comparison, warnings []string) Result {
	scores, gains := c.results()
	result := Result{Weights: c.sets[1].weights, Start: scores[0], Tuned: scores[1], Gain: gains[0]}
	at := r.checkpoint
	result.WeightsIgnored = at.Generation > 0 && at.FlatGenerations == at.Generation && c.sets[1].difference.Nonzero() == 0
	if result.WeightsIgnored {
		warnings = append(warnings, "no weight changed any score: "+ignoredAdvice)
	} else if _, warning := at.Pressed(r.Space); warning != "" {
		warnings = append(warnings, warning)
	}
	if leftOut := c.seeds - result.Start.Games; leftOut > 0 {
		warnings = append(warnings, fmt.Sprintf("both scores leave out %d of %d held-out seeds: the start weights failed on %d, and the tuned ones on %d",
			leftOut, c.seeds, result.Start.LostGames, result.Tuned.LostGames))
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
