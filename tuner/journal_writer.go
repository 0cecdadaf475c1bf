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

// journalWriter writes to the Journal on its own goroutine, so that games go on while
// the disk syncs.
type journalWriter struct {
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

// startJournalWriter calls abort if a write fails.
func startJournalWriter(journal Journal, elapsed func() time.Duration, eager bool, abort func(error)) *journalWriter {
	w := &journalWriter{
		journal: journal, elapsed: elapsed, eager: eager,
		commitsDue: make(chan struct{}), notesDue: make(chan struct{}, 1), done: make(chan struct{}),
	}
	go func() {
		defer close(w.done)
		if w.err = w.write(); w.err != nil {
			abort(w.err)
		}
	}()
	return w
}

func (w *journalWriter) write() error {
	timer, lastWrite := time.NewTimer(longestDelay), time.Now()
	defer timer.Stop()
	for open := true; open; {
		var err error
		select {
		case _, open = <-w.commitsDue:
			err, lastWrite = w.writeGenerations(w.take(false)), time.Now()
		case <-w.notesDue:
			err, lastWrite = w.flush(), time.Now()
		case <-timer.C:
			if w.isBehind() || time.Since(lastWrite) > heartbeat {
				err, lastWrite = w.flush(), time.Now()
			}
		}
		if err != nil {
			return err
		}
		timer.Reset(longestDelay)
	}
	return nil
}

func (w *journalWriter) note(note Note) {
	w.mu.Lock()
	w.backlog.notes = append(w.backlog.notes, note)
	w.mu.Unlock()
	if w.eager {
		offer(w.notesDue)
	}
}

// commit waits for the write under way only if the disk has fallen too far behind.
func (w *journalWriter) commit(generation Generation, checkpoint Checkpoint) error {
	w.mu.Lock()
	w.backlog = backlog{generations: append(w.backlog.generations, generation), checkpoint: checkpoint}
	w.mu.Unlock()
	switch gathered := time.Since(w.lastDue); {
	case w.eager || gathered >= longestDelay:
		select {
		case w.commitsDue <- struct{}{}:
		case <-w.done:
			return w.err
		}
	case gathered < gatherTime || !offer(w.commitsDue):
		return nil
	}
	w.lastDue = time.Now()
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
func (w *journalWriter) stop() error {
	close(w.commitsDue)
	<-w.done
	return w.err
}

func (w *journalWriter) flush() error {
	taken := w.take(true)
	if err := w.writeGenerations(taken); err != nil {
		return err
	}
	return w.journal.Note(taken.notes, w.elapsed())
}

func (w *journalWriter) writeGenerations(taken backlog) error {
	if len(taken.generations) == 0 {
		return nil
	}
	return w.journal.Commit(taken.generations, taken.checkpoint)
}

func (w *journalWriter) isBehind() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return len(w.backlog.generations)+len(w.backlog.notes) > 0
}

func (w *journalWriter) take(withNotes bool) (taken backlog) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if taken, w.backlog = w.backlog, (backlog{}); !withNotes {
		w.backlog.notes, taken.notes = taken.notes, nil
	}
	return taken
}

// noJournal keeps nothing.
type noJournal struct{}

func (noJournal) Commit([]Generation, Checkpoint) error { return nil }
func (noJournal) Note([]Note, time.Duration) error      { return nil }
func (noJournal) Finish(Result, time.Duration) error    { return nil }
