//go:build unix

package copies

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

func check(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

// write makes a link for a text that starts with an arrow.
func write(t *testing.T, folder string, files map[string]string) {
	t.Helper()
	for name, text := range files {
		path := filepath.Join(folder, name)
		check(t, os.MkdirAll(filepath.Dir(path), 0o700))
		if target, isLink := strings.CutPrefix(text, "-> "); isLink {
			check(t, os.Symlink(target, path))
		} else {
			check(t, os.WriteFile(path, []byte(text), 0o600))
		}
	}
}

func read(t *testing.T, folder string) map[string]string {
	t.Helper()
	files := map[string]string{}
	check(t, fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if target, notLink := os.Readlink(filepath.Join(folder, name)); notLink == nil {
			files[name] = "-> " + target
		} else if err == nil && !entry.IsDir() {
			text, err := os.ReadFile(filepath.Join(folder, name))
			files[name] = string(text)
			return err
		}
		return err
	}))
	return files
}

func wantFiles(t *testing.T, folder string, want map[string]string) {
	t.Helper()
	if got := read(t, folder); !maps.Equal(got, want) {
		t.Errorf("%s\n has %q\nwant %q", folder, got, want)
	}
}

type fixture struct {
	*Store[string]
	t      *testing.T
	temp   string
	builds atomic.Int32
}

// newFixture also checks that the store leaves nothing behind.
func newFixture(t *testing.T, files map[string]string) *fixture {
	folder := Folder{Path: filepath.Join(t.TempDir(), "bot"), LeaveOut: func(path string, _ bool) bool { return filepath.Base(path) == "skip" }}
	f := &fixture{Store: &Store[string]{Folder: folder}, t: t, temp: t.TempDir()}
	t.Setenv("TMPDIR", f.temp)
	write(t, folder.Path, files)
	f.Join()
	t.Cleanup(func() {
		check(t, f.Leave())
		if left, _ := os.ReadDir(f.temp); len(left) > 0 {
			t.Errorf("%v is left", left)
		}
	})
	return f
}

// hold writes the key into the file called source.
func (f *fixture) hold(key string) *Copy[string] {
	c, err := f.Hold(f.t.Context(), key, func(site Site) (string, error) {
		f.builds.Add(1)
		return key, site.Replace("source", []byte(key))
	})
	if err != nil {
		f.t.Error(err)
	}
	return c
}

func TestWorkersShareBuildsAndMayHoldTwoCopies(t *testing.T) {
	const keys = 5
	f := newFixture(t, map[string]string{"source": "old"})
	f.Keep(keys)
	var workers sync.WaitGroup
	for worker := range 8 {
		workers.Go(func() {
			for turn := range 20 {
				pair := []*Copy[string]{f.hold(strconv.Itoa(turn % keys)), f.hold(strconv.Itoa((turn + worker) % keys))}
				for _, c := range pair {
					wantFiles(t, c.Path, map[string]string{"source": c.Outcome})
					f.Release(c)
				}
			}
		})
	}
	if workers.Wait(); f.builds.Load() != keys {
		t.Errorf("%d builds for %d keys", f.builds.Load(), keys)
	}
}

func TestOldCopiesMakeRoomAndLeaveNoTrace(t *testing.T) {
	files := map[string]string{"source": "old", "same size": "abc", "lib/gone": "x", "link": "-> source"}
	f := newFixture(t, files)
	f.Keep(3)
	held, paths := f.hold("held"), map[string]bool{}
	write(t, f.Folder.Path, map[string]string{"same size": "new", "later": "not in the snapshot"})
	for i := range 30 {
		c := f.hold(strconv.Itoa(i))
		files["source"], paths[c.Path] = c.Outcome, true
		wantFiles(t, c.Path, files)
		check(t, os.RemoveAll(filepath.Join(c.Path, "lib")), os.Remove(filepath.Join(c.Path, "link")))
		write(t, c.Path, map[string]string{"same size": "xyz", "lib": "a file", "link": "-> lib", "out/product": "stale"})
		check(t, os.Chmod(filepath.Join(c.Path, "out"), 0o500))
		f.Release(c)
	}
	files["source"] = "held"
	wantFiles(t, held.Path, files)
	// The three that are kept, the held one, the snapshot and the lock.
	if entries, _ := os.ReadDir(filepath.Dir(held.Path)); len(entries) != 6 || len(paths) != 30 {
		t.Errorf("30 copies had %d paths, and left %v", len(paths), entries)
	}
}

