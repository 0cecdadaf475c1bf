package cluster

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

// What a killed coordinator leaves on a server expires. A live one replaces
// what does, so a game that outlasts taskAge is played twice.
const consumerAge, taskAge = time.Hour, 24 * time.Hour

// mostOpenTasks bounds the tasks under way, and so a coordinator's memory.
const mostOpenTasks = 1 << 14

// queue is a run's share of the stream.
type queue struct {
	*connection
	run     runID
	ackWait time.Duration
}

// listing names the tasks that were waiting or being played when it was taken.
type listing struct {
	taken time.Time
	held  map[taskID]bool
}

// create makes the queue, and sits out temporary errors for a while.
func (q queue) create(ctx context.Context) error {
	// Clustered servers take up to four minutes to declare a crashed one down,
	// and only then can its stream be replaced.
	deadline := time.Now().Add(5 * time.Minute)
	for {
		_, err := q.list(ctx)
		if !temporary(err) || time.Now().After(deadline) {
			return err
		}
		if !sleep(ctx, redialWait) {
			return context.Cause(ctx)
		}
		q.log.printf("waiting for the queue: %v", err)
	}
}

// list makes whatever of the queue is missing, and lists its tasks.
func (q queue) list(ctx context.Context) (listing, error) {
	// A server ignores a request that it forbids, so requests end when the
	// connection breaks. Having no deadline, each of them gets shortWait.
	requests, cancel := context.WithCancel(q.broken)
	defer cancel()
	defer context.AfterFunc(ctx, cancel)()
	l, err := q.ensureAndList(requests)
	switch {
	case err == nil:
		return l, nil
	case requests.Err() != nil:
		return l, cmp.Or(context.Cause(ctx), context.Cause(q.broken))
	}
	return l, q.explain(err)
}

func (q queue) ensureAndList(ctx context.Context) (listing, error) {
	l := listing{taken: time.Now(), held: map[taskID]bool{}}
	stream, err := q.openStream(ctx)
	if err != nil {
		return l, err
	}
	if err := q.ensureConsumer(ctx, stream); err != nil {
		return l, err
	}
	info, err := stream.Info(ctx, jetstream.WithSubjectFilter(q.run.subjects(tasksPrefix)))
	if err != nil {
		return l, err
	}
	for subject := range info.State.Subjects {
		l.held[taskOf(subject)] = true
	}
	return l, nil
}

func (q queue) ensureConsumer(ctx context.Context, stream jetstream.Stream) error {
	_, err := stream.Consumer(ctx, string(q.run))
	if !errors.Is(err, jetstream.ErrConsumerNotFound) {
		return err
	}
	limit := cmp.Or(stream.CachedInfo().Config.ConsumerLimits.InactiveThreshold, consumerAge)
	_, err = stream.CreateConsumer(ctx, jetstream.ConsumerConfig{
		Durable: string(q.run), FilterSubject: q.run.subjects(tasksPrefix), InactiveThreshold: min(consumerAge, limit),
		AckPolicy: jetstream.AckExplicitPolicy, AckWait: q.ackWait, MaxAckPending: -1, MaxWaiting: mostOpenTasks,
	})
	return err
}

// post does not wait for the server. If a task fails to arrive, a later listing
// lacks it, and it is posted again.
func (q queue) post(id taskID, data []byte) {
	_, _ = q.js.PublishAsync(q.run.subject(tasksPrefix, id), data, jetstream.WithRetryAttempts(0))
}

// remove tidies up if it can; what it leaves expires.
func (q queue) remove() {
	if !q.IsConnected() {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), shortWait)
	defer cancel()
	stream, err := q.js.Stream(ctx, streamName)
	if err != nil {
		return
	}
	_ = stream.DeleteConsumer(ctx, string(q.run))
	_ = stream.Purge(ctx, jetstream.WithPurgeSubject(q.run.subjects(tasksPrefix)))
	if info, err := stream.Info(ctx); err == nil && info.State.Consumers == 0 && info.Config.Description == streamMark {
		_ = q.js.DeleteStream(ctx, streamName)
	}
}
