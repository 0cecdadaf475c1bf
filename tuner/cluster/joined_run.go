package cluster

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/heurtune/heurtune/heuristics"
)

// joinedRun is a worker's state for one run, which its task runners share.
type joinedRun struct {
	scheduler *scheduler
	run       runID
	name      string
	ackWait   time.Duration
	game      heuristics.Game // nil if the worker refuses the run
	stop      context.CancelFunc
	silence   time.Duration // since the last announcement; only the scheduler uses it
	played    atomic.Int64

	mu        sync.Mutex
	status    status
	control   *heuristics.Job
	spareSeed uint64
	floor     taskID
	active    map[*taskRunner]activeTask
}

// activeTask is a task that is being played.
type activeTask struct {
	task   taskID
	cancel context.CancelFunc
}

// join starts a task runner for each core, unless the run must be refused.
func (s *scheduler) join(ctx context.Context, a announcement) *joinedRun {
	j := &joinedRun{scheduler: s, run: a.Run, name: head(a.Name, longestName), ackWait: a.AckWait, status: s.status, active: map[*taskRunner]activeTask{}}
	ctx, j.stop = context.WithCancel(ctx)
	game, err := s.openGame(a)
	if err != nil {
		j.setTrouble(err.Error())
		return j
	}
	j.game = game
	s.log.printf("playing run %s", j.name)
	j.update(a)
	s.working.Go(func() { j.work(ctx) })
	return j
}

func (s *scheduler) openGame(a announcement) (heuristics.Game, error) {
	const advice = "use the same version of heurtune on both"
	if a.Protocol != protocol {
		return nil, fmt.Errorf("the run speaks protocol %d and the worker %d: %s", a.Protocol, protocol, advice)
	}
	game, err := s.open(a.Description)
	if err != nil {
		return nil, err
	}
	if info := game.Info(); info.Revision != a.Revision {
		return nil, fmt.Errorf("the run plays revision %d of %s and the worker revision %d: %s", a.Revision, info.Name, info.Revision, advice)
	}
	return game, nil
}

func (j *joinedRun) work(ctx context.Context) {
	var runners sync.WaitGroup
	for range j.scheduler.status.Cores {
		runners.Go(func() { (&taskRunner{joinedRun: j, player: j.game.NewPlayer()}).work(ctx) })
	}
	<-ctx.Done()
	j.mu.Lock()
	j.status.Leaving = true
	j.report()
	j.mu.Unlock()
	runners.Wait()
}

// update takes in an announcement and answers it.
func (j *joinedRun) update(a announcement) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.silence, j.floor = 0, max(j.floor, a.Floor)
	if j.game != nil && a.Control != nil && checkJob(*a.Control, j.game) == nil {
		j.control = a.Control
	}
	for _, t := range j.active {
		if t.task < j.floor {
			t.cancel()
		}
	}
	j.report()
}

// report sends the status to the coordinator. The caller holds the lock.
func (j *joinedRun) report() {
	if j.scheduler.conn.IsConnected() {
		publish(j.scheduler.conn.Conn, statusPrefix+string(j.run), j.status)
	}
}

// setTrouble records why the worker cannot play, or "" if it can. A change
// between the two is logged here and reported to the coordinator.
func (j *joinedRun) setTrouble(trouble string) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if (trouble == "") == (j.status.Trouble == "") {
		return
	}
	if j.status.Trouble = oneLine(trouble); trouble == "" {
		j.scheduler.log.printf("playing run %s again", j.name)
	} else {
		j.scheduler.log.printf("cannot play run %s: %s", j.name, trouble)
	}
	j.report()
}

func (j *joinedRun) troubled() bool {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.status.Trouble != ""
}

// track returns a context that ends when the task's answer is no longer wanted.
func (j *joinedRun) track(ctx context.Context, r *taskRunner, task taskID) (_ context.Context, release func()) {
	ctx, cancel := context.WithCancel(ctx)
	j.mu.Lock()
	defer j.mu.Unlock()
	j.active[r] = activeTask{task, cancel}
	if task < j.floor {
		cancel()
	}
	return ctx, func() {
		cancel()
		j.mu.Lock()
		defer j.mu.Unlock()
		delete(j.active, r)
	}
}

// controlGames returns games of which a sound worker can play at least one,
// even if its program crashes now and then: a game that has succeeded in this
// run, if there is one, and the start weights on new seeds.
func (j *joinedRun) controlGames(job heuristics.Job) (games []heuristics.Job) {
	const count = 3
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.control != nil {
		games = append(games, *j.control)
	}
	for job.Weights = j.game.Info().Space.Starts(); len(games) < count; {
		j.spareSeed++
		games = append(games, oneGame(job, j.spareSeed))
	}
	return games
}