func TestABuildThatWasCutShortIsMadeAgain(t *testing.T) {
	f := newFixture(t, map[string]string{"source": "old"})
	_, err := f.Hold(t.Context(), "key", func(site Site) (string, error) {
		write(t, site.Path, map[string]string{"half": "a product"})
		return "", context.Canceled
	})
	if !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	wantFiles(t, f.hold("key").Path, map[string]string{"source": "key"})
}

func TestNothingInACopyLeadsBack(t *testing.T) {
	f := newFixture(t, map[string]string{"real/weights": "old", "skip/history": "long", "../common/data": "outside"})
	home := f.Folder.Path
	write(t, home, map[string]string{
		"source": "-> " + home + "/real/weights", "round": "-> ../bot/real", "unbuilt": "-> " + home + "/out", "up": "-> ..",
		"lib": "-> ../common", "../common/back": "-> ../bot/real", "Makefile": "cd " + home + "/real", "binary": "\x00 " + home,
	})
	before := read(t, filepath.Dir(home))
	for _, key := range []string{"in a new copy", "in one that is used again"} {
		c := f.hold(key + " " + home)
		wantFiles(t, c.Path, map[string]string{
			"source": "-> real/weights", "real/weights": key + " " + c.Path, "round": "-> real", "unbuilt": "-> out",
			"lib/data": "outside", "lib/back": "-> ../real", "Makefile": "cd " + c.Path + "/real", "binary": "\x00 " + home,
		})
		write(t, c.Path, map[string]string{"round/log": "x", "unbuilt": "x", "lib/data": "x", "lib/back/more": "x"})
		f.Release(c)
	}
	wantFiles(t, filepath.Dir(home), before)
}

func TestProductsAreOldestAndTheEditedFileIsNewest(t *testing.T) {
	f := newFixture(t, map[string]string{"source": "old", "product": "\x00", "ancient": "text", "future": "text"})
	for name, year := range map[string]int{"product": 2200, "ancient": 1980, "future": 2200} {
		check(t, os.Chtimes(filepath.Join(f.Folder.Path, name), time.Time{}, time.Date(year, 1, 1, 0, 0, 0, 0, time.UTC)))
	}
	c, last := f.hold("new"), time.Time{}
	for _, name := range []string{"product", "ancient", "future", "source"} {
		info, err := os.Stat(filepath.Join(c.Path, name))
		if check(t, err); info.ModTime().Sub(last) < time.Second {
			t.Errorf("%s is of %v, and the file before it of %v", name, info.ModTime(), last)
		}
		last = info.ModTime()
	}
}

func TestALargeFolderIsRefused(t *testing.T) {
	f := newFixture(t, map[string]string{"skip": "", "data": ""})
	check(t, os.Truncate(filepath.Join(f.Folder.Path, "skip"), 2*mostBytes), os.Truncate(filepath.Join(f.Folder.Path, "data"), mostBytes), f.Folder.Check())
	write(t, f.Folder.Path, map[string]string{"more": "x"})
	_, err := f.Hold(t.Context(), "key", nil)
	for _, err := range []error{err, f.Folder.Check()} {
		if !strings.Contains(fmt.Sprint(err), "limit of 20000 files and 512 MiB at more") {
			t.Errorf("got %v", err)
		}
	}
}

func TestOnlyOrphansAreSwept(t *testing.T) {
	f := newFixture(t, map[string]string{"source": "old"})
	live := f.hold("live")
	write(t, f.temp, map[string]string{
		tempPrefix + "dead/lock": "", tempPrefix + "dead/snapshot/source": "", tempPrefix + "young/lock": "", "another's/snapshot/source": "",
	})
	next := &fixture{Store: &Store[string]{Folder: f.Folder}, t: t}
	next.Join()
	next.hold("next")
	check(t, next.Leave())
	wantFiles(t, live.Path, map[string]string{"source": "live"})
	for name, stays := range map[string]bool{tempPrefix + "dead": false, tempPrefix + "young": true, "another's": true} {
		if _, err := os.Stat(filepath.Join(f.temp, name)); (err == nil) != stays {
			t.Errorf("%s: %v", name, err)
		}
		check(t, os.RemoveAll(filepath.Join(f.temp, name)))
	}
}
