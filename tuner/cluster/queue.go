package cluster

import (
	"context"
	"errors"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

// streamName is the one stream that all runs on a server share. Each run has a
// consumer of its own, named as the run is.
const streamName = "HEURTUNE"

// leftoverAge is how long a killed coordinator's tasks and consumer stay on a
// server. A live one replaces what expires.
const leftoverAge = time.Hour

// mostOpenTasks bounds the tasks under way, and so a coordinator's memory.
const mostOpenTasks = 1 << 14

// queue is a run's share of the stream.
type queue struct {
	*link
	run     runID
	ackWait time.Duration
}

// census is the tasks that a queue held, waiting or being played, at some time.
type census struct {
	taken time.Time
	held  map[taskID]bool
}

// survey makes whatever of the queue is missing, and lists its tasks.
func (q queue) survey(ctx context.Context) (census, error) {
	ctx, cancel := context.WithTimeout(ctx, requestWait)
	defer cancel()
	c := census{taken: time.Now(), held: map[taskID]bool{}}
	stream, err := q.stream(ctx)
	if err != nil {
		return c, err
	}
	if err := q.ensureConsumer(ctx, stream); err != nil {
		return c, err
	}
	info, err := stream.Info(ctx, jetstream.WithSubjectFilter(q.run.subjects(tasksPrefix)))
	if err != nil {
		return c, err
	}
	for subject := range info.State.Subjects {
		c.held[taskOf(subject)] = true
	}
	return c, nil
}

// stream leaves an existing stream as it is: its owner may want replicas or files.
func (q queue) stream(ctx context.Context) (jetstream.Stream, error) {
	stream, err := q.js.Stream(ctx, streamName)
	if !errors.Is(err, jetstream.ErrStreamNotFound) {
		return stream, err
	}
	return q.js.CreateStream(ctx, jetstream.StreamConfig{
		Name: streamName, Subjects: []string{tasksPrefix + ">"},
		Retention: jetstream.WorkQueuePolicy, Storage: jetstream.MemoryStorage, MaxAge: leftoverAge,
	})
}

func (q queue) ensureConsumer(ctx context.Context, stream jetstream.Stream) error {
	_, err := stream.Consumer(ctx, string(q.run))
	if !errors.Is(err, jetstream.ErrConsumerNotFound) {
		return err
	}
	_, err = stream.CreateConsumer(ctx, jetstream.ConsumerConfig{
		Durable: string(q.run), FilterSubject: q.run.subjects(tasksPrefix), InactiveThreshold: leftoverAge,
		AckPolicy: jetstream.AckExplicitPolicy, AckWait: q.ackWait, MaxAckPending: -1, MaxWaiting: mostOpenTasks,
	})
	return err
}

// post does not wait for the server. A task that fails to arrive is missed by
// a later census.
func (q queue) post(id taskID, data []byte) {
	_, _ = q.js.PublishAsync(q.run.subject(tasksPrefix, id), data, jetstream.WithRetryAttempts(0))
}

// remove tidies up if it can; what it leaves expires.
func (q queue) remove() {
	if !q.IsConnected() {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), farewellWait)
	defer cancel()
	if stream, err := q.js.Stream(ctx, streamName); err == nil {
		_ = stream.DeleteConsumer(ctx, string(q.run))
		_ = stream.Purge(ctx, jetstream.WithPurgeSubject(q.run.subjects(tasksPrefix)))
	}
}
