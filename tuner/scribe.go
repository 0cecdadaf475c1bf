package tuner

import (
	"sync"
	"time"
)

const (
	// noteDelay is how long cheap games wait to be noted. Most generations end
	// sooner, and then need no notes at all.
	noteDelay = time.Second
	// heartbeat bounds the running time that a killed run forgets.
	heartbeat = 15 * time.Second
)

// scribe writes to the Journal on its own goroutine, so that games go on while
// the disk syncs. It is never more than one generation behind.
type scribe struct {
	journal Journal
	elapsed func() time.Duration
	eager   bool // note each game at once

	commits chan commit
	urge    chan struct{}
	done    chan struct{}
	err     error // readable once done is closed

	mu      sync.Mutex
	pending []Note
}

type commit struct {
	generation Generation
	checkpoint Checkpoint
}

// startScribe calls abort if a write fails.
func startScribe(journal Journal, elapsed func() time.Duration, eager bool, abort func(error)) *scribe {
	s := &scribe{
		journal: journal, elapsed: elapsed, eager: eager,
		commits: make(chan commit), urge: make(chan struct{}, 1), done: make(chan struct{}),
	}
	go func() {
		defer close(s.done)
		if s.err = s.write(); s.err != nil {
			abort(s.err)
		}
	}()
	return s
}

func (s *scribe) write() error {
	timer, lastWrite := time.NewTimer(noteDelay), time.Now()
	defer timer.Stop()
	for {
		var err error
		select {
		case next, open := <-s.commits:
			if !open {
				return nil
			}
			err, lastWrite = s.journal.Commit(next.generation, next.checkpoint), time.Now()
		case <-s.urge:
			err, lastWrite = s.flush(), time.Now()
		case <-timer.C:
			if s.hasPending() || time.Since(lastWrite) > heartbeat {
				err, lastWrite = s.flush(), time.Now()
			}
		}
		if err != nil {
			return err
		}
		timer.Reset(noteDelay)
	}
}

func (s *scribe) note(note Note) {
	s.mu.Lock()
	s.pending = append(s.pending, note)
	s.mu.Unlock()
	if s.eager {
		select {
		case s.urge <- struct{}{}:
		default:
		}
	}
}

// commit returns once the previous write is durable and this one has begun.
func (s *scribe) commit(generation Generation, checkpoint Checkpoint) error {
	s.takePending()
	select {
	case s.commits <- commit{generation, checkpoint}:
		return nil
	case <-s.done:
		return s.err
	}
}

// stop waits for the write under way. The caller may then use the Journal, or flush.
func (s *scribe) stop() error {
	close(s.commits)
	<-s.done
	return s.err
}

func (s *scribe) flush() error { return s.journal.Note(s.takePending(), s.elapsed()) }

func (s *scribe) hasPending() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.pending) > 0
}

func (s *scribe) takePending() []Note {
	s.mu.Lock()
	defer s.mu.Unlock()
	notes := s.pending
	s.pending = nil
	return notes
}

// noJournal keeps nothing.
type noJournal struct{}

func (noJournal) Commit(Generation, Checkpoint) error { return nil }
func (noJournal) Note([]Note, time.Duration) error    { return nil }
func (noJournal) Finish(Result, time.Duration) error  { return nil }
