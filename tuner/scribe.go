package tuner

import (
	"sync"
	"time"
)

const (
	// gatherTime is how long quick generations gather for one transaction. A
	// disk's sync can take longer than such a generation does.
	gatherTime = 100 * time.Millisecond
	// longestDelay is how long cheap games wait to be written. Most generations
	// end sooner, and then need no notes at all.
	longestDelay = time.Second
	// heartbeat bounds the running time that a killed run forgets.
	heartbeat = 15 * time.Second
)

// scribe writes to the Journal on its own goroutine, so that games go on while
// the disk syncs.
type scribe struct {
	journal Journal
	elapsed func() time.Duration
	eager   bool // write each game and generation at once

	commitsDue, notesDue chan struct{}
	lastDue              time.Time // when the writer last took a commitsDue
	done                 chan struct{}
	err                  error // readable once done is closed

	mu      sync.Mutex
	backlog backlog
}

// backlog is what is not yet written. The notes are newer than the generations.
type backlog struct {
	generations []Generation
	checkpoint  Checkpoint
	notes       []Note
}

// startScribe calls abort if a write fails.
func startScribe(journal Journal, elapsed func() time.Duration, eager bool, abort func(error)) *scribe {
	s := &scribe{
		journal: journal, elapsed: elapsed, eager: eager,
		commitsDue: make(chan struct{}), notesDue: make(chan struct{}, 1), done: make(chan struct{}),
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
	timer, lastWrite := time.NewTimer(longestDelay), time.Now()
	defer timer.Stop()
	for open := true; open; {
		var err error
		select {
		case _, open = <-s.commitsDue:
			err, lastWrite = s.writeGenerations(s.take(false)), time.Now()
		case <-s.notesDue:
			err, lastWrite = s.flush(), time.Now()
		case <-timer.C:
			if s.isBehind() || time.Since(lastWrite) > heartbeat {
				err, lastWrite = s.flush(), time.Now()
			}
		}
		if err != nil {
			return err
		}
		timer.Reset(longestDelay)
	}
	return nil
}

func (s *scribe) note(note Note) {
	s.mu.Lock()
	s.backlog.notes = append(s.backlog.notes, note)
	s.mu.Unlock()
	if s.eager {
		offer(s.notesDue)
	}
}

// commit waits for the write under way only if the disk has fallen too far behind.
func (s *scribe) commit(generation Generation, checkpoint Checkpoint) error {
	s.mu.Lock()
	s.backlog = backlog{generations: append(s.backlog.generations, generation), checkpoint: checkpoint}
	s.mu.Unlock()
	switch gathered := time.Since(s.lastDue); {
	case s.eager || gathered >= longestDelay:
		select {
		case s.commitsDue <- struct{}{}:
		case <-s.done:
			return s.err
		}
	case gathered < gatherTime || !offer(s.commitsDue):
		return nil
	}
	s.lastDue = time.Now()
	return nil
}

func offer(due chan<- struct{}) (taken bool) {
	select {
	case due <- struct{}{}:
		return true
	default:
		return false
	}
}

// stop writes the last generations. The caller may then use the Journal, or flush.
func (s *scribe) stop() error {
	close(s.commitsDue)
	<-s.done
	return s.err
}

func (s *scribe) flush() error {
	taken := s.take(true)
	if err := s.writeGenerations(taken); err != nil {
		return err
	}
	return s.journal.Note(taken.notes, s.elapsed())
}

func (s *scribe) writeGenerations(taken backlog) error {
	if len(taken.generations) == 0 {
		return nil
	}
	return s.journal.Commit(taken.generations, taken.checkpoint)
}

func (s *scribe) isBehind() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.backlog.generations)+len(s.backlog.notes) > 0
}

func (s *scribe) take(withNotes bool) (taken backlog) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if taken, s.backlog = s.backlog, (backlog{}); !withNotes {
		s.backlog.notes, taken.notes = taken.notes, nil
	}
	return taken
}

// noJournal keeps nothing.
type noJournal struct{}

func (noJournal) Commit([]Generation, Checkpoint) error { return nil }
func (noJournal) Note([]Note, time.Duration) error      { return nil }
func (noJournal) Finish(Result, time.Duration) error    { return nil }
