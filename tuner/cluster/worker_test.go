package cluster

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/tuner/internal/batch"
)

func always(err error) fakeGame {
	return fakeGame{before: func(context.Context, uint64) error { return err }}
}

func TestAWorkersOwnTroubleIsNotChargedToACandidate(t *testing.T) {
	t.Parallel()
	for reason, game := range map[string]fakeGame{
		"cannot start python3":                                       always(errors.New("cannot start python3")),
		"even a control game fails: seed":                            always(&heuristics.Failure{Reason: "no module named numpy"}),
		"the run plays revision 0 of fake and the worker revision 2": {revision: 2},
	} {
		c, log := host(t, Options{AckWait: longestAckWait}, Run{})
		workerLog, _ := startWorker(t, Worker{URL: c.URL(), Cores: 4}, game)
		wait := inBackground(t, func() { expectLocalOutcomes(t, c, makeJobs(5, 5)) })
		log.await(t, "is turned away: "+reason)
		workerLog.await(t, reason)
		if c.Workers() != 0 {
			t.Errorf("%s: %d cores count as playing", reason, c.Workers())
		}
		startWorker(t, Worker{URL: c.URL()}, fakeGame{})
		wait()
	}
}

func TestARoundEndsIfNoWorkerCanPlayAndAMendedOnePlaysAgain(t *testing.T) {
	t.Parallel()
	for reason, trouble := range map[string]error{
		"no such file": errors.New("no such file"),
		"syntax error": &heuristics.Failure{Reason: "syntax error"},
	} {
		var mended atomic.Bool
		c, _ := host(t, Options{AckWait: briefWait}, Run{Cores: 2, Game: fakeGame{before: func(context.Context, uint64) error {
			if mended.Load() {
				return nil
			}
			return trouble
		}}})
		outcomes, err := evaluate(t.Context(), c, makeJobs(5, 5))
		if expectError(t, err, reason); len(outcomes) > 0 {
			t.Errorf("candidates were charged: %v", outcomes)
		}
		eventually(t, "no task left to recover on", func() bool {
			left, err := c.queue.list(t.Context())
			return err == nil && len(left.held) == 0
		})
		mended.Store(true)
		expectLocalOutcomes(t, c, makeJobs(5, 5))
	}
}

// A resumed hold-out may have nothing left to play but the seeds that fail.
func TestASeedThatFailsWithAnyWeightsIsNotTheWorkersFault(t *testing.T) {
	t.Parallel()
	const seed = 7
	c, _ := host(t, Options{}, Run{Cores: 1, Game: fakeGame{before: func(_ context.Context, played uint64) error {
		if played == seed {
			return &heuristics.Failure{Seed: seed}
		}
		return nil
	}}})
	outcomes, err := evaluate(t.Context(), c, []heuristics.Job{{Weights: []float64{0, 0}, Seeds: []uint64{seed}}})
	if failure := outcomes[[2]int{0, 0}].Failure; err != nil || failure == nil || failure.Seed != seed {
		t.Errorf("got %v and error %v; want the game's failure", outcomes, err)
	}
}

// failingFirst fails a number of games, whatever their weights and seeds, and then no more.
func failingFirst(games int32) fakeGame {
	var played atomic.Int32
	return fakeGame{before: func(_ context.Context, seed uint64) error {
		if played.Add(1) <= games {
			return &heuristics.Failure{Seed: seed, Rejected: true}
		}
		return nil
	}}
}

func TestAControlGameThatFailsByChanceDoesNotTurnAWorkerAway(t *testing.T) {
	t.Parallel()
	c, _ := host(t, Options{}, Run{Cores: 1, Game: failingFirst(2)}) // the game and its first control game
	jobs := makeJobs(1, 1)
	want := heuristics.Failure{Seed: jobs[0].Seeds[0], Rejected: true}
	if got := must(evaluate(t.Context(), c, jobs))(t)[[2]int{0, 0}].Failure; got == nil || *got != want {
		t.Errorf("got failure %#v, want %#v", got, want)
	}
}

func TestAControlGameThatSucceededOnlyOnceDoesNotStopARun(t *testing.T) {
	t.Parallel()
	var lucky atomic.Bool
	jobs := makeJobs(1, 1)
	c, _ := host(t, Options{AckWait: briefWait}, Run{Cores: 1, Game: fakeGame{before: func(_ context.Context, seed uint64) error {
		if seed == jobs[0].Seeds[0] && lucky.Swap(true) {
			return &heuristics.Failure{Seed: seed}
		}
		return nil
	}}})
	expectLocalOutcomes(t, c, jobs)
	if must(evaluate(t.Context(), c, jobs))(t)[[2]int{0, 0}].Failure == nil {
		t.Error("the game's failure was not reported")
	}
}

