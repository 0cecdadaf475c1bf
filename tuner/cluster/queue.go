package cluster

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

// streamName is the one stream that all runs on a server share. Each run has a
// consumer of its own, named as the run is.
const streamName = "HEURTUNE"

// streamMark tells a stream that a run made from one that the server's owner did.
const streamMark = "Games of heurtune runs. The last run to end removes this stream."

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

// listing is the tasks that a queue held, waiting or being played, at some time.
type listing struct {
	taken time.Time
	held  map[taskID]bool
}

// create makes the queue. It tries twice, since a run that ends just now may
// take the stream with it.
func (q queue) create(ctx context.Context) error {
	_, err := q.list(ctx)
	if errors.As(err, new(*jetstream.APIError)) {
		_, err = q.list(ctx)
	}
	if err != nil {
		return q.explain(err)
	}
	return nil
}

// list makes whatever of the queue is missing, and lists its tasks.
func (q queue) list(ctx context.Context) (listing, error) {
	ctx, cancel := context.WithTimeout(ctx, requestWait)
	defer cancel()
	c := listing{taken: time.Now(), held: map[taskID]bool{}}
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
	const subjects = tasksPrefix + ">"
	stream, err := q.js.Stream(ctx, streamName)
	if errors.Is(err, jetstream.ErrStreamNotFound) {
		return q.js.CreateStream(ctx, jetstream.StreamConfig{
			Name: streamName, Description: streamMark, Subjects: []string{subjects},
			Retention: jetstream.WorkQueuePolicy, Storage: jetstream.MemoryStorage, MaxAge: taskAge,
		})
	}
	if err != nil {
		return nil, err
	}
	// With other subjects no task would arrive; with another retention, none would be missed.
	if config := stream.CachedInfo().Config; config.Retention != jetstream.WorkQueuePolicy || !slices.Contains(config.Subjects, subjects) {
		return nil, fmt.Errorf("its stream %s must be a work queue on %s", streamName, subjects)
	}
	return stream, nil
}

func (q queue) ensureConsumer(ctx context.Context, stream jetstream.Stream) error {
	_, err := stream.Consumer(ctx, string(q.run))
	if !errors.Is(err, jetstream.ErrConsumerNotFound) {
		return err
	}
	_, err = stream.CreateConsumer(ctx, jetstream.ConsumerConfig{
		Durable: string(q.run), FilterSubject: q.run.subjects(tasksPrefix), InactiveThreshold: consumerAge,
		AckPolicy: jetstream.AckExplicitPolicy, AckWait: q.ackWait, MaxAckPending: -1, MaxWaiting: mostOpenTasks,
	})
	return err
}

// post does not wait for the server. A task that fails to arrive is missed by
// a later listing.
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
