package tuner

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/heurtune/heurtune/heuristics"
)

// MaxGenerationGames is the most games that a generation may have, since their
// outcomes are all kept in memory.
const MaxGenerationGames = 20_000_000

// race plays rounds until the optimizer wants no more games. The answer's games
// join the first round, so that no worker waits for them.
func (r *run) race(ctx context.Context, lists []*outcomeList, answer *outcomeList) ([]Trial, error) {
	trials := make([]Trial, len(lists))
	for {
		more, total := false, 0
		for i, wanted := range r.Optimizer.Race(trials) {
			if l := lists[i]; l.failure == nil && wanted > l.asked {
				l.ask(wanted)
				more = true
			}
			total += lists[i].asked
		}
		if total == 0 || total > r.gamesLeft()-answer.asked {
			return nil, errors.New("the optimizer asked for no games, or for more than the budget has")
		}
		if !more {
			return trials, nil
		}
		if err := r.playAndJudge(ctx, lists, answer); err != nil {
			return nil, err
		}
		r.extendTrials(trials, lists)
	}
}

// playAndJudge plays the games that were asked for, and blames failures.
func (r *run) playAndJudge(ctx context.Context, lists []*outcomeList, answer *outcomeList) error {
	playing := surviving(lists)
	if err := r.runner.fill(ctx, append(playing, answer)...); err != nil {
		return err
	}
	if start := playing[0]; start.vital && start.failure != nil {
		return &FailureError{Who: "the start weights", Failure: start.failure}
	}
	if err := r.retryAfterBadSeeds(ctx, playing); err != nil {
		return err
	}
	at := &r.checkpoint
	risen := blameCandidates(lists, failureCount{games: at.Games, failures: at.LostGames})
	first := at.LostGames+at.Failures == 0 && slices.ContainsFunc(lists, func(l *outcomeList) bool { return l.failedAt != nil })
	kept := slices.ContainsFunc(at.BeforeFailures, func(weights []float64) bool { return slices.Equal(weights, at.Recommended) })
	if (first || risen) && !kept && at.Generation > 0 && len(at.BeforeFailures) < 2 {
		at.BeforeFailures = append([][]float64{at.Recommended}, at.BeforeFailures...)
	}
	return nil
}

// retryAfterBadSeeds plays on with the weights that a bad seed helped to give up.
func (r *run) retryAfterBadSeeds(ctx context.Context, lists []*outcomeList) error {
	wronged := slices.DeleteFunc(slices.Clone(lists), func(l *outcomeList) bool {
		return l.failure == nil || !slices.ContainsFunc(l.failedAt, func(at int) bool { return badSeed(lists, at) })
	})
	// If none is left, the program may be broken, which one of them can show.
	if len(wronged) == len(lists) {
		wronged[0].retry()
		if err := r.runner.fill(ctx, wronged[0]); err != nil || wronged[0].failure != nil {
			return err
		}
	}
	for _, l := range wronged {
		l.retry()
	}
	return r.runner.fill(ctx, wronged...)
}

// extendTrials adds each list's new scores to its trial, with higher as better.
func (r *run) extendTrials(trials []Trial, lists []*outcomeList) {
	survivors := surviving(lists)
	for i, l := range lists {
		if l.failure != nil {
			trials[i] = Trial{Failed: true}
			continue
		}
		scores := slices.Grow(trials[i].Scores, l.asked-len(trials[i].Scores))
		for at := len(scores); at < l.asked; at++ {
			score, ok := l.score(at)
			if !ok {
				score = r.standIn(survivors, at)
			}
			scores = append(scores, merit(r.info, score))
		}
		trials[i].Scores = scores
	}
}

// standIn returns what a lost game counts as: the worst score on its seed, so
// that a crash never pays. On a bad seed all get the same, which favours none.
func (r *run) standIn(survivors []*outcomeList, at int) float64 {
	worst := math.Inf(1)
	for _, l := range survivors {
		if score, ok := l.score(at); ok {
			worst = min(worst, merit(r.info, score))
		}
	}
	if math.IsInf(worst, 1) {
		return meanScore(survivors[0])
	}
	return merit(r.info, worst)
}

// merit turns a score, or a difference of two, so that higher is better.
func merit(info heuristics.Info, score float64) float64 {
	if info.Minimize {
		return -score
	}
	return score
}
