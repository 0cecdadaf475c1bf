package awake

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestWaitsForTheLimitOrTheChannel(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		began, done := time.Now(), make(chan struct{})
		Wait(3*time.Second, done)
		time.AfterFunc(time.Second, func() { close(done) })
		Wait(time.Hour, done)
		if waited := time.Since(began); waited != 4*time.Second {
			t.Errorf("waited %v by the fake clock", waited)
		}
	})
}

func TestSuspendedTimeDoesNotCount(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		expired := make(chan time.Time, 1)
		timer := AfterFunc(3*time.Second, func() { expired <- time.Now() })
		defer timer.Stop()
		// The first step ends an hour late, as it does in a suspended process.
		timer.timer.Reset(time.Hour)
		resumed := time.Now().Add(time.Hour)
		if left := (<-expired).Sub(resumed); left != 3*time.Second-longestStep {
			t.Errorf("%v was left after the pause", left)
		}
	})
}

func TestNoticesALongPause(t *testing.T) {
	for gap, want := range map[time.Duration]bool{time.Second: false, time.Hour: true} {
		synctest.Test(t, func(t *testing.T) {
			timer := AfterFunc(time.Minute, func() { t.Error("the pause was counted") })
			timer.mutex.Lock()
			timer.seen = timer.seen.Add(-gap) // as a sleep leaves it
			timer.mutex.Unlock()
			time.Sleep(59 * time.Second)
			if paused := timer.Stop(); paused != want {
				t.Errorf("after a gap of %v, paused is %v", gap, paused)
			}
			time.Sleep(time.Hour)
		})
	}
}
