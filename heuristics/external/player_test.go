package external

import (
	"context"
	"errors"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/external/internal/child"
)

// fakeClient answers a request with no process.
type fakeClient func(seeds []uint64) attempt

func (c fakeClient) play(_ context.Context, r request) (attempt, error) {
	return c(r.seeds), nil
}
func (fakeClient) mostSeeds() int { return mostSeedsPerRequest }
func (fakeClient) close()         {}

// scoreSeeds gives each game its seed for a score, unless the request crashes.
func scoreSeeds(seeds []uint64, crash bool) attempt {
	if crash {
		return attempt{fault: faultf("crash"), process: &child.Process{}}
	}
	var result attempt
	for _, seed := range seeds {
		result.scores = append(result.scores, float64(seed))
	}
	return result
}

func seedsBelow(n uint64) (seeds []uint64) {
	for seed := range n {
		seeds = append(seeds, seed)
	}
	return seeds
}

func TestGameThatSpansASleepIsPlayedAgain(t *testing.T) {
	crash := faultf("connection lost")
	script := []attempt{{fault: crash, paused: true}, {scores: []float64{0}, paused: true}, {fault: crash}, {scores: []float64{1}}}
	p := player{client: fakeClient(func([]uint64) (next attempt) {
		next, script = script[0], script[1:]
		return next
	})}
	outcomes := make([]heuristics.Outcome, 1)
	if err := p.Play(t.Context(), []heuristics.Job{startJob(1)}, outcomes); err != nil || outcomes[0] != (heuristics.Outcome{Score: 1}) {
		t.Errorf("got %+v, %v", outcomes[0], err)
	}
}

func TestChanceCrashCostsFewRequests(t *testing.T) {
	requests, outcomes := 0, make([]heuristics.Outcome, 3000)
	p := player{client: fakeClient(func(seeds []uint64) attempt {
		requests++
		return scoreSeeds(seeds, requests == 1)
	})}
	err := p.Play(t.Context(), []heuristics.Job{startJob(seedsBelow(3000)...)}, outcomes)
	if err != nil || requests > 110 || outcomes[2999] != (heuristics.Outcome{Score: 2999}) {
		t.Errorf("got %v and %+v after %d requests", err, outcomes[2999], requests)
	}
}

func TestBadSeedIsFoundWithFewRestarts(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		seeds := seedsBelow(1000)
		for _, bad := range seeds {
			crashes, outcomes := 0, make([]heuristics.Outcome, len(seeds))
			p := player{client: fakeClient(func(seeds []uint64) attempt {
				crash := slices.Contains(seeds, bad)
				if crash {
					crashes++
				}
				return scoreSeeds(seeds, crash)
			})}
			err := p.Play(t.Context(), []heuristics.Job{startJob(seeds...)}, outcomes)
			if failure := outcomes[bad].Failure; err != nil || failure == nil || failure.Seed != bad || crashes > 5 {
				t.Fatalf("seed %d gave %v and %v after %d crashes", bad, err, failure, crashes)
			}
			for seed, got := range outcomes[:bad] {
				if got != (heuristics.Outcome{Score: float64(seed)}) {
					t.Fatalf("seed %d, before the bad seed %d, gave %+v", seed, bad, got)
				}
			}
		}
	})
}

func TestFailuresShareOneWaitForAShutdown(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := player{client: fakeClient(func(seeds []uint64) attempt { return scoreSeeds(seeds, true) })}
		jobs, outcomes, began := []heuristics.Job{startJob(1), startJob(2), startJob(3)}, make([]heuristics.Outcome, 3), time.Now()
		if err := p.Play(t.Context(), jobs, outcomes); err != nil || time.Since(began) != shortestShutdownWait {
			t.Errorf("got %v after %v by the fake clock", err, time.Since(began))
		}
		ctx, cancel := context.WithTimeout(t.Context(), shortestShutdownWait/2)
		defer cancel()
		if err := p.Play(ctx, jobs, outcomes); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("a shutdown just after the failures gave %v", err)
		}
	})
}
