//go:build unix

package child

import (
	"bufio"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"slices"
	"syscall"
	"testing"
)

func TestRelatedProcesses(t *testing.T) {
	list := newProcessList([]processInfo{
		{1, 0, 1, "init"}, {5, 1, 5, "tuner"}, {6, 5, 6, "other program"},
		{10, 5, 10, "program"}, {11, 10, 11, "engine"}, {12, 1, 11, "engine's orphan"},
		{13, 1, 10, "orphan"}, {14, 13, 14, "orphan's engine"}, {15, 1, 15, "daemon"},
		{21, 1, 20, "orphan without a leader"},
	})
	for root, want := range map[int][]int{10: {10, 11, 12, 13, 14}, 20: {21}, 30: nil} {
		if got := slices.Sorted(maps.Keys(list.related([]int{root}))); !slices.Equal(got, want) {
			t.Errorf("%d has %v, want %v", root, got, want)
		}
	}
}

// echo is a process of the test's own, which leads a group.
type echo struct {
	start   string
	cmd     *exec.Cmd
	answers func() bool
}

func startEcho(t *testing.T) echo {
	cmd := exec.CommandContext(t.Context(), "cat")
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	input, _ := cmd.StdinPipe()
	output, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() })
	return echo{listProcesses().starts[cmd.Process.Pid], cmd, func() bool {
		fmt.Fprintln(input)
		return bufio.NewScanner(output).Scan()
	}}
}

func TestPSListsAProcess(t *testing.T) {
	if _, err := exec.LookPath("ps"); err != nil {
		t.Skip(err)
	}
	id := startEcho(t).cmd.Process.Pid
	if !slices.ContainsFunc(scanPS(), func(p processInfo) bool {
		return p.id == id && p.parent == os.Getpid() && p.group == id && len(p.start) == len("hhmmss")
	}) {
		t.Errorf("process %d is missing or wrong", id)
	}
}

// A process of the test's stands in for a stranger that got the id of an ended one.
func TestReusedIDIsNotSignalled(t *testing.T) {
	for _, c := range []struct {
		name     string
		note     func(*tree, echo)
		survives bool
	}{
		{"program", func(t *tree, e echo) { t.group = e.cmd.Process.Pid }, false},
		{"member", func(t *tree, e echo) { t.members[e.cmd.Process.Pid] = e.start }, false},
		{"reused program", func(t *tree, e echo) { t.group, t.reaped = e.cmd.Process.Pid, true }, true},
		{"reused member", func(t *tree, e echo) { t.members[e.cmd.Process.Pid] = "earlier" }, true},
	} {
		for killer, kill := range map[string]func(*tree){"tree": (*tree).kill, "watchdog": (*tree).tellWatchdog} {
			t.Run(c.name+" "+killer, func(t *testing.T) {
				target := startEcho(t)
				tree := &tree{watchdog: &watchdog{}, program: startEcho(t).cmd.Process, members: map[int]string{}}
				if err := tree.watchdog.launch(watchdogScript); err != nil {
					t.Fatal(err)
				}
				c.note(tree, target)
				kill(tree)
				tree.watchdog.close()
				if survives := target.answers(); survives != c.survives {
					t.Errorf("survives is %v", survives)
				}
			})
		}
	}
}