// Each answer of a slow program may come after more than the acknowledgement wait.
func TestARunStopsOnlyAfterSeveralFailingAnswers(t *testing.T) {
	r := round{Coordinator: &Coordinator{workers: newWorkerList(&logger{}, "")}, failingSince: time.Now().Add(-time.Hour), failingAnswers: 1}
	task := &openTask{encodedTask: encodedTask{Batch: batch.Batch{Jobs: makeJobs(1, 1)}}}
	for answers := 2; answers <= mostAttempts; answers++ {
		if err := r.checkRetry(task, answer{Unplayed: failing}); (err != nil) != (answers == mostAttempts) {
			t.Errorf("after %d answers: got %v", answers, err)
		}
	}
}

func TestALeavingWorkerHandsItsGamesBack(t *testing.T) {
	t.Parallel()
	// With this wait, the test's patience ends before JetStream would step in.
	c, log := host(t, Options{AckWait: longestAckWait}, Run{})
	g := newGate()
	_, stop := startWorker(t, Worker{URL: c.URL()}, fakeGame{before: func(ctx context.Context, seed uint64) error {
		return &heuristics.Failure{Reason: g.hold(ctx, seed).Error()} // as a program that the same signal ended
	}})
	wait := inBackground(t, func() { expectLocalOutcomes(t, c, makeJobs(2, 2)) })
	<-g.reached
	if err := stop(); !errors.Is(err, context.Canceled) {
		t.Errorf("the worker ended with %v", err)
	}
	log.await(t, " left")
	startWorker(t, Worker{URL: c.URL()}, fakeGame{})
	wait()
}

func TestTwoRunsShareAWorkersCores(t *testing.T) {
	t.Parallel()
	var playing atomic.Int32
	url, g := serve(t, nil).ClientURL(), newGate()
	startWorker(t, Worker{URL: url, Cores: 2}, fakeGame{before: func(ctx context.Context, seed uint64) error {
		defer playing.Add(-1)
		if n := playing.Add(1); n > 2 {
			t.Errorf("%d games at once on 2 cores", n)
		}
		return g.hold(ctx, seed)
	}})
	// With this wait, no request for a task expires and no task is handed back.
	first, _ := host(t, Options{URL: url, AckWait: longestAckWait}, Run{})
	second, _ := host(t, Options{URL: url, AckWait: longestAckWait}, Run{})
	awaitBoth := func(what string, count func(*jetstream.ConsumerInfo) int) {
		for _, c := range []*Coordinator{first, second} {
			eventually(t, what, func() bool {
				consumer, err := c.queue.js.Consumer(t.Context(), streamName, string(c.queue.run))
				return err == nil && count(consumer.CachedInfo()) == 2
			})
		}
	}
	awaitBoth("two requests for a task", func(info *jetstream.ConsumerInfo) int { return info.NumWaiting })
	waitForFirst := inBackground(t, func() { expectLocalOutcomes(t, first, makeJobs(7, 20)) })
	waitForSecond := inBackground(t, func() { expectLocalOutcomes(t, second, makeJobs(20, 7)) })
	awaitBoth("two tasks at the worker", func(info *jetstream.ConsumerInfo) int { return info.NumAckPending })
	eventually(t, "both cores to play", func() bool { return playing.Load() >= 2 })
	close(g.open)
	waitForFirst()
	waitForSecond()
}

func TestAWorkerRefusesAnotherProtocolAndForgetsASilentRun(t *testing.T) {
	t.Parallel()
	url := serve(t, nil).ClientURL()
	log, _ := startWorker(t, Worker{URL: url}, fakeGame{})
	conn := client(t, url)
	statuses := must(conn.SubscribeSync(statusPrefix + "future"))(t)
	eventually(t, "a status", func() bool {
		_ = conn.Publish(runsSubject, []byte(`{"protocol":2,"revision":"of a new type","run":"future","ack_wait":100000000}`))
		_, err := statuses.NextMsg(50 * time.Millisecond)
		return err == nil
	})
	log.await(t, "the run speaks protocol 2 and the worker 1")
	log.await(t, "fell silent")
}
