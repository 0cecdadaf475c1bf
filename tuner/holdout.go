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
	answers := r.answers()
	warnings, advice := r.checkpoint.failureWarnings(), []string(nil)
	for i := 0; ; i++ {
		weights := r.Space.HandOut(r.Game, answers[i].weights)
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

type answer struct {
	who     string
	weights []float64
}

// answers lists the search's answer, and then what stands in for it if it fails.
func (r *run) answers() []answer {
	at, start := r.checkpoint, answer{"the start weights", r.Space.Starts()}
	if at.Generation == 0 {
		return []answer{start}
	}
	answers := []answer{{"the search's answer", at.Recommended}, {"the last generation's best candidate", at.Leader}}
	// One generation's move can lead far into weights that fail, so the middle of the way is tried too.
	retreat := func(to answer) {
		answers = append(answers, answer{"weights halfway back to " + to.who, r.halfway(at.Recommended, to.weights)}, to)
	}
	for _, weights := range at.BeforeFailures {
		retreat(answer{"an earlier answer of the search", weights})
	}
	retreat(start)
	return answers
}

// halfway returns the numbers midway between two sets of weights, with the choices of the second.
func (r *run) halfway(from, to []float64) []float64 {
	point, other := r.Space.Point(to), r.Space.Point(from)
	for i, axis := range r.domain.Axes() {
		if axis.Options == 0 {
			point[i] = (point[i] + other[i]) / 2
		}
	}
	return r.domain.Values(point)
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
		c.spareLevel()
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
	warnings = append(warnings, r.weightWarnings(result)...)
	if leftOut := c.seeds - result.Tuned.Games; leftOut > 0 {
		warnings = append(warnings, fmt.Sprintf("both scores leave out %d of %d held-out seeds: the start weights failed on %d, and the tuned ones on %d",
			leftOut, c.seeds, result.Start.LostGames, result.Tuned.LostGames))
	}
	if c.forfeits > 0 {
		warnings = append(warnings, fmt.Sprintf("in %d of the held-out games a side lost by a crash, an illegal move or the clock", c.forfeits))
	}
	result.Warnings = slices.Concat(warnings, r.budgetWarnings())
	return result
}

func (r *run) weightWarnings(result Result) []string {
	if result.WeightsIgnored {
		return []string{"no weight changed any score: " + ignoredAdvice}
	}
	if _, warning := r.checkpoint.Pressed(r.Space); warning != "" {
		return []string{warning}
	}
	return nil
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
