//go:build unix

package child

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"strconv"
	"sync"
	"syscall"
)

// tree is a program's process group, and its descendants outside the group.
// The system reuses ids, so a tree checks that one is still its own before it
// signals it. It is safe for concurrent use.
type tree struct {
	watchdog *watchdog
	program  *os.Process

	mutex   sync.Mutex
	group   int            // the program's id, or 0 once its group is gone
	reaped  bool           // the program has been waited for
	members map[int]string // the start times of the other processes found, by id
	killed  bool           // the watchdog may be serving the next program
}

// programReaped records that only other members of the group, if there are
// any, now keep the program's id from being reused.
func (t *tree) programReaped() {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.reaped = true
	t.forgetEnded()
	t.tellWatchdog()
}

// forgetEnded drops the ids that are free, or that another process has taken.
func (t *tree) forgetEnded() {
	if t.reaped && t.group != 0 && (exists(t.group) || !exists(-t.group)) {
		t.group = 0
	}
	maps.DeleteFunc(t.members, func(id int, start string) bool {
		now, err := readProcess(id)
		return !exists(id) || err == nil && now.start != start
	})
}

// exists takes the id of a process, or the negated id of a group.
func exists(id int) bool { return !errors.Is(syscall.Kill(id, 0), syscall.ESRCH) }

func (t *tree) tellWatchdog() {
	if t.killed {
		return
	}
	var line []byte
	if t.group != 0 {
		if line = strconv.AppendInt(line, int64(t.group), 10); t.reaped {
			line = append(line, ":reaped"...)
		}
	}
	for id, start := range t.members {
		line = fmt.Appendf(line, " %d:%s", id, start)
	}
	t.watchdog.tell(line)
}

// findMembers brings the members up to date. A descendant can be found only
// while its parent lives, so this comes before anything that may end one. The
// caller holds the mutex, which is released during the slow part.
func (t *tree) findMembers() {
	if t.forgetEnded(); t.group == 0 && len(t.members) == 0 {
		return
	}
	t.mutex.Unlock()
	table := listProcesses()
	t.mutex.Lock()
	t.forgetEnded()
	var roots []int
	if t.group != 0 {
		roots = append(roots, t.group)
	}
	for id, start := range t.members {
		if table.starts[id] == start {
			roots = append(roots, id)
		}
	}
	t.members = table.related(roots)
	delete(t.members, t.program.Pid)
	t.forgetEnded()
	t.tellWatchdog()
}

// rememberChildren prepares for the program's exit. Most programs have no
// children, and that is much cheaper to establish than a list of all processes.
func (t *tree) rememberChildren() {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if !t.reaped && !childless(t.program.Pid) {
		t.findMembers()
	}
}

// releaseInput makes the watchdog let go of stdin. It is called at most once.
func (t *tree) releaseInput() {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if !t.killed {
		t.watchdog.release(1)
	}
}

// terminate lets a script's traps remove its files or its container.
func (t *tree) terminate() {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.signalGroups(syscall.SIGTERM)
}

func (t *tree) kill() {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.signalGroups(syscall.SIGKILL)
	for id := range t.members { // The leader of a member's group may be gone.
		_ = syscall.Kill(id, syscall.SIGKILL)
	}
	_ = t.program.Kill()
	t.watchdog.tell(nil)
	t.watchdog.release(3)
	t.killed = true
}

// signalGroups signals the program's group, and each group that a member leads.
func (t *tree) signalGroups(signal syscall.Signal) {
	t.findMembers()
	if t.group != 0 {
		_ = syscall.Kill(-t.group, signal)
	}
	for id := range t.members {
		_ = syscall.Kill(-id, signal)
	}
}

// interrupted also knows the status by which a shell or a JVM reports a signal.
func interrupted(state *os.ProcessState) bool {
	signal := syscall.Signal(state.ExitCode() - 128)
	if status, ok := state.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		signal = status.Signal()
	}
	return signal == syscall.SIGINT || signal == syscall.SIGTERM || signal == syscall.SIGHUP
}
