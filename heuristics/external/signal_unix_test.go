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
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/option"
)

func init() {
	actions["escape"] = func() {
		spawn(func(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} })
	}
	actions["deaf"] = func() { signal.Ignore(syscall.SIGTERM) }
	actions["suicide"] = func() { _ = syscall.Kill(os.Getpid(), syscall.SIGTERM); time.Sleep(time.Hour) }
	// A tuner plays one game of another bot, and prints the outcome.
	roles["tuner"] = func(b bot) {
		game, _ := tryGame(".", botSpace, botProgram(os.Args[4], b.habit, os.Args[5:]...))
		player, outcomes := game.NewPlayer(), make([]heuristics.Outcome, 1)
		err := player.Play(context.Background(), []heuristics.Job{startJob(badSeed)}, outcomes)
		fmt.Print(outcomes[0].Failure == nil, err, player.Close())
	}
}

func (f fixture) startTuner(habit string, args ...string) (*exec.Cmd, *strings.Builder) {
	self, _ := os.Executable()
	cmd, output := exec.Command(self, append([]string{"bot", "tuner", habit}, args...)...), &strings.Builder{}
	cmd.Dir, cmd.Stdout, cmd.SysProcAttr = f.folder, output, &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		f.t.Fatal(err)
	}
	f.t.Cleanup(func() { _ = cmd.Process.Kill() })
	return cmd, output
}

// alive takes a zombie for dead, since not every init reaps them.
func alive(id string) bool {
	if stat, err := os.ReadFile("/proc/" + id + "/stat"); err == nil {
		return !strings.Contains(string(stat), ") Z ")
	}
	pid, _ := strconv.Atoi(id)
	return syscall.Kill(pid, 0) == nil
}

func (f fixture) awaitNoSurvivors() {
	f.t.Helper()
	if len(f.notes("grandchildren")) == 0 {
		f.t.Fatal("the bot started no grandchild")
	}
	for _, id := range append(f.notes("starts"), f.notes("grandchildren")...) {
		f.await("the end of process "+id, func() bool { return !alive(id) })
	}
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

func TestNothingOutlivesTheTuner(t *testing.T) {
	const habit = "deaf+spawn+escape+hang"
	for _, protocol := range []string{"jsonl", "args"} {
		t.Run(protocol+" cancelled", func(t *testing.T) {
			t.Parallel()
			f := newFixture(t, protocol, habit)
			game := f.begin()
			f.awaitReady(3)
			game.cancel()
			if err := <-game.ended; !errors.Is(err, context.Canceled) {
				t.Errorf("got %v", err)
			}
			f.awaitNoSurvivors()
		})
		t.Run(protocol+" killed", func(t *testing.T) {
			t.Parallel()
			f := fixture{t: t, folder: t.TempDir()}
			tuner, _ := f.startTuner(habit, protocol)
			f.awaitReady(3)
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
			f := newFixture(t, protocol, "wait")
			game := f.begin()
			for i, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGHUP, syscall.SIGTERM} {
				f.awaitReady(i + 1)
				pid, _ := strconv.Atoi(f.notes("starts")[i])
				_ = syscall.Kill(pid, signal)
				_ = syscall.Kill(pid, syscall.SIGTERM) // nohup and & pass on an ignored signal
			}
			f.awaitReady(4)
			f.write("go", "")
			if err := <-game.ended; err != nil || game.outcomes[0].Failure != nil {
				t.Errorf("got %v and %v", err, game.outcomes[0].Failure)
			}
		})
	}
}

func TestProgramThatAlwaysSignalsItselfFails(t *testing.T) {
	t.Parallel()
	if failure := newFixture(t, "args", "suicide").play(badSeed)[0].Failure; failure == nil || !strings.Contains(failure.Reason, "terminated") {
		t.Errorf("got %v", failure)
	}
}

func TestSuspendedTimeDoesNotCount(t *testing.T) {
	t.Parallel()
	f := fixture{t: t, folder: t.TempDir()}
	tuner, output := f.startTuner("wait", "jsonl", "timeout=3s", "startup=0s")
	f.awaitReady(1)
	_ = tuner.Process.Signal(syscall.SIGSTOP)
	time.Sleep(3200 * time.Millisecond)
	_ = tuner.Process.Signal(syscall.SIGCONT)
	time.Sleep(100 * time.Millisecond)
	f.write("go", "")
	if err := tuner.Wait(); err != nil || output.String() != "true <nil> <nil>" || len(f.notes("ready")) != 1 {
		t.Errorf("got %q, %v after %d attempts", output, err, len(f.notes("ready")))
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
