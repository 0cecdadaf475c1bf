package copies

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"
)

// productTime is the date of every binary file in a copy, and text files are newer.
// So make rebuilds all that it can, also what depends on a header that it does not know of.
var productTime = time.Date(2001, 1, 1, 0, 0, 0, 0, time.UTC)

// longestRedirected is the size of the largest file whose paths are led into the copy.
const longestRedirected = 1 << 20

// snapshot is a user's folder as it once was.
type snapshot struct {
	top   *node
	paths pathFinder
	// leadingBack has the files that hold the folder's path, by name.
	leadingBack map[string]*node
}

// snapshot copies the folder to path, where the contents of the result's files then lie.
func (f Folder) snapshot(ctx context.Context, path string) (*snapshot, error) {
	top, err := f.list()
	if err != nil {
		return nil, err
	}
	// Every date is in the past, so that a later write shows, and an edited file is the newest.
	const coarsestClock = 2 * time.Second
	earliest, latest := productTime.Add(coarsestClock), time.Now().Add(-coarsestClock)
	_ = top.each("", func(_ string, file *node) error {
		switch {
		case IsBinary(file.from):
			file.modified = productTime
		case file.modified.Before(earliest):
			file.modified = earliest
		case file.modified.After(latest):
			file.modified = latest
		}
		return ctx.Err()
	})
	if err := top.create(ctx, path, unlessOutOfReach); err != nil {
		return nil, err
	}
	top.adopt(path)
	s := &snapshot{top, newPathFinder(f.Path), map[string]*node{}}
	return s, top.each("", func(name string, file *node) error {
		if file.size <= longestRedirected && !IsBinary(file.from) {
			if text := string(readStart(file.from, longestRedirected)); s.paths.redirect(text, "") != text {
				s.leadingBack[name] = file
			}
		}
		return ctx.Err()
	})
}

// copyTo makes path a fresh copy, out of whatever is there.
func (s *snapshot) copyTo(ctx context.Context, path string) error {
	if err := s.top.restore(ctx, path); err != nil {
		return err
	}
	for name, file := range s.leadingBack {
		text, err := os.ReadFile(file.from)
		if err != nil {
			return err
		}
		copied := filepath.Join(path, name)
		if err := errors.Join(replace(copied, s.paths.redirect(string(text), path)), os.Chtimes(copied, file.modified, file.modified)); err != nil {
			return err
		}
	}
	return nil
}

// adopt makes n describe what was created at path, and reports whether that exists.
func (n *node) adopt(path string) bool {
	info, err := os.Lstat(path)
	if err == nil && n.mode.IsRegular() {
		n.from, n.size, n.mode, n.modified = path, info.Size(), info.Mode(), info.ModTime()
	}
	maps.DeleteFunc(n.children, func(name string, child *node) bool { return !child.adopt(filepath.Join(path, name)) })
	return err == nil
}

// create makes n at a path that is free. An error in opening a file passes through filter.
func (n *node) create(ctx context.Context, path string, filter func(error) error) error {
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case n.mode&fs.ModeSymlink != 0:
		return os.Symlink(n.from, path)
	case n.mode.IsRegular():
		content, err := os.Open(n.from)
		if err != nil {
			return filter(err)
		}
		return errors.Join(writeFile(path, n.mode, content), content.Close(), os.Chtimes(path, n.modified, n.modified))
	}
	if err := os.Mkdir(path, n.mode.Perm()); err != nil {
		return err
	}
	for name, child := range n.children {
		if err := child.create(ctx, filepath.Join(path, name), filter); err != nil {
			return err
		}
	}
	return nil
}

func writeFile(path string, mode fs.FileMode, content io.Reader) error {
	if mode&0o111 != 0 {
		// A process that was forked meanwhile would hold the file open, and it could not be run.
		syscall.ForkLock.RLock()
		defer syscall.ForkLock.RUnlock()
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode.Perm())
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	return errors.Join(err, file.Close())
}

// replace gives a file other content, and so today's date.
func replace(path, content string) error {
	info, err := os.Stat(path)
	if err == nil {
		err = os.Remove(path)
	}
	if err != nil {
		return err
	}
	return writeFile(path, info.Mode(), strings.NewReader(content))
}

// restore makes path what create would, and touches only what differs. That is
// far quicker than a new copy.
func (n *node) restore(ctx context.Context, path string) error {
	entries, same := n.compare(path)
	if !same {
		if err := remove(path); err != nil {
			return err
		}
		return n.create(ctx, path, func(err error) error { return err })
	}
	for _, entry := range entries {
		if n.children[entry.Name()] == nil {
			if err := remove(filepath.Join(path, entry.Name())); err != nil {
				return err
			}
		}
	}
	for name, child := range n.children {
		if err := child.restore(ctx, filepath.Join(path, name)); err != nil {
			return err
		}
	}
	return nil
}

// compare reports whether path is still n, apart from a folder's entries, which it returns.
func (n *node) compare(path string) (entries []fs.DirEntry, same bool) {
	info, err := os.Lstat(path)
	switch {
	case err != nil || info.Mode().Type() != n.mode.Type():
		return nil, false
	case info.IsDir():
		entries, err = os.ReadDir(path)
		return entries, err == nil && info.Mode()&0o200 != 0
	case info.Mode().IsRegular():
		return nil, info.Mode() == n.mode && info.Size() == n.size && info.ModTime().Equal(n.modified)
	}
	target, err := os.Readlink(path)
	return nil, err == nil && target == n.from
}

// diskUse estimates the bytes that a folder takes.
func diskUse(path string) (size int64) {
	const block = 4 << 10
	_ = filepath.WalkDir(path, func(_ string, entry fs.DirEntry, _ error) error {
		if entry != nil {
			if info, err := entry.Info(); err == nil {
				size += info.Size() + block
			}
		}
		return nil
	})
	return size
}
