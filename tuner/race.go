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

// race plays rounds until the optimizer wants no more games.
func (r *run) race(ctx context.Context, games gameList, lists []*outcomeList) ([]Trial, error) {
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
		if total == 0 || total > r.gamesLeft() {
			return nil, errors.New("the optimizer asked for no games, or for more than the budget has")
		}
		if !more {
			return trials, nil
		}
		if err := r.playRound(ctx, games, lists); err != nil {
			return nil, err
		}
		r.extendTrials(trials, lists)
	}
}

func (r *run) playRound(ctx context.Context, games gameList, lists []*outcomeList) error {
	playing := surviving(lists)
	err := r.runner.fill(ctx, games, playing...)
	if start := playing[0]; err == nil && start.vital && start.failure != nil {
		return &FailureError{Who: "the start weights", Failure: start.failure}
	}
	// When all fail alike, a few bad seeds in a row may be the cause. The first
	// candidate plays on to find out.
	if err == nil && len(surviving(playing)) == 0 {
		playing[0].retry()
		if err = r.runner.fill(ctx, games, playing[0]); err == nil && playing[0].failure == nil {
			for _, l := range playing {
				l.retry()
			}
			err = r.runner.fill(ctx, games, playing...)
		}
	}
	at := &r.checkpoint
	if err == nil && blameCandidates(lists, failureCount{games: at.Games, failures: at.LostGames}) && at.BeforeFailures == nil {
		at.BeforeFailures = at.Recommended
	}
	return err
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
