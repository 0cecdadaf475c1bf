//go:build unix

package store

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"syscall"
	"testing"
	"time"
)

// TestMain lets a test run this binary as a writer that meets a fault.
func TestMain(m *testing.M) {
	role := os.Getenv("STORE_TEST_CHILD")
	if role == "" {
		os.Exit(m.Run())
	}
	fmt.Println("ready")
	fmt.Println(actAsChild(role, os.Args[1]))
	os.Exit(0)
}

func actAsChild(role, folder string) error {
	if limit, err := strconv.ParseUint(role, 10, 64); err == nil {
		if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: limit, Max: limit}); err != nil {
			return err
		}
	}
	w, err := Create(folder, testHeader)
	for number := 1; err == nil; number++ {
		if err = w.commitOne(usual(number)); err == nil && role == "writer" {
			fmt.Println("stored")
		}
	}
	return err
}

func startChild(t *testing.T, role, folder string) (*exec.Cmd, *bufio.Scanner) {
	binary, err := os.Executable()
	must(t, err)
	child := exec.CommandContext(t.Context(), binary, folder)
	child.Env = append(os.Environ(), "STORE_TEST_CHILD="+role)
	out, err := child.StdoutPipe()
	must(t, err)
	must(t, child.Start())
	lines := bufio.NewScanner(out)
	same(t, lines.Scan(), true)
	return child, lines
}

// carryOn checks that folder has no run or a whole one, and returns its length.
func carryOn(t *testing.T, folder string) int {
	w, err := Open(folder)
	if errors.Is(err, ErrNoRun) {
		w, err = Create(folder, testHeader)
	}
	must(t, err)
	count, err := checkHistory(t, folder)
	must(t, err)
	same(t, saved(t, w).Checkpoint.Generation, count)
	must(t, w.commitOne(usual(count+1)))
	must(t, w.Close())
	return count
}

func TestKillAtAnyMomentLeavesNoRunOrAWholeOne(t *testing.T) {
	for step := range 25 {
		folder := filepath.Join(t.TempDir(), "run")
		child, lines := startChild(t, "writer", folder)
		stored := step / 5
		for range stored {
			same(t, lines.Scan(), true)
		}
		// The pause only varies where the kill lands: every place must pass.
		time.Sleep(time.Duration(step%5) * 500 * time.Microsecond)
		must(t, child.Process.Kill())
		wantError(t, child.Wait(), "killed")
		same(t, carryOn(t, folder) >= stored, true)
	}
}

func TestFullDiskKeepsTheLastGeneration(t *testing.T) {
	for limit, survives := range map[string]bool{"0": false, "10000": false, "20000": false, "300000": true} {
		folder := t.TempDir()
		child, lines := startChild(t, limit, folder)
		same(t, lines.Scan(), true)
		wantError(t, errors.New(lines.Text()), "cannot write to "+filepath.Join(folder, FileName)+": file too large")
		must(t, child.Wait())
		same(t, carryOn(t, folder) > 0, survives)
	}
}

func TestReadOnlyFolderCanBeReadButNotWritten(t *testing.T) {
	w, folder := newRun(t, 2)
	must(t, w.Close())
	if os.Geteuid() == 0 { // root may write anywhere
		for dir := folder; dir != filepath.Clean(os.TempDir()); dir = filepath.Dir(dir) {
			must(t, os.Chmod(dir, 0o755))
		}
		if err := syscall.Seteuid(65534); err != nil {
			t.Skip("cannot give up root's rights:", err)
		}
		defer func() { must(t, syscall.Seteuid(0)) }()
	} else {
		must(t, errors.Join(os.Chmod(filepath.Join(folder, lockName), 0o444), os.Chmod(folder, 0o555)))
		defer func() { must(t, os.Chmod(folder, 0o755)) }()
	}
	same(t, read(t, folder).Checkpoint.Generation, 2)
	_, err := Open(folder)
	wantError(t, err, "cannot write to "+folder+": permission denied")
	_, err = Create(filepath.Join(folder, "inner"), testHeader)
	wantError(t, err, "cannot make the folder")
}

func TestWriterNoticesHarmToItsFile(t *testing.T) {
	for words, harm := range map[string]func(string) error{
		"removed or replaced while in use": os.Remove,
		"damaged while in use":             func(path string) error { return os.Truncate(path, 0) },
	} {
		w, folder := newRun(t, 3)
		must(t, harm(filepath.Join(folder, FileName)))
		wantError(t, w.commitOne(usual(4)), words)
		wantError(t, w.commitOne(usual(4)), words)
	}
}

func TestSecondWriterIsRefusedEvenWithoutTheLockFile(t *testing.T) {
	_, folder := newRun(t, 1)
	must(t, os.Remove(filepath.Join(folder, lockName)))
	_, err := Open(folder)
	same(t, errors.Is(err, ErrBusy), true)
}
