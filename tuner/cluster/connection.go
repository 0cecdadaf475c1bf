package cluster

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

const (
	// dialWait is short because nothing interrupts a dial, not even Close.
	dialWait   = 5 * time.Second
	redialWait = 250 * time.Millisecond
	// requestWait bounds a request to the server, and farewellWait one that
	// only tidies up.
	requestWait = 20 * time.Second
	shortWait   = 5 * time.Second
)

// connection is a NATS connection that outlives the server's restarts.
type connection struct {
	*nats.Conn
	js    jetstream.JetStream
	shown string // the server's address without secrets
	log   *logger
	// restored signals each reconnection, and broken closes when there will be none.
	restored, broken chan struct{}
}

// dial tries once to reach a server.
func dial(urls string, access Access, log *logger, extra ...nats.Option) (*connection, error) {
	shown, err := showURLs(urls)
	if err != nil {
		return nil, err
	}
	options, err := access.clientOptions()
	if err != nil {
		return nil, err
	}
	c := &connection{shown: shown, log: log, restored: make(chan struct{}, 1), broken: make(chan struct{})}
	if c.Conn, err = nats.Connect(urls, append(append(options, c.configure), extra...)...); err != nil {
		return nil, c.explain(err)
	}
	c.js, err = jetstream.New(c.Conn, jetstream.WithPublishAsyncTimeout(requestWait),
		jetstream.WithPublishAsyncMaxPending(mostOpenTasks), jetstream.WithPublishAsyncErrHandler(c.reportRefusedTask))
	if err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

// dialUntilUp dials until the server is up, or waiting cannot help.
func dialUntilUp(ctx context.Context, urls string, access Access, log *logger) (*connection, error) {
	for first := true; ; first = false {
		c, err := dial(urls, access, log)
		if !unreachable(err) {
			return c, err
		}
		if first {
			log.printf("waiting for the server: %v", err)
		}
		if !sleep(ctx, redialWait) {
			return nil, context.Cause(ctx)
		}
	}
}

func unreachable(err error) bool {
	if failure, ok := errors.AsType[*net.OpError](err); ok {
		return failure.Op != "remote error" // which is how TLS refuses a certificate
	}
	_, unknownHost := errors.AsType[*net.DNSError](err)
	return unknownHost || errors.Is(err, nats.ErrNoServers) || errors.Is(err, io.EOF) && !errors.Is(err, nats.ErrTLS)
}

func (c *connection) configure(o *nats.Options) error {
	o.Name, o.Dialer = "heurtune", &net.Dialer{Timeout: dialWait}
	o.Timeout, o.PingInterval = requestWait, 10*time.Second
	o.MaxReconnect, o.ReconnectWait = -1, redialWait
	o.DisconnectedErrCB = func(conn *nats.Conn, _ error) {
		if !conn.IsClosed() {
			c.log.printf("lost the server at %s; waiting for it", c.shown)
		}
	}
	o.ReconnectedCB = func(*nats.Conn) {
		c.log.printf("the server at %s is back", c.shown)
		signal(c.restored)
	}
	o.AsyncErrorCB = func(_ *nats.Conn, _ *nats.Subscription, err error) { c.log.printf("%v", c.explain(err)) }
	o.ClosedCB = func(*nats.Conn) { close(c.broken) }
	return nil
}

// reportRefusedTask leaves out the errors of a server that is away.
func (c *connection) reportRefusedTask(_ jetstream.JetStream, _ *nats.Msg, err error) {
	if refusal, ok := errors.AsType[*jetstream.APIError](err); ok {
		c.log.printf("%s refuses a job: %s", c.shown, refusal.Description)
	}
}

func (c *connection) explain(err error) error {
	switch {
	case errors.Is(err, nats.ErrAuthorization):
		return fmt.Errorf("%s refused the connection: the token or credentials are wrong or missing (%w)", c.shown, err)
	case errors.Is(err, nats.ErrNoServers):
		return fmt.Errorf("nothing answers at %s (%w)", c.shown, err)
	case errors.Is(err, nats.ErrNoResponders), errors.Is(err, jetstream.ErrJetStreamNotEnabled):
		return fmt.Errorf("%s has no JetStream: start nats-server with --jetstream", c.shown)
	}
	return fmt.Errorf("%s: %w", c.shown, err)
}

// cause says why the connection is broken.
func (c *connection) cause() error {
	if err := c.LastError(); err != nil {
		return c.explain(err)
	}
	return c.explain(nats.ErrConnectionClosed)
}

// close sends what is still buffered, if it can, and closes the connection.
func (c *connection) close() {
	if c.IsConnected() {
		_ = c.FlushTimeout(shortWait)
	}
	c.Close()
	<-c.broken // the last callback, so nothing is logged from here on
}

// signal wakes whoever waits on a channel with room for one.
func signal(wake chan<- struct{}) {
	select {
	case wake <- struct{}{}:
	default:
	}
}

// sleep returns false if ctx ends first.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
