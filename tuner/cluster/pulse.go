package cluster

import (
	"sync"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

// pulse tells the server every beat that a task is still being played.
type pulse struct {
	beat time.Duration

	mu      sync.Mutex
	timer   *time.Timer
	last    time.Time
	stalled bool
	stopped bool
}

func startPulse(msg jetstream.Msg, beat time.Duration) *pulse {
	p := &pulse{beat: beat, last: wallClock()}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.timer = time.AfterFunc(beat, func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		if !p.stopped {
			p.mark()
			_ = msg.InProgress() // if it is lost, the task is played twice
			p.timer.Reset(beat)
		}
	})
	return p
}

// stop reports whether the process stood still for a while since the start.
func (p *pulse) stop() (stalled bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.stopped = true
	p.timer.Stop()
	p.mark()
	return p.stalled
}

func (p *pulse) mark() {
	now := wallClock()
	p.stalled, p.last = p.stalled || now.Sub(p.last) > 2*p.beat, now
}

// wallClock goes on while the machine sleeps, as the monotonic clock may not.
func wallClock() time.Time { return time.Now().Round(0) }
