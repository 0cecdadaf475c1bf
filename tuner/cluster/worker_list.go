package cluster

import (
	"encoding/json"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
)

// workerList knows a run's workers from their status messages.
type workerList struct {
	log     *logger
	own     string        // the coordinator's own worker, whose joining and leaving is not logged
	changed chan struct{} // signalled when the cores may have changed
	// playing counts the cores of the workers that have no trouble. Reading it
	// takes no lock, since the log may be waiting for a display that reads it.
	playing atomic.Int64

	mu      sync.Mutex
	workers map[string]listedWorker
}

type listedWorker struct {
	status
	seen time.Time
}

func (s status) playing() int {
	if s.Trouble != "" || s.Leaving {
		return 0
	}
	return s.Cores
}

func newWorkerList(log *logger, own string) *workerList {
	return &workerList{log: log, own: own, changed: make(chan struct{}, 1), workers: map[string]listedWorker{}}
}

func (l *workerList) cores() int { return int(l.playing.Load()) }

func (l *workerList) receive(msg *nats.Msg) {
	var s status
	if json.Unmarshal(msg.Data, &s) != nil || s.Worker == "" || s.Cores < 1 || s.Cores > mostOpenTasks {
		l.log.printf("ignoring a malformed message on %s", msg.Subject)
		return
	}
	l.record(s)
}

func (l *workerList) record(s status) {
	l.mu.Lock()
	defer l.mu.Unlock()
	old := l.workers[s.Worker].status
	l.workers[s.Worker] = listedWorker{s, time.Now()}
	if s.Leaving {
		delete(l.workers, s.Worker)
	}
	l.adjust(s.playing() - old.playing())

	switch {
	case s.Trouble != "" && old.Trouble == "" && !s.Leaving:
		l.log.printf("worker %s is turned away: %s", s.Name, s.Trouble)
	case s.Worker == l.own:
	case s.playing() > 0 && old.playing() == 0:
		l.log.printf("worker %s joined with %s", s.Name, countCores(s.Cores))
	case s.Leaving && old.playing() > 0:
		l.log.printf("worker %s left", s.Name)
	}
}

// expire forgets the workers that have been silent for longer than timeout.
func (l *workerList) expire(timeout time.Duration) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for id, m := range l.workers {
		if time.Since(m.seen) <= timeout || id == l.own {
			continue
		}
		delete(l.workers, id)
		if m.playing() > 0 {
			l.log.printf("worker %s fell silent; its games go to others", m.Name)
			l.adjust(-m.playing())
		}
	}
}

func (l *workerList) adjust(cores int) {
	if cores != 0 {
		l.playing.Add(int64(cores))
		signal(l.changed)
	}
}
