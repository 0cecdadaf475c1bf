//go:build unix

package external

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/gofrs/flock"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/option"
)

func init() {
	actions["escape"] = func() {
		spawn(func(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} })
	}
	actions["deaf"] = func() { signal.Ignore(syscall.SIGTERM) }
	actions["terminate"] = func() { raise(syscall.SIGTERM) }
	// Each of the first three processes gets another signal.
	actions["three-signals"] = func() {
		if start := len(readLines("starts")); start <= 3 {
			raise([]syscall.Signal{syscall.SIGINT, syscall.SIGHUP, syscall.SIGTERM}[start-1])
		}
	}
	// A tuner plays one game of another bot. With the last argument "close" it
	// closes its Player, and otherwise it leaves the bot waiting for a request.
	roles["tuner"] = func(b bot) {
		game, _ := tryGame(".", botSpace, botProgram(os.Args[4], b.habit, "output_limit=1000000"))
		player := game.NewPlayer()
		_ = player.Play(context.Background(), []heuristics.Job{startJob(badSeed)}, make([]heuristics.Outcome, 1))
		if os.Args[5] == "close" {
			_ = player.Close()
		}
		appendLine("ready", "tuner")
		hang()
	}
}

// raise sends a signal to the bot itself.
func raise(sig syscall.Signal) {
	if signal.Ignored(sig) { // nohup and & pass on an ignored signal.
		sig = syscall.SIGTERM
	}
	_ = syscall.Kill(os.Getpid(), sig)
	hang()
}

func (f fixture) awaitNoSurvivors() {
	f.t.Helper()
	if !slices.Contains(f.notes("starts"), "idle") {
		f.t.Fatal("the bot started no grandchild")
	}
	lock := flock.New(filepath.Join(f.folder, running.Path()))
	f.await("the end of every process", func() bool {
		locked, _ := lock.TryLock()
		return locked
	})
	_ = lock.Close()
}

func TestNothingOutlivesAGame(t *testing.T) {
	for _, c := range [][2]string{
		{"jsonl", "spawn+escape"}, {"jsonl", "deaf+spawn+stay"}, {"jsonl", "spawn+crash"}, {"jsonl", "spawn+escape+flood"},
		{"args", "spawn"}, {"args", "spawn+crash"},
	} {
		t.Run(c[0]+" "+c[1], func(t *testing.T) {
			t.Parallel()
			f := newFixture(t, c[0], c[1], "output_limit=1")
			if failure := f.play(badSeed)[0].Failure; (failure != nil) != (strings.Contains(c[1], "crash") || strings.Contains(c[1], "flood")) {
				t.Errorf("failure: %v", failure)
			}
			f.awaitNoSurvivors()
		})
	}
}

func TestNothingOutlivesACancelledGame(t *testing.T) {
	for _, protocol := range []string{"jsonl", "args"} {
		t.Run(protocol, func(t *testing.T) {
			t.Parallel()
			f := newFixture(t, protocol, "deaf+spawn+escape+hang")
			game := f.begin()
			f.awaitReady(3)
			game.cancel()
			if err := <-game.ended; !errors.Is(err, context.Canceled) {
				t.Errorf("got %v", err)
			}
			f.awaitNoSurvivors()
		})
	}
}

func TestNothingOutlivesAKilledTuner(t *testing.T) {
	for name, args := range map[string][]string{
		"jsonl in a game":          {"deaf+spawn+escape+hang", "jsonl", "-"},
		"args in a game":           {"deaf+spawn+escape+hang", "args", "-"},
		"jsonl awaiting a request": {"spawn+escape", "jsonl", "-"},
		"jsonl printing":           {"spawn+escape+babble", "jsonl", "-"},
		"args printing":            {"spawn+escape+babble", "args", "-"},
		"jsonl being closed":       {"spawn+escape+stay", "jsonl", "close"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := fixture{t: t, folder: t.TempDir()}
			self, _ := os.Executable()
			tuner := exec.CommandContext(t.Context(), self, append([]string{"bot", "tuner"}, args...)...)
			tuner.Dir, tuner.SysProcAttr = f.folder, &syscall.SysProcAttr{Setpgid: true}
			if err := tuner.Start(); err != nil {
				t.Fatal(err)
			}
			f.awaitReady(3)
			// The group is the test's own until Wait frees its id.
			_ = syscall.Kill(-tuner.Process.Pid, syscall.SIGKILL)
			_ = tuner.Wait()
			f.awaitNoSurvivors()
		})
	}
}

// The three signals in a row would use up the retry if they counted.
func TestSignalThatReachesOnlyTheProgramIsNoFailure(t *testing.T) {
	for _, protocol := range []string{"jsonl", "clop"} {
		t.Run(protocol, func(t *testing.T) {
			t.Parallel()
			f := newFixture(t, protocol, "three-signals")
			if failure := f.play(badSeed)[0].Failure; failure != nil || len(f.notes("starts")) != 4 {
				t.Errorf("got %v after %d processes", failure, len(f.notes("starts")))
			}
		})
	}
}

func TestProgramThatAlwaysSignalsItselfFails(t *testing.T) {
	t.Parallel()
	if failure := newFixture(t, "args", "terminate").play(badSeed)[0].Failure; failure == nil || !strings.Contains(failure.Reason, "terminated") {
		t.Errorf("got %v", failure)
	}
}

func TestScripts(t *testing.T) {
	for _, c := range []struct {
		text string
		mode os.FileMode
		want string
	}{
		{"#!/bin/sh\necho W\n", 0o755, "<nil> 1"},
		{"#!/bin/sh\necho W\n", 0o644, "chmod +x"},
		{"#!/bin/sh\r\necho W\r\n", 0o755, "CRLF"},
	} {
		f := fixtureOf(t, botSpace, option.Values{"command": option.List("my script"), "protocol": option.Text("clop")})
		f.write("my script", c.text)
		_ = os.Chmod(filepath.Join(f.folder, "my script"), c.mode)
		game := f.begin()
		if got := fmt.Sprint(<-game.ended, game.outcomes[0].Score); !strings.Contains(got, c.want) {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}
