package cluster

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"sync"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/heurtune/heurtune/heuristics"
)

// scheduler joins the runs that are announced, and shares a process's cores among them.
type scheduler struct {
	conn   *connection
	log    *logger
	status status
	open   func(description []byte) (heuristics.Game, error)
	only   runID         // if set, other runs are ignored
	busy   chan struct{} // holds a token for each core in use

	runs    map[runID]*joinedRun
	working sync.WaitGroup
}

func newScheduler(conn *connection, log *logger, name string, cores int, open func([]byte) (heuristics.Game, error)) *scheduler {
	return &scheduler{
		conn: conn, log: log, open: open, status: status{Worker: rand.Text(), Name: name, Cores: cores},
		busy: make(chan struct{}, max(cores, 0)), runs: map[runID]*joinedRun{},
	}
}

func (s *scheduler) serve(ctx context.Context) error {
	announcements, inbox := make(chan *nats.Msg, 1024), s.conn.NewInbox()
	for _, subject := range []string{runsSubject, inbox} {
		subscription, err := s.conn.ChanSubscribe(subject, announcements)
		if err != nil {
			return s.conn.explain(err)
		}
		defer func() { _ = subscription.Unsubscribe() }()
	}
	ctx, stop := context.WithCancel(ctx)
	defer s.working.Wait()
	defer stop()
	return s.listen(ctx, announcements, inbox)
}

func (s *scheduler) listen(ctx context.Context, announcements <-chan *nats.Msg, inbox string) error {
	const tick = 200 * time.Millisecond
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	for asked := uint64(0); ; {
		if connections := s.conn.Stats().Reconnects + 1; connections != asked {
			_, asked = s.conn.PublishRequest(helloSubject, inbox, nil), connections
		}
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-s.conn.broken.Done():
			return context.Cause(s.conn.broken)
		case msg := <-announcements:
			s.receive(ctx, msg.Data)
		case <-ticker.C:
			s.dropSilent(tick)
		}
	}
}

func (s *scheduler) receive(ctx context.Context, data []byte) {
	var a announcement
	err := json.Unmarshal(data, &a)
	if err != nil && a.Protocol == protocol || !a.Run.valid() || a.AckWait < shortestAckWait || a.AckWait > longestAckWait {
		if len(data) > 0 { // An empty message is the server's reply to a hello that no run heard.
			s.log.printf("ignoring a malformed message on %s", runsSubject)
		}
		return
	}
	j, known := s.runs[a.Run]
	switch {
	case s.only != "" && a.Run != s.only, a.Ended && !known:
	case a.Ended:
		s.drop(j, "has ended")
	case known:
		j.update(a)
	default:
		s.runs[a.Run] = s.join(ctx, a)
	}
}

// dropSilent drops the runs that nobody announces any more. It counts
// ticks instead of reading the clock, so that a run is not dropped because the
// server was away or this process was suspended.
func (s *scheduler) dropSilent(tick time.Duration) {
	if !s.conn.IsConnected() {
		return
	}
	for _, j := range s.runs {
		if j.silence += tick; j.silence > 2*j.ackWait+tick {
			s.drop(j, "fell silent")
		}
	}
}

func (s *scheduler) drop(j *joinedRun, why string) {
	j.stop()
	delete(s.runs, j.run)
	s.log.printf("run %s %s; this worker played %d of its games", j.name, why, j.played.Load())
}

// claimCore waits for a free core, until ctx ends or timeout fires.
func (s *scheduler) claimCore(ctx context.Context, timeout <-chan time.Time) bool {
	if ctx.Err() != nil {
		return false
	}
	select {
	case s.busy <- struct{}{}:
		return true
	case <-ctx.Done():
	case <-timeout:
	}
	return false
}

func (s *scheduler) releaseCore() { <-s.busy }
