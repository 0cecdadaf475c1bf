package cluster

import (
	"context"
	"errors"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/heurtune/heurtune/heuristics"
)

func TestOutcomesAreTheLocalPoolsWhoeverPlays(t *testing.T) {
	t.Parallel()
	for _, cores := range []struct{ own, remote int }{{2, 0}, {0, 3}, {1, 2}} {
		game := fakeGame{batch: 8, opponent: heuristics.OpponentPool}
		c, _ := host(t, Options{}, Run{Game: game, Cores: cores.own})
		if cores.remote > 0 {
			startWorker(t, Worker{URL: c.URL(), Cores: cores.remote}, game)
		}
		eventually(t, "all cores", func() bool { return c.Workers() == cores.own+cores.remote })
		for _, jobs := range [][]heuristics.Job{nil, makeJobs(1, 1), makeJobs(50, 3), makeJobs(3, 2000)} {
			for i := range jobs {
				jobs[i].Opponents = [][]float64{{1, 2}, {3, 4}}
			}
			expectLocalOutcomes(t, c, jobs)
		}
	}
}

func TestWorkersCanBeCountedWhileTheLogIsBlocked(t *testing.T) {
	t.Parallel()
	logging, resume := make(chan struct{}), make(chan struct{})
	r := newWorkerList(&logger{write: func(string) { close(logging); <-resume }}, "")
	defer close(resume)
	go r.record(status{Worker: "a", Cores: 3})
	<-logging
	var cores atomic.Int64
	go func() { cores.Store(int64(r.cores())) }()
	eventually(t, "the count", func() bool { return cores.Load() == 3 })
}

func TestMessagesFitTheServersLimit(t *testing.T) {
	t.Parallel()
	s := serve(t, func(o *server.Options) { o.MaxPayload = 4096 })
	c, _ := host(t, Options{URL: s.ClientURL()}, Run{Cores: 2})
	expectLocalOutcomes(t, c, makeJobs(20, 200))

	jobs := makeJobs(30, 1)
	for _, job := range jobs {
		job.Weights[0] = doomed
	}
	outcomes := must(evaluate(t.Context(), c, jobs))(t)
	for i := range jobs {
		if failure := outcomes[[2]int{i, 0}].Failure; failure == nil || failure.Reason != "doomed" || !strings.HasSuffix(failure.Output, "words") {
			t.Errorf("job %d: got failure %.80v, want its reason and the end of its output", i, failure)
		}
	}

	jobs[0].Opponents = [][]float64{make([]float64, 4096)}
	_, err := evaluate(t.Context(), c, jobs)
	expectError(t, err, "max_payload")
}

func TestTheAnnouncementFitsTheServersLimit(t *testing.T) {
	t.Parallel()
	const limit = 2048
	url := serve(t, func(o *server.Options) { o.MaxPayload = limit }).ClientURL()
	c := must(Connect(t.Context(), Options{URL: url}))(t)
	defer func() { _ = c.Close() }()
	run := Run{Game: fakeGame{}, Description: make([]byte, limit)}
	expectError(t, c.Host(run), "max_payload")
	for c.Host(run) != nil { // the longest that fits leaves no room for a control game
		run.Description = run.Description[1:]
	}

	_, stop := startWorker(t, Worker{URL: url}, fakeGame{})
	jobs := makeJobs(1, 1)
	jobs[0].Weights[0] = 1.0 / 3
	expectLocalOutcomes(t, c, jobs)
	_ = stop()
	startWorker(t, Worker{URL: url}, fakeGame{})
	expectLocalOutcomes(t, c, jobs)
}

func TestAnUnplayableJobIsGivenUp(t *testing.T) {
	t.Parallel()
	c, _ := host(t, Options{}, Run{Cores: 1})
	_, err := evaluate(t.Context(), c, []heuristics.Job{{Weights: []float64{forbidden, 0}, Seeds: []uint64{7}}})
	expectError(t, err, "seed 7 was given up after 5 attempts: malformed job: the first weight is forbidden")
	expectLocalOutcomes(t, c, makeJobs(2, 2))
}

func TestAJobThatSilencesEveryWorkerIsGivenUp(t *testing.T) {
	t.Parallel()
	c, _ := host(t, Options{AckWait: shortestAckWait}, Run{})
	wait := inBackground(t, func() {
		_, err := evaluate(t.Context(), c, makeJobs(1, 1))
		expectError(t, err, "5 times its worker died or stalled")
	})
	consumer := must(c.queue.js.Consumer(t.Context(), streamName, string(c.queue.run)))(t)
	eventually(t, "five silent workers", func() bool {
		msg, err := consumer.Next()
		return err == nil && must(msg.Metadata())(t).NumDelivered >= mostAttempts
	})
	// On a slow machine the task may have been posted twice. No copy may succeed.
	startWorker(t, Worker{URL: c.URL(), Cores: 16}, fakeGame{before: newGate().hold})
	wait()
}

