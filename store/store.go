// Package store keeps a run in a folder, in a bbolt database that one process
// writes and any number read at the same time. docs/formats.md has the format.
package store

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"time"

	"github.com/heurtune/heurtune/store/internal/pages"
)

// FileName is the name of the database in a run's folder.
const FileName = "run.db"

// format is the version of the layout that this package writes. Every record
// of an earlier format is valid in it, so an older run needs no conversion.
const format = 2

// repairAdvice ends every message about damage.
const repairAdvice = "'heurtune repair RUN --out NEW' saves what is intact"

// These errors come wrapped with the folder's name.
var (
	ErrExists = errors.New("already holds a run")
	ErrNoRun  = errors.New("holds no run")
	ErrBusy   = errors.New("is in use by another heurtune process")
)

// Header says what a run is.
type Header struct {
	// Config is the resolved config.
	Config                       json.RawMessage
	GameRevision, MethodRevision int
	// Fingerprint has a hash of each file that the game depends on.
	Fingerprint map[string]string
	Created     time.Time
	// Finishing says that the user ended the search early.
	Finishing bool
}

type newerFormat int

func (f newerFormat) Error() string {
	return fmt.Sprintf("has format %d, and this heurtune reads only formats up to %d: install a newer one", int(f), format)
}

// readError words a failure to read the database at path as one line.
func readError(path string, err error) error {
	var damage pages.Damage
	var newer newerFormat
	switch {
	case err == nil:
		return nil
	case errors.Is(err, pages.ErrForeign):
		return fmt.Errorf("%s is not a heurtune run, or is damaged beyond recognition; %s", path, repairAdvice)
	case errors.As(err, &damage):
		return fmt.Errorf("%s is damaged: %w; %s", path, damage, repairAdvice)
	case errors.As(err, &newer):
		return fmt.Errorf("%s %w", path, newer)
	}
	return fmt.Errorf("cannot read %s: %w", path, cause(err))
}

func isDamage(err error) bool { return errors.As(err, new(pages.Damage)) }

func writeError(path string, err error) error {
	return fmt.Errorf("cannot write to %s: %w", path, cause(err))
}

// cause drops the system call and the path, which the caller words itself.
func cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	// bbolt reports a failure to grow the file as text, with the path in it.
	if text := err.Error(); strings.HasPrefix(text, "file resize error: ") {
		return errors.New(text[strings.LastIndex(text, ": ")+2:])
	}
	return err
}
