package cluster

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"sync"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/tuner/internal/batch"
)

// DefaultAckWait is the default of [Options.AckWait].
const DefaultAckWait = 15 * time.Second

const shortestAckWait, longestAckWait = 100 * time.Millisecond, 10 * time.Minute

// Options say where and how a [Coordinator] runs. Exactly one of Listen and URL is set.
type Options struct {
	// Listen is the HOST:PORT of a server to embed. Port 0 picks a free one.
	// Beyond loopback it needs Access.Token.
	Listen string
	// URL names an existing server, or several parted by commas.
	URL    string
	Access Access

	// AckWait is how long a worker may be silent before its games go to others.
	// Games may take any time.
	AckWait time.Duration
	// Log gets a line for each event, one call at a time. It may be nil.
	Log func(line string)
}

// Run is what a [Coordinator] calls workers to.
type Run struct {
	Name string // for the workers' logs
	Game heuristics.Game
	// Description is what a worker's [Worker.Open] makes the same game from.
	Description []byte
	// Cores is how many games this process plays at once itself. It may be 0.
	Cores int
}

// Coordinator is a [tuner.Evaluator] whose games workers play. It serves one
// Evaluate at a time.
type Coordinator struct {
	queue    queue
	url      string
	server   *server.Server // nil unless embedded
	workers  *workerList
	answers  chan *nats.Msg
	listings chan listing
	stop     context.CancelFunc // nil until Host
	routines sync.WaitGroup

	// These belong to Evaluate.
	sizer  batch.Sizer
	nextID taskID

	mu           sync.Mutex
	announcement announcement
}

// Connect reaches or starts the server, and makes an empty queue on it. A
// mistake in options is a [*SettingError].
func Connect(ctx context.Context, options Options) (*Coordinator, error) {
	ackWait := cmp.Or(options.AckWait, DefaultAckWait)
	if ackWait < shortestAckWait || ackWait > longestAckWait {
		return nil, settingErrorf("the acknowledgement wait must be from %v to %v", shortestAckWait, longestAckWait)
	}
	c := &Coordinator{
		queue:   queue{run: runID(rand.Text()), ackWait: ackWait},
		answers: make(chan *nats.Msg, 2*mostOpenTasks), listings: make(chan listing), nextID: 1,
	}
	err := c.connect(ctx, options)
	if err == nil {
		err = c.queue.create(ctx)
	}
	if err != nil {
		c.disconnect()
		return nil, err
	}
	return c, nil
}

func (c *Coordinator) connect(ctx context.Context, options Options) (err error) {
	log := &logger{write: options.Log}
	if (options.Listen == "") == (options.URL == "") {
		return settingErrorf("give either an address to listen on or a server's URL, not both")
	}
	if options.URL != "" {
		if c.queue.connection, err = dial(ctx, options.URL, options.Access, log); err == nil {
			c.url = c.queue.shown
		}
		return err
	}
	settings, err := serverOptions(options.Listen, options.Access)
	if err != nil {
		return err
	}
	if c.server, err = startServer(settings); err != nil {
		return err
	}
	// A connection within the process needs no TLS, and so no trust in its own certificate.
	c.queue.connection, err = dial(ctx, c.server.Addr().String(), Access{Token: options.Access.Token}, log, nats.InProcessServer(c.server))
	c.url = publicURL(settings)
	return err
}

// Host calls for workers to play run. Call it once, before Evaluate or Workers.
func (c *Coordinator) Host(run Run) error {
	q, info := c.queue, run.Game.Info()
	c.sizer = batch.Sizer{Limits: batch.Remote, Efficient: info.Batch, WholeJobs: info.Builds}
	c.announcement = announcement{
		Protocol: protocol, Run: q.run, AckWait: q.ackWait,
		Name: head(cmp.Or(run.Name, info.Name), longestName), Revision: info.Revision, Description: run.Description,
	}
	if !c.announcement.fits(q.MaxPayload()) {
		return fmt.Errorf("the run's description does not fit into the server's %d bytes: raise its max_payload", q.MaxPayload())
	}
	own := newScheduler(q.connection, &logger{}, "on this machine", run.Cores, func([]byte) (heuristics.Game, error) { return run.Game, nil })
	own.only = q.run
	c.workers = newWorkerList(q.log, own.status.Worker)
	if err := c.subscribe(); err != nil {
		return q.explain(err)
	}

	ctx, stop := context.WithCancel(context.Background())
	c.stop = stop
	c.routines.Go(func() { c.keepAnnouncing(ctx) })
	c.routines.Go(func() { c.keepQueue(ctx) })
	if run.Cores > 0 {
		c.workers.record(own.status)
		c.routines.Go(func() { _ = own.serve(ctx) }) // It fails only with the connection, which Evaluate reports.
	}
	return nil
}

func (c *Coordinator) subscribe() error {
	q := c.queue
	if _, err := q.ChanSubscribe(q.run.subjects(answersPrefix), c.answers); err != nil {
		return err
	}
	if _, err := q.Subscribe(statusPrefix+string(q.run), c.workers.receive); err != nil {
		return err
	}
	_, err := q.Subscribe(helloSubject, func(hello *nats.Msg) { c.announce(hello.Reply, nil) })
	return err
}

// URL returns where workers find the server, without secrets.
func (c *Coordinator) URL() string { return c.url }

// Workers implements [tuner.Evaluator]: it counts the cores that play this run.
func (c *Coordinator) Workers() int { return c.workers.cores() }

// Close releases the workers and removes the run's queue.
func (c *Coordinator) Close() error {
	if c.stop != nil {
		c.stop()
		c.announce(runsSubject, func(a *announcement) { a.Ended = true })
		c.routines.Wait()
	}
	c.queue.remove()
	c.disconnect()
	return nil
}

func (c *Coordinator) disconnect() {
	if c.queue.connection != nil {
		c.queue.close()
	}
	if c.server != nil {
		stopServer(c.server)
	}
}
