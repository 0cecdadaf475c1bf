package copies

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// The limits of a folder, without what is left out.
const (
	mostFiles = 20_000
	mostBytes = 512 << 20
)

// Folder is a user's folder, which this package only reads.
type Folder struct {
	Path string // absolute
	// LeaveOut reports whether copies do without a file or a folder.
	LeaveOut func(path string, isFolder bool) bool
}

// node is a file, a folder or a symbolic link as it stands in a fresh copy.
type node struct {
	mode     fs.FileMode
	size     int64
	modified time.Time
	from     string           // where a file's content is, or a link's target
	children map[string]*node // nil unless it is a folder
}

// each visits the files under n, in the order of their names.
func (n *node) each(name string, visit func(name string, file *node) error) error {
	if n.mode.IsRegular() {
		return visit(name, n)
	}
	for _, child := range slices.Sorted(maps.Keys(n.children)) {
		if err := n.children[child].each(filepath.Join(name, child), visit); err != nil {
			return err
		}
	}
	return nil
}

// Check says why the folder cannot be copied, as soon as that is clear.
func (f Folder) Check() error {
	_, err := f.list()
	return err
}

// lister walks a Folder.
type lister struct {
	Folder
	// included has the folder itself, and then what its links bring in from outside.
	included     []inclusion
	files, bytes int64
}

// inclusion is a path without links, and its name in a copy.
type inclusion struct{ path, name string }

func (f Folder) list() (*node, error) {
	path, err := filepath.EvalSymlinks(f.Path)
	if err != nil {
		return nil, err
	}
	l := lister{Folder: f, included: []inclusion{{path, "."}}}
	return l.read(path, ".")
}

// read returns nil for what a copy does without, such as a socket, or a file
// that the program could not read either.
func (l *lister) read(path, name string) (*node, error) {
	info, err := os.Lstat(path)
	switch {
	case err != nil:
		return nil, unlessOutOfReach(err)
	case name != "." && (strings.HasPrefix(info.Name(), tempPrefix) || l.LeaveOut(path, info.IsDir())):
		return nil, nil
	case info.Mode()&fs.ModeSymlink != 0:
		return l.readLink(path, name)
	case info.IsDir():
		return l.readFolder(path, name)
	case info.Mode().IsRegular():
		return &node{mode: info.Mode().Perm() | 0o600, size: info.Size(), modified: info.ModTime(), from: path}, l.count(name, info.Size())
	}
	return nil, nil
}

func unlessOutOfReach(err error) error {
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission) {
		return nil
	}
	return err
}

func (l *lister) count(name string, size int64) error {
	l.files, l.bytes = l.files+1, l.bytes+size
	if l.files <= mostFiles && l.bytes <= mostBytes {
		return nil
	}
	return fmt.Errorf("each candidate needs a copy of %s, which passes the limit of %d files and %d MiB at %s: "+
		"give the bot and its config a folder of their own, and keep large data outside it", l.Path, mostFiles, mostBytes>>20, name)
}

func (l *lister) readFolder(path, name string) (*node, error) {
	entries, err := os.ReadDir(path)
	if err != nil && name != "." {
		return nil, unlessOutOfReach(err)
	}
	if err := errors.Join(err, l.count(name, 0)); err != nil {
		return nil, err
	}
	folder := &node{mode: fs.ModeDir | 0o700, children: map[string]*node{}}
	for _, entry := range entries {
		child, err := l.read(filepath.Join(path, entry.Name()), filepath.Join(name, entry.Name()))
		if err != nil {
			return nil, err
		}
		if child != nil {
			folder.children[entry.Name()] = child
		}
	}
	return folder, nil
}

// readLink sees to it that nothing is written through a link to outside the copy.
// A link to a compiled program stays, since that finds its libraries by its own path.
func (l *lister) readLink(path, name string) (*node, error) {
	target, dangling := filepath.EvalSymlinks(path)
	if dangling != nil { // It may lead to what the build makes.
		if target, _ = os.Readlink(path); !filepath.IsAbs(target) {
			target = filepath.Join(filepath.Dir(path), target)
		}
	}
	for _, in := range l.included {
		if rest, ok := Within(in.path, target); ok {
			relative, err := filepath.Rel(filepath.Dir(name), filepath.Join(in.name, rest))
			return &node{mode: fs.ModeSymlink, from: relative}, errors.Join(err, l.count(name, 0))
		}
	}
	if _, holdsFolder := Within(target, l.included[0].path); holdsFolder || dangling != nil {
		return nil, nil //nolint:nilerr // Such a link is left out.
	}
	if info, err := os.Stat(target); err == nil && info.Mode().IsRegular() && info.Mode()&0o111 != 0 && IsBinary(target) {
		return &node{mode: fs.ModeSymlink, from: target}, l.count(name, 0)
	}
	l.included = append(l.included, inclusion{target, name})
	return l.read(target, name)
}

// IsBinary reports whether a file is other than text, as a build's products are.
func IsBinary(path string) bool { return isBinary(readStart(path, 8<<10)) }

func isBinary(start []byte) bool {
	isUTF16 := bytes.HasPrefix(start, []byte("\xff\xfe")) || bytes.HasPrefix(start, []byte("\xfe\xff"))
	return bytes.IndexByte(start, 0) >= 0 && !isUTF16
}

// readStart returns nothing for a file that cannot be read.
func readStart(path string, size int64) []byte {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()
	start, _ := io.ReadAll(io.LimitReader(file, size))
	return start
}
