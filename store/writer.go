package store

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
	bolt "go.etcd.io/bbolt"

	"github.com/heurtune/heurtune/store/internal/record"
	"github.com/heurtune/heurtune/tuner"
)

// Writer is the one process that may change a run, until Close. It is a
// [tuner.Journal], for one goroutine at a time. A write that fails leaves the
// run as it was.
type Writer struct {
	folder   string
	lock     *flock.Flock
	database *database // nil once closed
	header   Header
	contents record.Contents
}

// Header returns the run's header, which the caller must not change.
func (w *Writer) Header() Header { return w.header }

// Commit appends the next generations, replaces the checkpoint, and drops the
// notes and any result. It keeps the candidates' weights only while the run is small.
func (w *Writer) Commit(generations []tuner.Generation, checkpoint tuner.Checkpoint) error {
	last := w.contents.Generations
	for _, generation := range generations {
		if last++; generation.Number != last {
			return fmt.Errorf("cannot store generation %d: the next one is %d", generation.Number, last)
		}
	}
	return w.write(record.Contents{Generations: last, Elapsed: checkpoint.Elapsed}, func(tx *bolt.Tx) error {
		for _, g := range withinAllowance(generations, checkpoint) {
			if err := putGeneration(tx, g.Number, g); err != nil {
				return err
			}
		}
		return putCheckpoint(tx, checkpoint, w.header.MethodRevision)
	})
}

// Note appends outcomes of the generation or hold-out under way, and sets the
// time spent running so far.
func (w *Writer) Note(notes []tuner.Note, elapsed time.Duration) error {
	next := w.contents
	next.Elapsed = elapsed
	if len(notes) == 0 {
		return w.write(next, func(*bolt.Tx) error { return nil })
	}
	next.Notes++
	return w.write(next, func(tx *bolt.Tx) error { return notesSlot(next.Notes).put(tx, notes) })
}

// Finish stores the result and the time spent, and drops the notes.
func (w *Writer) Finish(result tuner.Result, elapsed time.Duration) error {
	document, err := json.Marshal(result)
	if err != nil {
		return fmt.Errorf("cannot store the result: %w", err)
	}
	next := record.Contents{Generations: w.contents.Generations, Finished: true, Elapsed: elapsed}
	return w.write(next, func(tx *bolt.Tx) error { return resultSlot.put(tx, dated(tx, document)) })
}

// Amend replaces the header. With reopen it also drops the result and the
// notes, in the same transaction.
func (w *Writer) Amend(header Header, reopen bool) error {
	next := w.contents
	if reopen {
		next.Finished, next.Notes = false, 0
	}
	err := w.write(next, func(tx *bolt.Tx) error { return putHeader(tx, header) })
	if err == nil {
		w.header = header
	}
	return err
}

// ChangeMethod records in one transaction that another revision of the method
// has taken the run over, with the checkpoint that holds its state.
func (w *Writer) ChangeMethod(revision int, checkpoint tuner.Checkpoint) error {
	header := w.header
	header.MethodRevision = revision
	err := w.write(w.contents, func(tx *bolt.Tx) error {
		return errors.Join(putHeader(tx, header), putCheckpoint(tx, checkpoint, revision))
	})
	if err == nil {
		w.header = header
	}
	return err
}

// write makes a change, and drops the records that next does not count.
func (w *Writer) write(next record.Contents, change func(*bolt.Tx) error) error {
	path := filepath.Join(w.folder, FileName)
	if w.database == nil {
		return writeError(path, fs.ErrClosed)
	}
	err := w.database.update(func(tx *bolt.Tx) error {
		err := errors.Join(change(tx), putProgress(tx, next))
		if err == nil && next.Notes == 0 {
			err = dropBucket(tx, notesBucket)
		}
		if err == nil && !next.Finished {
			err = dropBucket(tx, resultBucket)
		}
		return err
	})
	if err != nil {
		return writeError(path, err)
	}
	w.contents = next
	return nil
}

// Close frees the run for another Writer. A second call does nothing.
func (w *Writer) Close() error {
	if w.database == nil {
		return nil
	}
	err := errors.Join(w.database.close(), w.lock.Close())
	w.database = nil
	return err
}
