//go:build unix

package child

import (
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"

	"github.com/prometheus/procfs"
)

// processInfo is what the system says about one process.
type processInfo struct {
	id, parent, group int
	// start tells apart two processes that had the same id. The watchdog's
	// script reads it in the same form.
	start string
}

// processList is the system's processes at one moment. It is never changed.
type processList struct {
	starts map[int]string
	// linked has, for each id, its children and the members of its group.
	linked map[int][]int
}

func newProcessList(processes []processInfo) processList {
	list := processList{starts: map[int]string{}, linked: map[int][]int{}}
	for _, p := range processes {
		if p.id > 1 { // To kill(2), group 1 is every process and group 0 is the caller's.
			list.starts[p.id] = p.start
			list.linked[p.parent] = append(list.linked[p.parent], p.id)
			list.linked[p.group] = append(list.linked[p.group], p.id)
		}
	}
	return list
}

// related returns the start times of the roots, of the members of their groups,
// and of all their descendants.
func (l processList) related(roots []int) map[int]string {
	found := map[int]string{}
	for queue := roots; len(queue) > 0; queue = queue[1:] {
		id := queue[0]
		if _, seen := found[id]; seen {
			continue
		}
		if start, listed := l.starts[id]; listed {
			found[id] = start
		}
		queue = append(queue, l.linked[id]...)
	}
	return found
}

var latest struct {
	mutex sync.Mutex
	scans atomic.Int64 // how many have begun
	list  processList
}

// listProcesses returns a list that was begun after the call. Callers that wait
// together share one, so closing many workers does not cost a scan for each.
func listProcesses() processList {
	before := latest.scans.Load()
	latest.mutex.Lock()
	defer latest.mutex.Unlock()
	if latest.scans.CompareAndSwap(before, before+1) {
		processes := scanProc()
		if len(processes) == 0 {
			processes = scanPS()
		}
		latest.list = newProcessList(processes)
	}
	return latest.list
}

// scanProc finds nothing on a system without Linux's /proc.
func scanProc() (processes []processInfo) {
	all, _ := procfs.AllProcs()
	for _, proc := range all {
		if info, err := describe(proc); err == nil {
			processes = append(processes, info)
		}
	}
	return processes
}

// readProcess fails on a system without Linux's /proc.
func readProcess(id int) (processInfo, error) {
	proc, err := procfs.NewProc(id)
	if err != nil {
		return processInfo{}, err
	}
	return describe(proc)
}

func describe(proc procfs.Proc) (processInfo, error) {
	stat, err := proc.Stat()
	return processInfo{proc.PID, stat.PPID, stat.PGRP, strconv.FormatUint(stat.Starttime, 10)}, err
}

// scanPS takes the time of day as a process's start.
func scanPS() (processes []processInfo) {
	cmd := exec.Command("ps", "-A", "-o", "pid=", "-o", "ppid=", "-o", "pgid=", "-o", "lstart=")
	cmd.Env, cmd.SysProcAttr = append(cmd.Environ(), "LC_ALL=C"), &syscall.SysProcAttr{Setpgid: true}
	output, _ := cmd.Output()
	for line := range strings.Lines(strings.ReplaceAll(string(output), ":", "")) {
		var p processInfo
		var date string
		if _, err := fmt.Sscan(line, &p.id, &p.parent, &p.group, &date, &date, &date, &p.start); err == nil {
			processes = append(processes, p)
		}
	}
	return processes
}

// childless reports whether a process is known to have no children, which only
// Linux can tell.
func childless(id int) bool {
	threads, _ := os.ReadDir(fmt.Sprintf("/proc/%d/task", id))
	for _, thread := range threads {
		if children, err := os.ReadFile(fmt.Sprintf("/proc/%d/task/%s/children", id, thread.Name())); err != nil || len(children) > 0 {
			return false
		}
	}
	return len(threads) > 0
}
