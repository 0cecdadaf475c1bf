package store

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"github.com/heurtune/heurtune/store/internal/pages"
	"github.com/heurtune/heurtune/store/internal/record"
	"github.com/heurtune/heurtune/tuner"
)

// reader reads a database that may be growing. It takes no lock, so a reader
// and the writer never wait for each other.
type reader struct {
	path     string
	file     *os.File
	view     *pages.View
	contents record.Contents // as of view
}

// locate returns the path of the folder's database, if there is one.
func locate(folder string) (string, error) {
	path := filepath.Join(folder, FileName)
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, syscall.ENOTDIR):
		return "", fmt.Errorf("%s %w: it is not a folder", folder, ErrNoRun)
	case errors.Is(err, fs.ErrNotExist):
		return "", fmt.Errorf("%s %w: there is no %s", folder, ErrNoRun, path)
	case err != nil:
	case !info.Mode().IsRegular():
		err = errors.New("it is not a file")
	}
	return path, readError(path, err)
}

func openReader(folder string) (*reader, error) {
	path, err := locate(folder)
	if err != nil {
		return nil, err
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, readError(path, err)
	}
	r := &reader{path: path, file: file}
	if err := r.atOnce(func() error { return nil }); err != nil {
		r.close()
		return nil, err
	}
	return r, nil
}

func (r *reader) close() { _ = r.file.Close() } // nothing was written

// atOnce moves to the latest commit and calls read, again if another commit
// came meanwhile. Reading is much quicker than committing, so that is rare.
func (r *reader) atOnce(read func() error) error {
	for {
		view, err := pages.NewView(r.file)
		if err != nil {
			return readError(r.path, err)
		}
		r.view = view
		if err = r.readContents(); err == nil {
			err = read()
		}
		if view.Current() {
			return readError(r.path, err)
		}
	}
}

func (r *reader) readContents() error {
	if data, err := r.view.Get(formatSlot.path...); err == nil && data == nil {
		return pages.ErrForeign
	}
	stored, err := formatSlot.get(r.view)
	if err != nil {
		return err
	}
	if stored < 1 || stored > format {
		return newerFormat(stored)
	}
	progress, err := progressSlot.get(r.view)
	r.contents = progress.Value
	return err
}

// lasting reads a record that never changes. Its checksum covers its path, so
// it is right even from a view that the writer has left behind.
func lasting[T any](r *reader, s slot[T]) (T, error) {
	value, err := s.get(r.view)
	if err != nil {
		err = r.atOnce(func() (err error) {
			value, err = s.get(r.view)
			return err
		})
	}
	return value, err
}

func (r *reader) snapshot() (s Snapshot, err error) {
	err = r.atOnce(func() (err error) {
		s = Snapshot{Elapsed: r.contents.Elapsed}
		return cmp.Or(r.readHeader(&s), r.readCheckpoint(&s), r.readResult(&s))
	})
	if err != nil {
		return Snapshot{}, err
	}
	s.Damage = readError(r.path, s.Damage)
	return s, nil
}

func (r *reader) readHeader(s *Snapshot) error {
	header, err := headerSlot.get(r.view)
	if isDamage(err) {
		if spare, spareErr := spareSlot.get(r.view); spareErr == nil {
			header, s.Damage, err = spare, err, nil
		}
	}
	s.Header = Header(header.Value)
	return err
}

func (r *reader) readCheckpoint(s *Snapshot) error {
	last := r.contents.Generations
	if last == 0 {
		return nil
	}
	checkpoint, err := checkpointSlot.get(r.view)
	if s.Checkpoint = checkpoint.Value; err == nil && s.Checkpoint.Generation != last {
		err = badRecord(checkpointSlot.path) // a damaged link leads to an older copy
	}
	if isDamage(err) {
		if overview, overviewErr := overviewSlot(last).get(r.view); overviewErr == nil && overview.Number == last {
			s.Checkpoint, s.Damage, err = checkpointFrom(overview), err, nil
		}
	}
	return err
}

// checkpointFrom returns as much of a checkpoint as an overview tells.
func checkpointFrom(o tuner.Overview) tuner.Checkpoint {
	return tuner.Checkpoint{
		Generation: o.Number, Games: o.Games, Elapsed: o.Elapsed, Score: o.Score, Recommended: o.Recommended, Leader: o.Recommended,
		Answer: tuner.Trend{Games: o.AnswerGames, Mean: o.AnswerTrend},
	}
}

func (r *reader) readResult(s *Snapshot) error {
	if !r.contents.Finished {
		return nil
	}
	document, err := resultSlot.get(r.view)
	if err == nil && json.Unmarshal(document.Value, &s.Result) != nil {
		err = badRecord(resultSlot.path)
	}
	if isDamage(err) {
		s.Result, s.ResultLost, s.Damage, err = nil, true, err, nil
	}
	return err
}
