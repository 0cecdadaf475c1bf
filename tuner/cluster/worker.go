package cluster

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"os"
	"sync"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/heurtune/heurtune/heuristics"
)

// Worker plays games for the runs on a server.
type Worker struct {
	// URL names the server, or several parted by commas.
	URL    string
	Access Access
	// Cores is how many games it plays at once, over all runs; one at least.
	Cores int
	// Open makes the game of a run from its [Run.Description], which comes
	// from the network, or says why this worker will not play it.
	Open func(description []byte) (heuristics.Game, error)
	// Log gets a line for each event, one call at a time. It may be nil.
	Log func(line string)
}

// Work serves every run that it can, and waits for the server whenever that is
// away. When ctx ends, it hands its unfinished games back and returns the
// cause. A mistake in w is a [*SettingError].
func (w Worker) Work(ctx context.Context) error {
	log := &logger{write: w.Log}
	l, err := await(ctx, w.URL, w.Access, log)
	if err != nil {
		return err
	}
	defer l.hangUp()
	host, _ := os.Hostname()
	c := newCrew(l, log, fmt.Sprintf("%s/%d", head(host, 64), os.Getpid()), max(w.Cores, 1), w.Open)
	log.printf("connected to %s as worker %s with %s; waiting for a run", l.shown, c.status.Name, countCores(c.status.Cores))
	return c.serve(ctx)
}

// crew shares a process's cores among runs.
type crew struct {
	link   *link
	log    *logger
	status status
	open   func(description []byte) (heuristics.Game, error)
	only   runID         // if set, other runs are ignored
	busy   chan struct{} // holds a token for each core in use

	shifts  map[runID]*shift
	working sync.WaitGroup
}

func newCrew(l *link, log *logger, name string, cores int, open func([]byte) (heuristics.Game, error)) *crew {
	return &crew{
		link: l, log: log, open: open, status: status{Worker: rand.Text(), Name: name, Cores: cores},
		busy: make(chan struct{}, max(cores, 0)), shifts: map[runID]*shift{},
	}
}

func (c *crew) serve(ctx context.Context) error {
	heard, inbox := make(chan *nats.Msg, 1024), c.link.NewInbox()
	for _, subject := range []string{runsSubject, inbox} {
		subscription, err := c.link.ChanSubscribe(subject, heard)
		if err != nil {
			return c.link.explain(err)
		}
		defer func() { _ = subscription.Unsubscribe() }()
	}
	ctx, stop := context.WithCancel(ctx)
	defer c.working.Wait()
	defer stop()
	return c.listen(ctx, heard, inbox)
}

func (c *crew) listen(ctx context.Context, heard <-chan *nats.Msg, inbox string) error {
	const tick = 200 * time.Millisecond
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	for greeted := uint64(0); ; {
		if connections := c.link.Stats().Reconnects + 1; connections != greeted {
			_, greeted = c.link.PublishRequest(helloSubject, inbox, nil), connections
		}
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-c.link.broken:
			return c.link.cause()
		case msg := <-heard:
			c.hear(ctx, msg.Data)
		case <-ticker.C:
			c.age(tick)
		}
	}
}

func (c *crew) hear(ctx context.Context, data []byte) {
	var a announcement
	err := json.Unmarshal(data, &a)
	if err != nil && a.Protocol == protocol || !a.Run.valid() || a.AckWait < shortestAckWait || a.AckWait > longestAckWait {
		if len(data) > 0 { // the server's word that nobody heard the hello is empty
			c.log.printf("ignoring a malformed message on %s", runsSubject)
		}
		return
	}
	s, known := c.shifts[a.Run]
	switch {
	case c.only != "" && a.Run != c.only, a.Ended && !known:
	case a.Ended:
		c.drop(s, "has ended")
	case known:
		s.update(a)
	default:
		c.shifts[a.Run] = c.join(ctx, a)
	}
}

// age drops the runs that nobody announces any more. It counts ticks and not
// the clock, so that neither an absent server nor a stall here costs a run its games.
func (c *crew) age(tick time.Duration) {
	if !c.link.IsConnected() {
		return
	}
	for _, s := range c.shifts {
		if s.silence += tick; s.silence > 2*s.ackWait+tick {
			c.drop(s, "fell silent")
		}
	}
}

func (c *crew) drop(s *shift, why string) {
	s.stop()
	delete(c.shifts, s.run)
	c.log.printf("run %s %s; this worker played %d of its games", s.name, why, s.played.Load())
}
