package external

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/external/internal/awake"
	"github.com/heurtune/heurtune/heuristics/external/internal/child"
)

const (
	// gamesPerExtraSeed is how many games without a fault add a seed to a request.
	gamesPerExtraSeed = 16
	// A shutdown may break the program before its signal reaches the tuner. So
	// the player waits before it reports a failure, and drops it if ctx ends.
	shortestShutdownWait = 20 * time.Millisecond
)

// player decides which attempts to repeat, and which to report as failures.
type player struct {
	launcher *launcher
	client   client
	// faulted says that the program has had a fault, and sinceFault counts the
	// games that it has scored since the last one.
	faulted    bool
	sinceFault int
	// reportAfter ends the wait for a shutdown, if this Play has had a failure.
	reportAfter time.Time
}

func (p *player) Play(ctx context.Context, jobs []heuristics.Job, outcomes []heuristics.Outcome) error {
	p.reportAfter = time.Time{}
	for _, job := range jobs {
		if err := p.playJob(ctx, job, outcomes[:len(job.Seeds)]); err != nil {
			return err
		}
		outcomes = outcomes[len(job.Seeds):]
	}
	if p.reportAfter.IsZero() {
		return nil
	}
	awake.Wait(time.Until(p.reportAfter), ctx.Done())
	return ctx.Err()
}

func (p *player) playJob(ctx context.Context, job heuristics.Job, outcomes []heuristics.Outcome) error {
	for done := 0; done < len(job.Seeds); {
		r, began := nextRequest(job, job.Seeds[done:min(done+p.requestSize(), len(job.Seeds))]), time.Now()
		seeds := r.seeds
		result, err := p.playWithRetries(ctx, r)
		if err != nil {
			return err
		}
		p.sinceFault += len(result.scores)
		if result.fault != nil {
			p.faulted, p.sinceFault = true, 0
			if len(seeds) > 1 {
				continue
			}
		}
		scored := result.copyScores(outcomes[done:])
		if done += scored; scored < len(seeds) {
			p.reportAfter = time.Now().Add(min(max(time.Since(began), shortestShutdownWait), child.ShutdownWait))
			failure := result.failure(seeds, scored)
			for i := range outcomes[done:] {
				outcomes[done+i] = heuristics.Outcome{Failure: failure}
			}
			return nil
		}
	}
	return nil
}

// nextRequest takes as many of the seeds as have the first one's opponent.
func nextRequest(job heuristics.Job, seeds []uint64) request {
	r := request{weights: job.Weights, seeds: seeds}
	if len(job.Opponents) > 0 {
		r.opponent = job.Opponent(seeds[0])
		if other := slices.IndexFunc(seeds, func(seed uint64) bool { return !slices.Equal(job.Opponent(seed), r.opponent) }); other > 0 {
			r.seeds = seeds[:other]
		}
	}
	return r
}

// requestSize falls to one after a fault, because only a single game shows
// which seed is to blame. It grows back slowly, because a fault in a larger
// request costs an extra restart, which takes far longer than a request.
func (p *player) requestSize() int {
	if !p.faulted {
		return p.client.mostSeeds()
	}
	return min(1+p.sinceFault/gamesPerExtraSeed, p.client.mostSeeds())
}

// playWithRetries repeats an attempt that something outside the program disturbed, and
// gives a single game that misbehaved a second chance.
func (p *player) playWithRetries(ctx context.Context, r request) (attempt, error) {
	freeRetries, mayRetry := child.MostRetries, len(r.seeds) == 1
	for ctx.Err() == nil {
		result, err := p.client.play(ctx, r)
		switch {
		case ctx.Err() != nil:
		case err != nil:
			return attempt{}, err
		case result.paused && freeRetries > 0: // The pause may have made the program lose on time.
			freeRetries--
		case result.fault != nil && result.fault.interrupted && freeRetries > 0:
			freeRetries--
			awake.Wait(child.ShutdownWait, ctx.Done())
		case result.fault != nil && mayRetry:
			mayRetry = false
		default:
			return result, nil
		}
	}
	return attempt{}, ctx.Err()
}

// copyScores stops at the first score that is not usable.
func (a attempt) copyScores(outcomes []heuristics.Outcome) (copied int) {
	for i, score := range a.scores {
		if !usable(score) {
			return i
		}
		if outcomes[i] = (heuristics.Outcome{Score: score}); a.pairs != nil {
			outcomes[i].Detail = a.pairs[i]
		}
	}
	return len(a.scores)
}

func (a attempt) failure(seeds []uint64, index int) *heuristics.Failure {
	failure := &heuristics.Failure{Seed: seeds[index]}
	if a.fault != nil {
		failure.Reason, failure.Timeout, failure.Output = a.fault.reason, a.fault.timeout, a.fault.output
	} else {
		failure.Reason, failure.Rejected = fmt.Sprintf("the program gave a score of %v", a.scores[index]), true
	}
	if a.process != nil {
		failure.Output = a.process.OutputTail()
	}
	return failure
}

func (p *player) Close() error {
	p.client.close()
	p.launcher.Close()
	return nil
}
