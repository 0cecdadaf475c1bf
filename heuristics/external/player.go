package external

import (
	"context"
	"fmt"
	"time"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/external/internal/awake"
	"github.com/heurtune/heurtune/heuristics/external/internal/child"
)

const (
	// mostExcuses bounds the attempts that are not held against a game, since a
	// program may also send itself a signal each time.
	mostExcuses = 3
	// A signal to a whole service may reach the program before the tuner, so a
	// failure stands only if ctx outlasts it by a wait between these two.
	shortestDoubt, longestDoubt = 20 * time.Millisecond, 500 * time.Millisecond
)

// player decides what to try again, and what to hold against the weights.
type player struct {
	launcher *child.Launcher
	dialogue dialogue
}

func (p *player) Play(ctx context.Context, jobs []heuristics.Job, outcomes []heuristics.Outcome) error {
	for _, job := range jobs {
		if err := p.playJob(ctx, job, outcomes[:len(job.Seeds)]); err != nil {
			return err
		}
		outcomes = outcomes[len(job.Seeds):]
	}
	return nil
}

func (p *player) playJob(ctx context.Context, job heuristics.Job, outcomes []heuristics.Outcome) error {
	size := p.dialogue.mostSeeds()
	for done := 0; done < len(job.Seeds); {
		seeds, began := job.Seeds[done:min(done+size, len(job.Seeds))], time.Now()
		result, err := p.persist(ctx, job.Weights, seeds)
		if err != nil {
			return err
		}
		if result.fault != nil && len(seeds) > 1 {
			size = 1 // only single games show which one is at fault
			continue
		}
		scored := copyScores(outcomes[done:], result.scores)
		if done += scored; scored < len(seeds) {
			awake.Wait(min(max(time.Since(began), shortestDoubt), longestDoubt), ctx.Done())
			failure := result.failure(seeds, scored)
			for i := range outcomes[done:] {
				outcomes[done+i] = heuristics.Outcome{Failure: failure}
			}
			return ctx.Err()
		}
	}
	return nil
}

// persist repeats an attempt that something outside the program disturbed, and
// gives a single game that misbehaved a second chance.
func (p *player) persist(ctx context.Context, weights []float64, seeds []uint64) (attempt, error) {
	excuses, mayRetry := mostExcuses, len(seeds) == 1
	for ctx.Err() == nil {
		result, err := p.dialogue.play(ctx, weights, seeds)
		switch {
		case ctx.Err() != nil:
		case err != nil:
			return attempt{}, err
		case result.paused && excuses > 0: // even a score may be a loss on time
			excuses--
		case result.fault != nil && result.fault.interrupted && excuses > 0:
			excuses--
			awake.Wait(longestDoubt, ctx.Done())
		case result.fault != nil && mayRetry:
			mayRetry = false
		default:
			return result, nil
		}
	}
	return attempt{}, ctx.Err()
}

// copyScores stops at the first score that is not usable.
func copyScores(outcomes []heuristics.Outcome, scores []float64) (copied int) {
	for i, score := range scores {
		if !usable(score) {
			return i
		}
		outcomes[i] = heuristics.Outcome{Score: score}
	}
	return len(scores)
}

func (a attempt) failure(seeds []uint64, index int) *heuristics.Failure {
	failure := &heuristics.Failure{Seed: seeds[index], Output: a.process.LastWords()}
	if a.fault != nil {
		failure.Reason, failure.Timeout = a.fault.reason, a.fault.timeout
	} else {
		failure.Reason, failure.Rejected = fmt.Sprintf("the program gave a score of %v", a.scores[index]), true
	}
	return failure
}

func (p *player) Close() error {
	p.dialogue.close()
	p.launcher.Close()
	return nil
}
