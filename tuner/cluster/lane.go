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

// lane takes a run's tasks one at a time, so that none waits here while
// another worker is idle.
type lane struct {
	*shift
	player   heuristics.Player
	consumer jetstream.Consumer
}

func (l *lane) work(ctx context.Context) {
	defer func() { _ = l.player.Close() }() // nobody is left to tell
	for l.crew.claimCore(ctx, nil) {
		<-l.crew.busy // a core is free, but stays so for other runs until a task comes
		msg, err := l.fetch(ctx)
		switch {
		case err == nil:
			l.handle(ctx, msg)
			if l.troubled() {
				sleep(ctx, beat(l.ackWait))
			}
		case !errors.Is(err, nats.ErrTimeout): // the server or the queue is away
			sleep(ctx, min(beat(l.ackWait), redialWait))
		}
	}
}

// claimCore waits for a free core, until ctx ends or patience fires.
func (c *crew) claimCore(ctx context.Context, patience <-chan time.Time) bool {
	if ctx.Err() != nil {
		return false
	}
	select {
	case c.busy <- struct{}{}:
		return true
	case <-ctx.Done():
	case <-patience:
	}
	return false
}

// fetch asks for less than the acknowledgement wait, so that a stalled worker
// has no request left by the time that its tasks are handed on.
func (l *lane) fetch(ctx context.Context) (_ jetstream.Msg, err error) {
	if !l.crew.link.IsConnected() {
		return nil, nats.ErrDisconnected
	}
	if l.consumer == nil {
		if l.consumer, err = l.crew.link.js.Consumer(ctx, streamName, string(l.run)); err != nil {
			return nil, err
		}
	}
	ctx, cancel := context.WithTimeout(ctx, 2*beat(l.ackWait))
	defer cancel()
	return l.consumer.Next(jetstream.FetchContext(ctx))
}

// handle answers before it acknowledges. An unplayed task is acknowledged too,
// and posted afresh by the coordinator, so that JetStream's count of deliveries
// is a count of workers that fell silent.
func (l *lane) handle(ctx context.Context, msg jetstream.Msg) {
	id, link := taskOf(msg.Subject()), l.crew.link
	ctx, release := l.take(ctx, l, id)
	defer release()
	go func() {
		for sleep(ctx, beat(l.ackWait)) {
			_ = msg.InProgress() // if it is lost, the task is played twice
		}
	}()
	a := l.attempt(ctx, msg)
	if a.Excuse == rejected {
		l.crew.log.printf("run %s: %s", l.name, a.Reason)
	}
	a.Name = l.crew.status.Name
	if link.Publish(l.run.subject(answersPrefix, id), a.encode(int(link.MaxPayload()))) == nil {
		_ = msg.Ack() // else the task is played again
	}
}

func (l *lane) attempt(ctx context.Context, msg jetstream.Msg) answer {
	if meta, err := msg.Metadata(); err == nil && meta.NumDelivered > mostAttempts {
		return answer{Excuse: abandoned}
	}
	jobs, err := readTask(msg.Data(), l.game)
	if err != nil {
		return answer{Excuse: rejected, Reason: "malformed job: " + err.Error()}
	}
	if !l.crew.claimCore(ctx, time.After(beat(l.ackWait))) {
		return answer{Excuse: returned}
	}
	defer func() { <-l.crew.busy }()

	a := l.playSoundly(ctx, jobs)
	if ctx.Err() != nil && (a.Excuse != "" || firstFailure(a.Results) != nil) {
		return answer{Excuse: returned} // whatever stops this worker may have stopped its program
	}
	l.setTrouble(a.Reason)
	for _, r := range a.Results {
		l.played.Add(int64(len(r.Scores)))
	}
	return a
}

// playSoundly reports a failed game only if the control game then succeeds,
// which shows that the fault lies with the weights and not with this machine.
func (l *lane) playSoundly(ctx context.Context, jobs []heuristics.Job) answer {
	began := time.Now()
	results, err := l.play(ctx, jobs...)
	took := time.Since(began)
	if err == nil && firstFailure(results) != nil {
		var control []result
		control, err = l.play(ctx, l.controlGame(jobs[0]))
		if failure := firstFailure(control); err == nil && failure != nil {
			err = fmt.Errorf("even a control game fails: %w", failure)
		}
	}
	if err != nil {
		return answer{Excuse: failing, Reason: err.Error()}
	}
	return answer{Results: results, Took: took}
}

func (l *lane) play(ctx context.Context, jobs ...heuristics.Job) ([]result, error) {
	outcomes := make([]heuristics.Outcome, heuristics.CountGames(jobs))
	if err := l.player.Play(ctx, jobs, outcomes); err != nil {
		return nil, err
	}
	results := make([]result, len(jobs))
	for i, job := range jobs {
		results[i], outcomes = newResult(outcomes[:len(job.Seeds)]), outcomes[len(job.Seeds):]
	}
	return results, nil
}
