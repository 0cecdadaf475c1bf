package cluster

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/heurtune/heurtune/heuristics"
)

// taskRunner plays a run's tasks with one Player. It fetches a task only when
// it can start on it, so that no task waits here while another worker is idle.
type taskRunner struct {
	*joinedRun
	player   heuristics.Player
	consumer jetstream.Consumer
}

func (r *taskRunner) work(ctx context.Context) {
	defer func() { _ = r.player.Close() }() // The run is over for this worker, so an error changes nothing.
	for r.scheduler.claimCore(ctx, nil) {
		// The core is given back at once, so that other runs can use it while this one has no task.
		r.scheduler.releaseCore()
		msg, err := r.fetch(ctx)
		switch {
		case err == nil:
			r.handle(ctx, msg)
			if r.troubled() {
				sleep(ctx, heartbeat(r.ackWait))
			}
		case !errors.Is(err, nats.ErrTimeout): // The server or the queue cannot be reached.
			sleep(ctx, min(heartbeat(r.ackWait), redialWait))
		}
	}
}

// fetch waits for the next task. Its request expires sooner than the
// acknowledgement wait, so that JetStream cannot deliver the task of a stalled
// worker to that same worker again.
func (r *taskRunner) fetch(ctx context.Context) (_ jetstream.Msg, err error) {
	if !r.scheduler.conn.IsConnected() {
		return nil, nats.ErrDisconnected
	}
	if r.consumer == nil {
		if r.consumer, err = r.scheduler.conn.js.Consumer(ctx, streamName, string(r.run)); err != nil {
			return nil, err
		}
	}
	ctx, cancel := context.WithTimeout(ctx, 2*heartbeat(r.ackWait))
	defer cancel()
	return r.consumer.Next(jetstream.FetchContext(ctx))
}

// handle plays a task, sends the answer, and then acknowledges the task. It
// also acknowledges a task that it did not play, which the coordinator posts
// again. JetStream therefore delivers a task twice only if a worker fell silent.
func (r *taskRunner) handle(ctx context.Context, msg jetstream.Msg) {
	id, conn := taskOf(msg.Subject()), r.scheduler.conn
	ctx, release := r.track(ctx, r, id)
	defer release()
	go func() {
		for sleep(ctx, heartbeat(r.ackWait)) {
			_ = msg.InProgress() // If this is lost, the task is played twice, which is harmless.
		}
	}()
	a := r.attempt(ctx, msg)
	if a.Unplayed == rejected {
		r.scheduler.log.printf("run %s: %s", r.name, a.Reason)
	}
	a.Name = r.scheduler.status.Name
	if conn.Publish(r.run.subject(answersPrefix, id), a.encode(int(conn.MaxPayload()))) == nil {
		_ = msg.Ack() // If this is lost, the task is played twice too.
	}
}

func (r *taskRunner) attempt(ctx context.Context, msg jetstream.Msg) answer {
	if meta, err := msg.Metadata(); err == nil && meta.NumDelivered > mostAttempts {
		return answer{Unplayed: abandoned}
	}
	jobs, err := readTask(msg.Data(), r.game)
	if err != nil {
		return answer{Unplayed: rejected, Reason: "malformed job: " + err.Error()}
	}
	if !r.scheduler.claimCore(ctx, time.After(heartbeat(r.ackWait))) {
		return answer{Unplayed: returned}
	}
	defer r.scheduler.releaseCore()

	a := r.playChecked(ctx, jobs)
	if ctx.Err() != nil && (a.Unplayed != "" || firstFailure(a.Results) != nil) {
		// The signal that stops this worker may also have killed its program.
		return answer{Unplayed: returned}
	}
	r.setTrouble(a.Reason)
	for _, result := range a.Results {
		r.played.Add(int64(len(result.Scores)))
	}
	return a
}

// playChecked reports a failed game only if a control game then succeeds, which
// shows that the fault does not lie with this machine.
func (r *taskRunner) playChecked(ctx context.Context, jobs []heuristics.Job) answer {
	began := time.Now()
	results, err := r.play(ctx, jobs...)
	took := time.Since(began)
	if err == nil && firstFailure(results) != nil {
		err = r.playControl(ctx, jobs[0])
	}
	if err != nil {
		return answer{Unplayed: failing, Reason: err.Error()}
	}
	return answer{Results: results, Took: took}
}

// playControl returns nil as soon as a control game succeeds.
func (r *taskRunner) playControl(ctx context.Context, job heuristics.Job) error {
	var failure *heuristics.Failure
	for _, game := range r.controlGames(job) {
		results, err := r.play(ctx, game)
		if failure = firstFailure(results); failure == nil {
			return err
		}
	}
	return fmt.Errorf("even a control game fails: %w", failure)
}

func (r *taskRunner) play(ctx context.Context, jobs ...heuristics.Job) ([]result, error) {
	outcomes := make([]heuristics.Outcome, heuristics.CountGames(jobs))
	if err := r.player.Play(ctx, jobs, outcomes); err != nil {
		return nil, err
	}
	results := make([]result, len(jobs))
	for i, job := range jobs {
		results[i], outcomes = newResult(outcomes[:len(job.Seeds)]), outcomes[len(job.Seeds):]
	}
	return results, nil
}
