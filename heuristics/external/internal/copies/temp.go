package copies

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/heurtune/heurtune/heuristics/external/internal/child"
)

const tempPrefix, lockName, snapshotName = "heurtune-copies-", "lock", "snapshot"

// tempFolder holds a snapshot and its copies. Its owner holds a lock in it, which
// the system releases however the owner ends.
type tempFolder struct {
	path      string // without links
	lock      *flock.Flock
	stopWatch func()
}

func newTempFolder() (*tempFolder, error) {
	parent, err := filepath.Abs(os.TempDir())
	if err == nil {
		parent, err = filepath.EvalSymlinks(parent)
	}
	if err != nil {
		return nil, err
	}
	removeOrphans(parent)
	path, err := os.MkdirTemp(parent, tempPrefix)
	if err != nil {
		return nil, err
	}
	t := &tempFolder{path: path, lock: flock.New(filepath.Join(path, lockName)), stopWatch: child.RemoveAtDeath(path)}
	if err := t.lock.Lock(); err != nil {
		return nil, errors.Join(err, t.remove())
	}
	return t, nil
}

func (t *tempFolder) remove() error {
	defer t.stopWatch()
	return errors.Join(t.lock.Close(), remove(t.path))
}

// removeOrphans clears up after a process that died together with its watchdog.
func removeOrphans(parent string) {
	entries, _ := os.ReadDir(parent)
	for _, entry := range entries {
		if path := filepath.Join(parent, entry.Name()); strings.HasPrefix(entry.Name(), tempPrefix) && entry.IsDir() && isOrphan(path) {
			_ = remove(path) // It may be another user's.
		}
	}
}

func isOrphan(path string) bool {
	// The owner of a new folder without a snapshot may not have taken its lock yet.
	if _, err := os.Lstat(filepath.Join(path, snapshotName)); err != nil {
		if info, err := os.Lstat(path); err != nil || time.Since(info.ModTime()) < time.Hour {
			return false
		}
	}
	lock := flock.New(filepath.Join(path, lockName), flock.SetFlag(os.O_RDWR))
	defer func() { _ = lock.Close() }()
	free, err := lock.TryLock()
	return free || errors.Is(err, fs.ErrNotExist)
}

// remove also removes folders that a build has made read-only.
func remove(path string) error {
	if os.RemoveAll(path) == nil {
		return nil
	}
	if parent, err := os.OpenRoot(filepath.Dir(path)); err == nil {
		_ = fs.WalkDir(parent.FS(), filepath.Base(path), func(name string, entry fs.DirEntry, _ error) error {
			if entry != nil && entry.IsDir() {
				_ = parent.Chmod(name, 0o700)
			}
			return nil
		})
		_ = parent.Close()
	}
	return os.RemoveAll(path)
}
