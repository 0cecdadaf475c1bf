package store

import (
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
		err = pages.ErrForeign
	case info.Size() == 0:
		err = pages.Damage("it is empty")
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
	r.contents, err = progressSlot.get(r.view)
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
	var header record.HeaderFields
	var result []byte
	err = r.atOnce(func() (err error) {
		s, result = Snapshot{Elapsed: r.contents.Elapsed}, nil
		header, err = headerSlot.get(r.view)
		if err == nil && r.contents.Generations > 0 {
			s.Checkpoint, err = checkpointSlot.get(r.view)
		}
		if err == nil && r.contents.Finished {
			result, err = resultSlot.get(r.view)
		}
		return err
	})
	if err != nil {
		return Snapshot{}, err
	}
	if result != nil && json.Unmarshal(result, &s.Result) != nil {
		return Snapshot{}, readError(r.path, badRecord(resultSlot.path))
	}
	s.Header = Header(header)
	return s, nil
}

// notes is for the writer alone: under anyone else, notes come and go.
func (r *reader) notes() (notes []tuner.Note, err error) {
	for batch := 1; batch <= r.contents.Notes; batch++ {
		more, err := notesSlot(batch).get(r.view)
		if err != nil {
			return nil, readError(r.path, err)
		}
		notes = append(notes, more...)
	}
	return notes, nil
}

func (r *reader) generation(number int) (g tuner.Generation, err error) {
	if g.Overview, err = lasting(r, overviewSlot(number)); err == nil {
		g.Candidates, err = lasting(r, candidatesSlot(number))
	}
	return g, err
}
