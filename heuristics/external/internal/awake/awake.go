// Package awake measures only the time that this process spends running, so
// that Ctrl-Z or a sleeping laptop does not count towards a timeout.
package awake

import (
	"sync"
	"time"
)

const (
	// longestStep is the most that a pause of any length can count for.
	longestStep = 100 * time.Millisecond
	// longPause is a gap between steps that is too long to come from a busy machine.
	longPause = 5 * time.Second
)

// Timer counts down in short steps. A step that ends late counts as if it had
// ended on time.
type Timer struct {
	expire func()
	step   time.Duration

	mutex   sync.Mutex
	timer   *time.Timer
	left    time.Duration
	seen    time.Time // by the wall clock, since the monotonic one stops in sleep
	paused  bool
	stopped bool
}

// AfterFunc calls expire once the process has been awake for limit. Expire
// must not block or use the Timer.
func AfterFunc(limit time.Duration, expire func()) *Timer {
	step := min(max(limit/10, time.Millisecond), longestStep)
	t := &Timer{expire: expire, step: step, left: limit, seen: time.Now().Round(0)}
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.timer = time.AfterFunc(step, t.tick)
	return t
}

func (t *Timer) tick() {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.stopped {
		return
	}
	t.lookAtClock()
	if t.left -= t.step; t.left > 0 {
		t.timer.Reset(t.step)
	} else {
		t.expire()
	}
}

func (t *Timer) lookAtClock() {
	now := time.Now().Round(0)
	t.paused = t.paused || now.Sub(t.seen) > longPause
	t.seen = now
}

// Stop ends the countdown, and reports whether it spanned a long pause.
func (t *Timer) Stop() (paused bool) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.stopped = true
	t.timer.Stop()
	t.lookAtClock()
	return t.paused
}

// Wait returns when done is closed, or after limit.
func Wait(limit time.Duration, done <-chan struct{}) {
	expired := make(chan struct{})
	defer AfterFunc(limit, func() { close(expired) }).Stop()
	select {
	case <-done:
	case <-expired:
	}
}
