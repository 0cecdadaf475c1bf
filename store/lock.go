package store

import (
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

const lockName = "run.lock"

// A reader's probe lasts microseconds, unless its process is stopped.
const (
	probePause = 2 * time.Millisecond
	probeWaits = 250
)

// acquire takes the run's lock, which the system frees if the process dies.
// Only a writer holds it exclusively, which tells a writer from a probe. NFS
// grants an exclusive lock only on a file that is open for writing.
func acquire(folder string) (*flock.Flock, error) {
	lock := flock.New(filepath.Join(folder, lockName), flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666))
	for waits := 1; ; waits++ {
		locked, err := lock.TryLock()
		switch {
		case err != nil:
			return nil, writeError(folder, err)
		case locked:
			return lock, nil
		case isLocked(folder):
			return nil, fmt.Errorf("%s %w", folder, ErrBusy)
		case waits%probeWaits == 0:
			// Leave the old file to a stopped reader. Should two writers both do so,
			// bbolt's lock on the database admits one. Where this fails, go on waiting.
			_ = os.Remove(lock.Path())
		}
		time.Sleep(probePause)
	}
}

// isLocked reports whether a writer holds the run. Even on NFS, a shared lock
// needs a file that is open only for reading.
func isLocked(folder string) bool {
	probe := flock.New(filepath.Join(folder, lockName), flock.SetFlag(os.O_RDONLY))
	free, err := probe.TryRLock()
	_ = probe.Close() // it wrote nothing
	return err == nil && !free
}
