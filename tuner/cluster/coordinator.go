package cluster

import (
	"cmp"
	"context"
	"crypto/rand"
	"sync"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"

	"github.com/heurtune/heurtune/heuristics"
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

	// Name is what workers call the run.
	Name string
	// Description is what a worker's [Worker.Open] makes the same game from.
	Description []byte
	// Cores is how many games this process plays at once itself. It may be 0.
	Cores int
	// AckWait is how long a worker may be silent before its games go to others.
	// Games may take any time.
	AckWait time.Duration
	// Log gets a line for each event, one call at a time. It may be nil.
	Log func(line string)
}

// Coordinator is a [tuner.Evaluator] whose games workers play. It serves one
// Evaluate at a time.
type Coordinator struct {
	queue    queue
	server   *server.Server // nil unless embedded
	roster   *roster
	answers  chan *nats.Msg
	censuses chan census
	stop     context.CancelFunc
	routines sync.WaitGroup

	// These belong to Evaluate.
	sizer  sizer
	nextID taskID

	mu     sync.Mutex
	notice announcement
}

// Start opens a run's queue and calls for workers. A mistake in options is a
// [*SettingError].
func Start(ctx context.Context, game heuristics.Game, options Options) (*Coordinator, error) {
	ackWait, info := cmp.Or(options.AckWait, DefaultAckWait), game.Info()
	if ackWait < shortestAckWait || ackWait > longestAckWait {
		return nil, mistake("the acknowledgement wait must be from %v to %v", shortestAckWait, longestAckWait)
	}
	run := runID(rand.Text())
	c := &Coordinator{
		queue:   queue{run: run, ackWait: ackWait},
		answers: make(chan *nats.Msg, 2*mostOpenTasks), censuses: make(chan census),
		sizer: sizer{smallest: max(info.Batch, 1)}, nextID: 1,
		notice: announcement{
			Protocol: protocol, Run: run, AckWait: ackWait,
			Name: cmp.Or(options.Name, info.Name), Revision: info.Revision, Description: options.Description,
		},
	}
	err := c.connect(options)
	if err == nil {
		err = c.open(ctx, game, options.Cores)
	}
	if err != nil {
		c.disconnect()
		return nil, err
	}
	return c, nil
}

func (c *Coordinator) connect(options Options) (err error) {
	log := &logger{write: options.Log}
	if (options.Listen == "") == (options.URL == "") {
		return mistake("give either an address to listen on or a server's URL, not both")
	}
	if options.URL != "" {
		c.queue.link, err = dial(options.URL, options.Access, log)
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
	c.queue.link, err = dial(c.server.Addr().String(), Access{Token: options.Access.Token}, log, nats.InProcessServer(c.server))
	return err
}

func (c *Coordinator) open(ctx context.Context, game heuristics.Game, cores int) error {
	q := c.queue
	if _, err := q.survey(ctx); err != nil {
		return q.explain(err)
	}
	own := newCrew(q.link, &logger{}, "on this machine", cores, func([]byte) (heuristics.Game, error) { return game, nil })
	own.only = q.run
	c.roster = newRoster(q.log, own.status.Worker)
	if err := c.subscribe(); err != nil {
		return q.explain(err)
	}

	ctx, c.stop = context.WithCancel(context.WithoutCancel(ctx))
	c.routines.Go(func() { c.keepCalling(ctx) })
	c.routines.Go(func() { c.keepQueue(ctx) })
	if cores > 0 {
		c.roster.enter(own.status)
		c.routines.Go(func() { _ = own.serve(ctx) }) // it fails only with the link, which Evaluate reports
	}
	return nil
}

func (c *Coordinator) subscribe() error {
	q := c.queue
	if _, err := q.ChanSubscribe(q.run.subjects(answersPrefix), c.answers); err != nil {
		return err
	}
	if _, err := q.Subscribe(statusPrefix+string(q.run), c.roster.hear); err != nil {
		return err
	}
	_, err := q.Subscribe(helloSubject, func(hello *nats.Msg) { c.announce(hello.Reply, nil) })
	return err
}

// URL returns the server's address, without secrets.
func (c *Coordinator) URL() string { return c.queue.shown }

// Workers implements [tuner.Evaluator]: it counts the cores that play this run.
func (c *Coordinator) Workers() int { return c.roster.cores() }

// Close releases the workers and removes the run's queue.
func (c *Coordinator) Close() error {
	c.stop()
	c.announce(runsSubject, func(a *announcement) { a.Ended = true })
	c.routines.Wait()
	c.queue.remove()
	c.disconnect()
	return nil
}

func (c *Coordinator) disconnect() {
	if c.queue.link != nil {
		c.queue.hangUp()
	}
	if c.server != nil {
		stopServer(c.server)
	}
}
