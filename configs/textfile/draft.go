package textfile

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"time"

	"github.com/gofrs/flock"
	"github.com/rogpeppe/go-internal/robustio"
)

// A draft's writer holds a lock on a second file, because Windows cannot rename
// a file that is open. The system frees the lock if the writer is killed.
const draftSuffix, lockSuffix = ".tmp", ".lock"

// abandonedAfter is how long a draft that has no lock file may go unchanged.
const abandonedAfter = time.Hour

var draftFile = regexp.MustCompile(`^(\.heurtune-[A-Z2-7]{26,})\.(tmp|lock)$`)

// Rename moves a whole, synced draft to its place in the same folder, so that
// the new name outlasts a power cut. On Windows it waits up to two seconds for
// a reader or a virus scanner to let go of either file.
func Rename(draft, target string) error {
	if err := robustio.Rename(draft, target); err != nil {
		if link, ok := errors.AsType[*os.LinkError](err); ok {
			return &fs.PathError{Op: link.Op, Path: target, Err: link.Err}
		}
		return err
	}
	// The folder may be new itself, so the one that names it is synced too.
	folder := filepath.Dir(target)
	for _, path := range []string{folder, filepath.Join(folder, "..")} {
		if dir, err := os.Open(path); err == nil {
			_ = dir.Sync() // some systems cannot, and the file is in place all the same
			_ = dir.Close()
		}
	}
	return nil
}

// reserveDraft returns a new path in folder, which no other process removes
// before release is called. Release removes whatever is left there.
func reserveDraft(folder string) (path string, release func()) {
	stem := filepath.Join(folder, ".heurtune-"+rand.Text())
	// NFS grants an exclusive lock only on a file that is open for writing.
	lock := flock.New(stem+lockSuffix, flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666))
	switch locked, err := lock.TryLock(); {
	case err != nil: // where nothing can be locked, only its age protects the draft
		_ = os.Remove(lock.Path())
	case !locked: // another writer took the new file for a leftover, and removes it
		return reserveDraft(folder)
	}
	return stem + draftSuffix, func() { discard(stem, lock) }
}

// removeAbandonedDrafts clears away what killed writers left in folder.
func removeAbandonedDrafts(folder string) {
	entries, _ := os.ReadDir(folder) // a folder that cannot be listed may still be written
	for _, entry := range entries {
		match := draftFile.FindStringSubmatch(entry.Name())
		if match == nil || !entry.Type().IsRegular() {
			continue
		}
		stem := filepath.Join(folder, match[1])
		probe := flock.New(stem+lockSuffix, flock.SetFlag(os.O_RDONLY))
		abandoned, err := probe.TryRLock()
		if errors.Is(err, fs.ErrNotExist) {
			info, err := entry.Info()
			abandoned = err == nil && time.Since(info.ModTime()) > abandonedAfter
		}
		if abandoned {
			discard(stem, probe)
		}
	}
}

// discard ignores failures, since the next write to the folder tries again.
func discard(stem string, lock *flock.Flock) {
	_ = os.Remove(stem + draftSuffix)
	_ = lock.Close()
	_ = os.Remove(lock.Path())
}
