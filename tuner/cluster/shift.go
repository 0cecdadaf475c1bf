package cluster

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/heurtune/heurtune/heuristics"
)

// shift is a worker's part in one run.
type shift struct {
	crew    *crew
	run     runID
	name    string
	ackWait time.Duration
	game    heuristics.Game // nil if the worker refuses the run
	stop    context.CancelFunc
	silence time.Duration // since the last announcement; the crew's to change
	played  atomic.Int64

	mu        sync.Mutex
	status    status
	control   *heuristics.Job
	spareSeed uint64
	floor     taskID
	inHand    map[*lane]hold
}

// hold is a task that a lane is playing.
type hold struct {
	task   taskID
	cancel context.CancelFunc
}

// join starts a lane for each core, unless the run must be refused.
func (c *crew) join(ctx context.Context, a announcement) *shift {
	s := &shift{crew: c, run: a.Run, name: head(a.Name, longestName), ackWait: a.AckWait, status: c.status, inHand: map[*lane]hold{}}
	ctx, s.stop = context.WithCancel(ctx)
	game, err := c.admit(a)
	if err != nil {
		s.setTrouble(err.Error())
		return s
	}
	s.game = game
	c.log.printf("playing run %s", s.name)
	s.update(a)
	c.working.Go(func() { s.work(ctx) })
	return s
}

func (c *crew) admit(a announcement) (heuristics.Game, error) {
	const advice = "use the same version of heurtune on both"
	if a.Protocol != protocol {
		return nil, fmt.Errorf("the run speaks protocol %d and the worker %d: %s", a.Protocol, protocol, advice)
	}
	game, err := c.open(a.Description)
	if err != nil {
		return nil, err
	}
	if info := game.Info(); info.Revision != a.Revision {
		return nil, fmt.Errorf("the run plays revision %d of %s and the worker revision %d: %s", a.Revision, info.Name, info.Revision, advice)
	}
	return game, nil
}

func (s *shift) work(ctx context.Context) {
	var lanes sync.WaitGroup
	for range s.crew.status.Cores {
		lanes.Go(func() { (&lane{shift: s, player: s.game.NewPlayer()}).work(ctx) })
	}
	<-ctx.Done()
	s.mu.Lock()
	s.status.Leaving = true
	s.report()
	s.mu.Unlock()
	lanes.Wait()
}

// update takes in an announcement and answers it.
func (s *shift) update(a announcement) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.silence, s.floor = 0, max(s.floor, a.Floor)
	if s.game != nil && a.Control != nil && checkJob(*a.Control, s.game) == nil {
		s.control = a.Control
	}
	for _, h := range s.inHand {
		if h.task < s.floor {
			h.cancel()
		}
	}
	s.report()
}

// report needs the lock.
func (s *shift) report() {
	if s.crew.link.IsConnected() {
		tell(s.crew.link.Conn, statusPrefix+string(s.run), s.status)
	}
}

// setTrouble tells both logs when the worker stops or starts being of use.
func (s *shift) setTrouble(trouble string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if (trouble == "") == (s.status.Trouble == "") {
		return
	}
	if s.status.Trouble = oneLine(trouble); trouble == "" {
		s.crew.log.printf("playing run %s again", s.name)
	} else {
		s.crew.log.printf("cannot play run %s: %s", s.name, trouble)
	}
	s.report()
}

func (s *shift) troubled() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.status.Trouble != ""
}

// take returns a context that ends when the task's answer is no longer wanted.
func (s *shift) take(ctx context.Context, l *lane, task taskID) (_ context.Context, release func()) {
	ctx, cancel := context.WithCancel(ctx)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.inHand[l] = hold{task, cancel}
	if task < s.floor {
		cancel()
	}
	return ctx, func() {
		cancel()
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.inHand, l)
	}
}

// controlGame returns a game that a sound worker can play: one that another
// has played, or until there is one, the start weights. Those get a new seed
// each time, since a program may fail on some seeds whatever the weights.
func (s *shift) controlGame(job heuristics.Job) heuristics.Job {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.control != nil {
		return *s.control
	}
	s.spareSeed++
	job.Weights = s.game.Info().Space.Starts()
	return oneGame(job, s.spareSeed)
}
