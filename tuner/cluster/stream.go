package cluster

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go/jetstream"
)

// streamName is the one stream that all runs on a server share. Each run has a
// consumer of its own, named as the run is.
const streamName, streamSubjects = "HEURTUNE", tasksPrefix + ">"

// streamMark tells a stream that a run made from one that the server's owner did.
const streamMark = "Games of heurtune runs. The last run to end removes this stream."

// streamCure is what a user can do about a stream whose servers are down.
const streamCure = "start them, or run `nats stream rm " + streamName + "` so that a new stream can be made"

// openStream returns the stream, and makes it if it is missing. It leaves an
// existing one as it is, since the server's owner may have chosen its settings.
func (c *connection) openStream(ctx context.Context) (jetstream.Stream, error) {
	stream, err := c.js.Stream(ctx, streamName)
	switch {
	case errors.Is(err, jetstream.ErrStreamNotFound):
		return c.createStream(ctx)
	case hasCode(err, server.JSStreamOfflineErr):
		return c.replaceStream(ctx)
	case err != nil:
		return nil, err
	}
	// With other subjects no task would arrive, and with another retention a
	// lost answer would go unnoticed.
	if config := stream.CachedInfo().Config; config.Retention != jetstream.WorkQueuePolicy || !slices.Contains(config.Subjects, streamSubjects) {
		return nil, fmt.Errorf("its stream %s must be a work queue on %s", streamName, streamSubjects)
	}
	return stream, nil
}

// createStream makes the best stream that the server allows. Asking for each in
// turn covers every limit of a server, an account or a tier, not all of which
// a client can read.
func (c *connection) createStream(ctx context.Context) (_ jetstream.Stream, err error) {
	for _, config := range streamChoices() {
		var stream jetstream.Stream
		if stream, err = c.js.CreateStream(ctx, config); !errors.As(err, new(*jetstream.APIError)) || temporary(err) {
			return stream, err
		}
	}
	refusal, _ := errors.AsType[*jetstream.APIError](err)
	return nil, fmt.Errorf("it refuses even a stream of 1 MiB, in memory or in files: %s", refusal.Description)
}

// streamChoices lists the streams that would do, best first. Three replicas
// outlive a server. Every choice has a size, which some accounts require, and
// without which clustered servers accept a stream that they have no room for.
// A full stream drops its oldest tasks, which a live run posts again.
func streamChoices() (configs []jetstream.StreamConfig) {
	for _, replicas := range []int{3, 1} {
		for _, maxBytes := range []int64{256 << 20, 16 << 20, 1 << 20} {
			for _, storage := range []jetstream.StorageType{jetstream.MemoryStorage, jetstream.FileStorage} {
				configs = append(configs, jetstream.StreamConfig{
					Name: streamName, Description: streamMark, Subjects: []string{streamSubjects}, Retention: jetstream.WorkQueuePolicy,
					MaxAge: taskAge, Replicas: replicas, MaxBytes: maxBytes, Storage: storage,
				})
			}
		}
	}
	return configs
}

// replaceStream makes a stream anew whose servers are all down, if a run made
// it. No work is lost, since every run posts its open tasks again.
func (c *connection) replaceStream(ctx context.Context) (jetstream.Stream, error) {
	// Only the list of streams still has the settings of such a stream.
	streams, marked := c.js.ListStreams(ctx), false
	for info := range streams.Info() {
		marked = marked || info.Config.Name == streamName && info.Config.Description == streamMark
	}
	if err := streams.Err(); err != nil {
		return nil, err
	}
	if !marked {
		return nil, fmt.Errorf("the servers that hold its stream %s are down: %s", streamName, streamCure)
	}
	c.log.printf("the servers that held the stream %s are down; making it anew", streamName)
	if err := c.js.DeleteStream(ctx, streamName); err != nil {
		return nil, err
	}
	return c.createStream(ctx)
}

// temporary reports whether a request to JetStream may succeed if it is
// repeated: servers are electing a leader, or another run is making or removing
// the stream.
func temporary(err error) bool {
	return errors.Is(err, context.DeadlineExceeded) ||
		hasCode(err, server.JSClusterNotAvailErr, server.JSStreamNotFoundErr, server.JSStreamNameExistErr, server.JSConsumerOfflineErr)
}

func hasCode(err error, codes ...server.ErrorIdentifier) bool {
	failure, ok := errors.AsType[*jetstream.APIError](err)
	return ok && slices.Contains(codes, server.ErrorIdentifier(failure.ErrorCode))
}
