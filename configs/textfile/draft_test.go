package textfile_test

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/heurtune/heurtune/configs/textfile"
)

func wantFiles(t *testing.T, want ...string) {
	t.Helper()
	got, err := filepath.Glob("*")
	must(t, err)
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWriteRemovesWhatAKilledWriterLeft(t *testing.T) {
	t.Chdir(t.TempDir())
	var left []string
	must(t, textfile.Stream("out", func(io.Writer) (err error) {
		left, err = filepath.Glob(".*")
		return err
	}))
	if len(left) != 2 {
		t.Fatalf("a writer has %q, not a lock and a draft", left)
	}
	// A kill leaves the lock file, with or without the draft, and frees the lock.
	for _, names := range [][]string{left, left[:1]} {
		for _, name := range names {
			must(t, os.WriteFile(name, nil, 0o666))
		}
		must(t, textfile.Write("out", nil))
		wantFiles(t, "out")
	}
}

func TestDraftWithoutALockIsRemovedOnlyWhenOld(t *testing.T) {
	t.Chdir(t.TempDir())
	draft := func(letter string) string { return ".heurtune-" + strings.Repeat(letter, 26) + ".tmp" }
	for name, age := range map[string]time.Duration{draft("A"): time.Minute, draft("B"): 2 * time.Hour, ".heurtune-mine.tmp": 2 * time.Hour} {
		must(t, os.WriteFile(name, nil, 0o666))
		must(t, os.Chtimes(name, time.Time{}, time.Now().Add(-age)))
	}
	must(t, textfile.Write("out", nil))
	wantFiles(t, draft("A"), ".heurtune-mine.tmp", "out")
}

func TestStalledWriterKeepsItsDraft(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, textfile.Stream("slow", func(io.Writer) error {
		names, err := filepath.Glob(".*")
		must(t, err)
		for _, name := range names {
			must(t, os.Chtimes(name, time.Time{}, time.Unix(1, 0)))
		}
		return textfile.Write("quick", nil)
	}))
	wantFiles(t, "quick", "slow")
}

func TestWritersShareAFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	var writers errgroup.Group
	writers.SetLimit(8)
	for i := range 200 {
		writers.Go(func() error { return textfile.Write(strconv.Itoa(i%2), nil) })
	}
	must(t, writers.Wait())
	wantFiles(t, "0", "1")
}