func TestALostOrWrongAnswerIsAskedForAgain(t *testing.T) {
	t.Parallel()
	for _, reply := range []string{"", "{", `{"results":[{"scores":[1,2],"moves":[0,0],"details":[0,0]}]}`} {
		c, _ := host(t, Options{AckWait: briefWait}, Run{})
		wait := inBackground(t, func() { expectLocalOutcomes(t, c, makeJobs(1, 1)) })
		consumer := must(c.queue.js.Consumer(t.Context(), streamName, string(c.queue.run)))(t)
		msg := must(consumer.Next(jetstream.FetchMaxWait(patience)))(t)
		if reply != "" {
			_ = c.queue.Publish(c.queue.run.subject(answersPrefix, taskOf(msg.Subject())), []byte(reply))
		}
		if err := msg.DoubleAck(t.Context()); err != nil {
			t.Fatal(err)
		}
		startWorker(t, Worker{URL: c.URL()}, fakeGame{})
		wait()
	}
}

func TestACancelledRoundFreesItsWorkers(t *testing.T) {
	t.Parallel()
	g, held := newGate(), atomic.Bool{}
	c, _ := host(t, Options{}, Run{Cores: 1, Game: fakeGame{before: func(ctx context.Context, seed uint64) error {
		if held.Swap(true) {
			return nil
		}
		return g.hold(ctx, seed) // never opened
	}}})
	ctx, cancel := context.WithCancel(t.Context())
	go func() { <-g.reached; cancel() }()
	if _, err := evaluate(ctx, c, makeJobs(4, 4)); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v, want cancellation", err)
	}
	expectLocalOutcomes(t, c, makeJobs(3, 5))
}

func TestRunsLeaveNothingOnASharedServer(t *testing.T) {
	t.Parallel()
	url := serve(t, nil).ClientURL()
	first, _ := host(t, Options{URL: url}, Run{})
	last, _ := host(t, Options{URL: url}, Run{})
	js := jetStream(t, url)
	must(js.Publish(t.Context(), first.queue.run.subject(tasksPrefix, 1), nil))(t)

	stream := must(js.Stream(t.Context(), streamName))(t)
	consumer := must(stream.Consumer(t.Context(), string(first.queue.run)))(t).CachedInfo()
	if info := stream.CachedInfo(); info.State.Msgs != 1 || info.Config.MaxAge != 24*time.Hour || consumer.Config.InactiveThreshold != time.Hour {
		t.Errorf("want one task, and all to expire after a kill; got %+v and %+v", info, consumer.Config)
	}
	_ = first.Close()
	if state := must(stream.Info(t.Context()))(t).State; state.Msgs != 0 || state.Consumers != 1 {
		t.Errorf("want only the other run's consumer; got %+v", state)
	}
	_ = last.Close()
	if _, err := stream.Info(t.Context()); !errors.Is(err, jetstream.ErrStreamNotFound) {
		t.Errorf("want the stream gone; got %v", err)
	}
}

func TestTheOwnersStreamIsCheckedAndKept(t *testing.T) {
	t.Parallel()
	url := serve(t, nil).ClientURL()
	js := jetStream(t, url)
	create := func(retention jetstream.RetentionPolicy, subjects string) jetstream.Stream {
		_ = js.DeleteStream(t.Context(), streamName)
		return must(js.CreateStream(t.Context(), jetstream.StreamConfig{
			Name: streamName, Retention: retention, Subjects: []string{subjects}, Storage: jetstream.MemoryStorage,
		}))(t)
	}
	for retention, subjects := range map[jetstream.RetentionPolicy]string{jetstream.LimitsPolicy: "heurtune.jobs.>", jetstream.WorkQueuePolicy: "other"} {
		create(retention, subjects)
		_, err := Connect(t.Context(), Options{URL: url})
		expectError(t, err, "must be a work queue on heurtune.jobs.>")
	}
	stream := create(jetstream.WorkQueuePolicy, "heurtune.jobs.>")
	c, _ := host(t, Options{URL: url}, Run{Cores: 1})
	expectLocalOutcomes(t, c, makeJobs(2, 2))
	_ = c.Close()
	if state := must(stream.Info(t.Context()))(t).State; state.Msgs != 0 || state.Consumers != 0 {
		t.Errorf("want an empty stream; got %+v", state)
	}
}

func TestAnExpiredQueueIsRebuilt(t *testing.T) {
	t.Parallel()
	c, _ := host(t, Options{AckWait: briefWait}, Run{Cores: 1})
	expectLocalOutcomes(t, c, makeJobs(2, 2))
	c.queue.remove()
	expectLocalOutcomes(t, c, makeJobs(2, 2))
}
