package cluster

import (
	"encoding/json"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
)

// roster knows a run's workers from their status messages.
type roster struct {
	log     *logger
	own     string        // the coordinator's own worker, whose coming and going is no news
	changed chan struct{} // signalled when the cores may have changed
	// playing counts the cores of the members that have no trouble. Reading it
	// takes no lock, since the log may be waiting for a display that reads it.
	playing atomic.Int64

	mu      sync.Mutex
	members map[string]member
}

type member struct {
	status
	seen time.Time
}

func (s status) playing() int {
	if s.Trouble != "" || s.Leaving {
		return 0
	}
	return s.Cores
}

func newRoster(log *logger, own string) *roster {
	return &roster{log: log, own: own, changed: make(chan struct{}, 1), members: map[string]member{}}
}

func (r *roster) cores() int { return int(r.playing.Load()) }

func (r *roster) hear(msg *nats.Msg) {
	var s status
	if json.Unmarshal(msg.Data, &s) != nil || s.Worker == "" || s.Cores < 1 || s.Cores > mostOpenTasks {
		r.log.printf("ignoring a malformed message on %s", msg.Subject)
		return
	}
	r.enter(s)
}

func (r *roster) enter(s status) {
	r.mu.Lock()
	defer r.mu.Unlock()
	old := r.members[s.Worker].status
	r.members[s.Worker] = member{s, time.Now()}
	if s.Leaving {
		delete(r.members, s.Worker)
	}
	r.adjust(s.playing() - old.playing())

	switch {
	case s.Trouble != "" && old.Trouble == "" && !s.Leaving:
		r.log.printf("worker %s is turned away: %s", s.Name, s.Trouble)
	case s.Worker == r.own:
	case s.playing() > 0 && old.playing() == 0:
		r.log.printf("worker %s joined with %s", s.Name, countCores(s.Cores))
	case s.Leaving && old.playing() > 0:
		r.log.printf("worker %s left", s.Name)
	}
}

// expire forgets the workers that have been silent for longer than patience.
func (r *roster) expire(patience time.Duration) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for id, m := range r.members {
		if time.Since(m.seen) <= patience || id == r.own {
			continue
		}
		delete(r.members, id)
		if m.playing() > 0 {
			r.log.printf("worker %s fell silent; its games go to others", m.Name)
			r.adjust(-m.playing())
		}
	}
}

func (r *roster) adjust(cores int) {
	if cores != 0 {
		r.playing.Add(int64(cores))
		signal(r.changed)
	}
}
