package store

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"github.com/heurtune/heurtune/configs/textfile"
	"github.com/heurtune/heurtune/store/internal/record"
)

// checkedBytes is how much of each bucket Open checks, newest first: all of a
// usual run, and a bounded part of a huge one.
const checkedBytes = 32 << 20

// Create starts a run in folder, which it makes if need be. It fails with
// [ErrExists] if the folder holds one. The run appears whole or not at all.
func Create(folder string, header Header) (*Writer, error) {
	return create(folder, func(draft *database) error {
		return draft.update(func(tx *bolt.Tx) error {
			return errors.Join(putProgress(tx, record.Contents{}), putHeader(tx, header))
		})
	})
}

// create makes the run that fill writes into an empty database.
func create(folder string, fill func(draft *database) error) (*Writer, error) {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return nil, fmt.Errorf("cannot make the folder %s: %w", folder, cause(err))
	}
	if err := checkVacant(folder); err != nil {
		return nil, err
	}
	return newWriter(folder, func() error {
		if err := checkVacant(folder); err != nil { // again, now that no rival can come
			return err
		}
		return publish(folder, fill)
	})
}

// Open continues the run in folder. It fails with [ErrNoRun] if there is none,
// and with [ErrBusy] if another Writer has it. It changes nothing in the run.
func Open(folder string) (*Writer, error) {
	if _, err := locate(folder); err != nil {
		return nil, err
	}
	return newWriter(folder, func() error { return nil })
}

// newWriter calls prepare with the lock held, and then opens the database.
func newWriter(folder string, prepare func() error) (*Writer, error) {
	lock, err := acquire(folder)
	if err != nil {
		return nil, err
	}
	w := &Writer{folder: folder, lock: lock}
	if err = prepare(); err == nil {
		err = w.load()
	}
	if err != nil {
		return nil, errors.Join(err, lock.Close())
	}
	return w, nil
}

// load checks the file before bbolt, which trusts it, sees it.
func (w *Writer) load() error {
	r, err := openReader(w.folder)
	if err != nil {
		return err
	}
	defer r.close()
	snapshot, err := r.snapshot()
	if err := cmp.Or(err, snapshot.Damage); err != nil {
		return err
	}
	if err := r.check(); err != nil {
		return readError(r.path, err)
	}
	w.header, w.contents = snapshot.Header, r.contents
	switch w.database, err = openDatabase(r.path, r.view.Extent()); {
	case errors.Is(err, bolterrors.ErrTimeout):
		return fmt.Errorf("%s %w", w.folder, ErrBusy)
	case err != nil:
		return writeError(r.path, err)
	}
	return nil
}

// check also looks for numbered records that a damaged page no longer lists.
// They come newest first, so the first of a kind that did not come is either
// missing or beyond checkedBytes.
func (r *reader) check() error {
	next := []int{r.contents.Generations, r.contents.Generations, r.contents.Notes}
	awaited := func() [][][]byte {
		return [][][]byte{overviewSlot(next[0]).path, candidatesSlot(next[1]).path, notesSlot(next[2]).path}
	}
	err := r.view.Check(checkedBytes, func(path [][]byte, data []byte) error {
		if kind := slices.IndexFunc(awaited(), func(p [][]byte) bool { return slices.EqualFunc(p, path, bytes.Equal) }); kind >= 0 {
			next[kind]--
		}
		return verifyRecord(path, data)
	})
	for kind, path := range awaited() {
		if err == nil && next[kind] > 0 {
			data, readErr := r.view.Get(path...)
			err = cmp.Or(readErr, verifyRecord(path, data))
		}
	}
	return err
}

func checkVacant(folder string) error {
	if _, err := os.Lstat(filepath.Join(folder, FileName)); err == nil {
		return fmt.Errorf("%s %w", folder, ErrExists)
	}
	return nil
}

// publish builds the database under another name, and renames it when whole.
func publish(folder string, fill func(*database) error) error {
	path := filepath.Join(folder, FileName)
	draft := path + ".new"
	err := writeDraft(draft, fill)
	if err == nil {
		err = textfile.Rename(draft, path)
	}
	if err != nil {
		_ = os.Remove(draft) // the next Create would remove it too
		return writeError(path, err)
	}
	return nil
}

func writeDraft(path string, fill func(*database) error) error {
	if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	draft, err := openDatabase(path, 0)
	if err != nil {
		return err
	}
	return errors.Join(fill(draft), draft.close())
}
