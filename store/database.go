package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime/debug"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/heurtune/heurtune/store/internal/pages"
)

// growth is how much the file grows at a time; bbolt's default is 16 MB.
const growth = 256 << 10

// database is bbolt, open for writing, with its faults turned into errors.
type database struct {
	bolt     *bolt.DB
	identity fs.FileInfo
	// broken is set by a panic, after which bbolt may hold its mutexes for ever.
	broken error
}

// openDatabase needs a file that is absent or has passed the reader's check. It
// maps extent bytes at least, since free pages may lie past the end of the file.
func openDatabase(path string, extent int) (*database, error) {
	d := &database{}
	err := d.guard(func() (err error) {
		// The timeout is the least that bbolt takes for "do not wait".
		d.bolt, err = bolt.Open(path, 0o666, &bolt.Options{
			Timeout: time.Nanosecond, PageSize: pages.Size, InitialMmapSize: extent, NoStatistics: true,
		})
		return err
	})
	if err != nil {
		return nil, err
	}
	d.bolt.AllocSize = growth
	if d.identity, err = os.Stat(path); err != nil {
		return nil, errors.Join(err, d.close())
	}
	return d, nil
}

func (d *database) update(change func(*bolt.Tx) error) error {
	// The system would let us go on writing to a file that nobody can open.
	if now, err := os.Stat(d.bolt.Path()); err != nil || !os.SameFile(now, d.identity) {
		return errors.New("it was moved, removed or replaced while in use")
	}
	return d.guard(func() error { return d.bolt.Update(change) })
}

func (d *database) close() error {
	if d.broken == nil {
		return d.guard(d.bolt.Close)
	}
	return nil // the write that broke it has said so
}

// guard catches what bbolt does when its mapped file is damaged while open.
func (d *database) guard(call func() error) (err error) {
	if d.broken != nil {
		return d.broken
	}
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if reason := recover(); reason != nil {
			d.broken = fmt.Errorf("it was damaged while in use (%v); %s", reason, repairAdvice)
			err = d.broken
		}
	}()
	return call()
}
