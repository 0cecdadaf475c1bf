package textfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Write replaces the file at path with data in one step. An existing file
// keeps its mode, and a symbolic link keeps pointing at it. A device or a pipe
// cannot be replaced, and is written to.
func Write(path string, data []byte) error {
	return Stream(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// Stream is [Write] for content that need not be in memory all at once.
func Stream(path string, content func(io.Writer) error) error {
	target := path
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		target = resolved
	}
	old, err := os.Stat(target)
	if err == nil && !old.Mode().IsRegular() {
		device, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		return errors.Join(content(device), device.Close())
	}
	removeAbandonedDrafts(filepath.Dir(target))
	draft, release := reserveDraft(filepath.Dir(target))
	defer release()
	if err = writeDraft(draft, content, old); err == nil {
		err = Rename(draft, target)
	}
	if err != nil {
		if inDraft, ok := errors.AsType[*fs.PathError](err); ok {
			err = inDraft.Err // the draft's name would only confuse
		}
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}

// writeDraft gives the draft the mode of old, unless that is nil.
func writeDraft(path string, content func(io.Writer) error, old fs.FileInfo) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if old != nil {
		err = file.Chmod(old.Mode())
	}
	if err == nil {
		err = content(file)
	}
	return errors.Join(err, file.Sync(), file.Close())
}
