package cluster

import (
	"context"
	"fmt"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/tuner"
	"github.com/heurtune/heurtune/tuner/internal/batch"
)

// round is one call of Evaluate.
type round struct {
	*Coordinator
	cutter  *batch.Cutter
	deliver func(tuner.Piece)
	open    map[taskID]*openTask
	// No worker has been able to play since failingSince, as failingAnswers answers have said.
	failingSince   time.Time
	failingAnswers int
}

type openTask struct {
	encodedTask
	posted     time.Time
	rejections int
}

// Evaluate implements [tuner.Evaluator]. It waits for as long as there is no
// worker or no server.
func (c *Coordinator) Evaluate(ctx context.Context, jobs []heuristics.Job, deliver func(tuner.Piece)) error {
	cutter := batch.NewCutter(jobs)
	r := round{Coordinator: c, cutter: cutter, deliver: deliver, open: map[taskID]*openTask{}}
	var err error
	for err == nil && (cutter.Left() > 0 || len(r.open) > 0) {
		if err = r.fill(); err == nil {
			err = r.wait(ctx)
		}
	}
	// Workers learn the new floor with the next heartbeat, or at once if they
	// are playing tasks whose answers are no longer wanted.
	c.mu.Lock()
	c.announcement.Floor = c.nextID
	c.mu.Unlock()
	if len(r.open) > 0 {
		c.announce(runsSubject, nil)
	}
	return err
}

// fill keeps a task waiting behind each one being played. The rest stays
// uncut, to be sized by what is known later. It posts tasks even if no core
// plays, since only a task can show that a worker's trouble is over.
func (r *round) fill() error {
	cores := min(max(r.Workers(), 1), mostOpenTasks/2)
	for r.cutter.Left() > 0 && len(r.open) < 2*cores {
		tasks, err := pack(r.sizer.Next(r.cutter, cores), int(r.queue.MaxPayload()))
		if err != nil {
			return err
		}
		for _, p := range tasks {
			r.open[r.nextID] = &openTask{encodedTask: p}
			r.post(r.nextID)
			r.nextID++
		}
	}
	return nil
}

func (r *round) post(id taskID) {
	r.open[id].posted = time.Now()
	r.queue.post(id, r.open[id].data)
}

// wait handles the next event.
func (r *round) wait(ctx context.Context) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-r.queue.broken.Done():
		return context.Cause(r.queue.broken)
	case <-r.workers.changed:
		return nil
	case msg := <-r.answers:
		return r.receive(msg)
	case l := <-r.listings:
		return r.repostLost(l)
	}
}

// repostLost posts again the open tasks that the queue no longer holds. That
// happens when the server restarts, a task expires, or an answer is lost after
// its task was acknowledged.
func (r *round) repostLost(l listing) error {
	// A worker answers before it acknowledges, so these arrived before the listing.
	for range len(r.answers) {
		if err := r.receive(<-r.answers); err != nil {
			return err
		}
	}
	for id, t := range r.open {
		if !l.held[id] && l.taken.Sub(t.posted) > heartbeat(r.queue.ackWait) {
			r.post(id)
		}
	}
	return nil
}

func (r *round) receive(msg *nats.Msg) error {
	id := taskOf(msg.Subject)
	t, ok := r.open[id]
	if !ok { // This is a second answer, or one to an earlier round.
		return nil
	}
	a := readAnswer(msg.Data, t.Jobs)
	if a.Unplayed == "" {
		delete(r.open, id)
		r.accept(t.Batch, a)
		return nil
	}
	if err := r.checkRetry(t, a); err != nil {
		return err
	}
	r.post(id)
	return nil
}

func (r *round) accept(b batch.Batch, a answer) {
	r.failingAnswers = 0
	if firstFailure(a.Results) == nil {
		r.sizer.Observe(b.Games, a.Took)
	}
	for i, result := range a.Results {
		if len(result.Scores) > 0 {
			r.offerControl(b.Jobs[i])
		}
		if result.Failure != nil {
			r.cutter.Abandon(b.Places[i].Job)
		}
		r.deliver(tuner.Piece{Job: b.Places[i].Job, First: b.Places[i].First, Outcomes: result.outcomes()})
	}
}

// offerControl makes the first game that succeeds the control game, unless the
// announcement would then be too large to arrive.
func (r *round) offerControl(job heuristics.Job) {
	if next := r.announcement; next.Control == nil { // Only Evaluate writes it, so reading needs no lock.
		if next.Control = new(oneGame(job, job.Seeds[0])); next.fits(r.queue.MaxPayload()) {
			r.announce(runsSubject, func(a *announcement) { *a = next })
		}
	}
}

func oneGame(job heuristics.Job, seed uint64) heuristics.Job {
	game := heuristics.Job{Weights: job.Weights, Seeds: []uint64{seed}}
	if len(job.Opponents) > 0 {
		game.Opponents = [][]float64{job.Opponent(seed)}
	}
	return game
}

// checkRetry returns an error if an unplayed task is not worth another try.
func (r *round) checkRetry(t *openTask, a answer) error {
	what := fmt.Sprintf("the job that starts with seed %d", t.Jobs[0].Seeds[0])
	switch a.Unplayed {
	case abandoned:
		return fmt.Errorf("%s was given up: %d times its worker died or stalled while playing it", what, mostAttempts)
	case rejected:
		if t.rejections++; t.rejections >= mostAttempts {
			return fmt.Errorf("%s was given up after %d attempts: %s", what, mostAttempts, oneLine(a.Reason))
		}
		r.queue.log.printf("a job goes back to the queue: %s", a.Reason)
	case failing:
		if r.Workers() > 0 || r.failingAnswers == 0 {
			r.failingSince, r.failingAnswers = time.Now(), 0
		}
		// Time alone proves little, since a slow program may answer only once or twice in it.
		if r.failingAnswers++; r.failingAnswers >= mostAttempts && time.Since(r.failingSince) > r.queue.ackWait {
			return fmt.Errorf("no worker can play: %s", oneLine("worker "+a.Name+": "+a.Reason))
		}
	}
	return nil
}
