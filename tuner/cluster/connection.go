package cluster

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"regexp"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

const (
	// dialWait is short because nothing interrupts a dial, not even Close.
	dialWait   = 5 * time.Second
	redialWait = 250 * time.Millisecond
	// requestWait bounds connecting, and the server's receipt of a task.
	requestWait = 20 * time.Second
	// shortWait bounds a request that will be repeated, or that only tidies up.
	shortWait = 5 * time.Second
)

// connection is a NATS connection that outlives the server's restarts.
type connection struct {
	*nats.Conn
	js    jetstream.JetStream
	shown string // the server's address without secrets
	log   *logger
	// restored signals each reconnection.
	restored chan struct{}
	// broken ends, with the reason as its cause, when the connection is closed
	// or lacks a permission that it needs.
	broken context.Context
	fail   context.CancelCauseFunc
	closed chan struct{} // closes after the last callback
}

// dial tries once to reach a server.
func dial(ctx context.Context, urls string, access Access, log *logger, extra ...nats.Option) (*connection, error) {
	shown, err := showURLs(urls)
	if err != nil {
		return nil, err
	}
	options, err := access.clientOptions()
	if err != nil {
		return nil, err
	}
	c := &connection{shown: shown, log: log, restored: make(chan struct{}, 1), closed: make(chan struct{})}
	c.broken, c.fail = context.WithCancelCause(context.Background())
	if c.Conn, err = connect(ctx, urls, append(append(options, c.configure), extra...)); err != nil {
		return nil, c.explain(err)
	}
	c.js, err = jetstream.New(c.Conn, jetstream.WithDefaultTimeout(shortWait), jetstream.WithPublishAsyncTimeout(requestWait),
		jetstream.WithPublishAsyncMaxPending(mostOpenTasks), jetstream.WithPublishAsyncErrHandler(c.reportRefusedTask))
	if err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

// connect tries the TLS handshake first if the server sends no greeting, since
// a server with handshake_first says nothing until then.
func connect(ctx context.Context, urls string, options []nats.Option) (*nats.Conn, error) {
	conn, err := nats.Connect(urls, options...)
	if !unreachable(err) || ctx.Err() != nil {
		return conn, err
	}
	conn, tlsErr := nats.Connect(urls, append(options, nats.TLSHandshakeFirst())...)
	if unreachable(tlsErr) || errors.Is(tlsErr, io.EOF) || errors.As(tlsErr, new(tls.RecordHeaderError)) {
		return nil, err // No such server is there, so the first error says more.
	}
	return conn, tlsErr
}

// dialUntilUp dials until the server is up, or waiting cannot help.
func dialUntilUp(ctx context.Context, urls string, access Access, log *logger) (*connection, error) {
	for first := true; ; first = false {
		c, err := dial(ctx, urls, access, log)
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
		return failure.Op != "remote error" // A remote error is how TLS refuses a certificate.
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
	o.ReconnectedCB = func(conn *nats.Conn) {
		c.log.printf("connected again, to the server at %s", conn.ConnectedAddr())
		signal(c.restored)
	}
	o.AsyncErrorCB = func(_ *nats.Conn, _ *nats.Subscription, err error) {
		if errors.Is(err, nats.ErrPermissionViolation) && !optionalSubject.MatchString(err.Error()) {
			c.fail(c.explain(err))
		} else {
			c.log.printf("%v", c.explain(err))
		}
	}
	o.ClosedCB = func(conn *nats.Conn) {
		c.fail(c.explain(cmp.Or(conn.LastError(), nats.ErrConnectionClosed)))
		close(c.closed)
	}
	return nil
}

// optionalSubject matches the denial of a hello or of its reply. Without them,
// a new worker only waits for the next announcement.
var optionalSubject = regexp.MustCompile(`"` + regexp.QuoteMeta(helloSubject) + `"|Publish to "_INBOX\.`)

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
	case errors.Is(err, nats.ErrPermissionViolation):
		return fmt.Errorf("%s: this user lacks a permission; it needs heurtune.>, $JS.API.>, $JS.ACK.> and _INBOX.> (%w)", c.shown, err)
	case errors.Is(err, context.DeadlineExceeded):
		return fmt.Errorf("%s: JetStream does not answer (%w). Its servers may be electing a leader; "+
			"if those that hold the stream %s are down, %s", c.shown, err, streamName, streamCure)
	case errors.Is(err, nats.ErrNoServers):
		return fmt.Errorf("nothing answers at %s (%w)", c.shown, err)
	case errors.Is(err, nats.ErrNoResponders), errors.Is(err, jetstream.ErrJetStreamNotEnabled):
		return fmt.Errorf("%s has no JetStream: start nats-server with --jetstream", c.shown)
	}
	return fmt.Errorf("%s: %w", c.shown, err)
}

// close sends what is still buffered, if it can, and closes the connection.
func (c *connection) close() {
	if c.IsConnected() {
		_ = c.FlushTimeout(shortWait)
	}
	c.Close()
	<-c.closed // Nothing is logged after this.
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
