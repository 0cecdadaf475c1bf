//go:build unix

package uci

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
)

// awaitEndOfHungEngine returns once an engine in folder hangs, end has been called, and the engine is gone.
func awaitEndOfHungEngine(t *testing.T, folder string, begin, end func()) {
	path := filepath.Join(folder, "alive")
	if err := syscall.Mkfifo(path, 0o600); err != nil {
		t.Fatal(err)
	}
	begin()
	pipe, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	end()
	_, err = io.ReadAll(pipe)
	if err := errors.Join(err, pipe.Close()); err != nil {
		t.Fatal(err)
	}
}

func TestAHungEngineEndsWithAKilledTuner(t *testing.T) {
	t.Parallel()
	self, _ := os.Executable()
	tuner := exec.CommandContext(t.Context(), self, "tuner")
	tuner.Dir = t.TempDir()
	awaitEndOfHungEngine(t, tuner.Dir, func() {
		if err := tuner.Start(); err != nil {
			t.Fatal(err)
		}
	}, func() {
		_ = tuner.Process.Kill()
		_ = tuner.Wait()
	})
}

func TestCancellingEndsAHungEngineAndForfeitsNothing(t *testing.T) {
	t.Parallel()
	g, ended := fakeGame(t, "hang", "program.timeout=1h"), make(chan error)
	ctx, cancel := context.WithCancel(t.Context())
	awaitEndOfHungEngine(t, g.folder, func() { go func() { ended <- tryOne(ctx, g, bad) }() }, cancel)
	if err := <-ended; !errors.Is(err, context.Canceled) {
		t.Errorf("Play returned %v", err)
	}
}
