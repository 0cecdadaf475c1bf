//go:build unix

package child

import (
	_ "embed"
	"io"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
)

// familyScript is for the shell, not for a second copy of this binary: that
// would run the initialisers of whatever program imports the tuner.
//
//go:embed family.sh
var familyScript string

func shell(args ...string) *exec.Cmd {
	cmd := exec.Command("/bin/sh", append([]string{"-c", familyScript, "heurtune-watchdog"}, args...)...)
	cmd.Dir = "/"
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	return cmd
}

// guard is a watchdog process, which kills the current family if this process
// dies first. A system without a shell goes without one.
type guard struct {
	watchdog *exec.Cmd
	orders   io.WriteCloser
}

// start gives the program a process group of its own, which also keeps the
// terminal's Ctrl-C and Ctrl-Z from it.
func (g *guard) start(cmd *exec.Cmd) (*family, error) {
	if g.watchdog == nil {
		g.watchdog = shell("watch")
		if orders, err := g.watchdog.StdinPipe(); err == nil && g.watchdog.Start() == nil {
			g.orders = orders
		}
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	g.tell(strconv.Itoa(cmd.Process.Pid))
	return &family{guard: g, program: cmd.Process}, nil
}

func (g *guard) tell(group string) {
	if g.orders != nil {
		_, _ = io.WriteString(g.orders, group+"\n")
	}
}

func (g *guard) close() {
	if g.orders != nil {
		_ = g.orders.Close()
		_ = g.watchdog.Wait()
	}
	*g = guard{}
}

// family is a program's process group, and its descendants outside the group.
type family struct {
	guard   *guard
	program *os.Process
	mutex   sync.Mutex
	members []int
}

// survey notes the descendants while their parents are there to show them.
func (f *family) survey() {
	listed, _ := shell("family", strconv.Itoa(f.program.Pid)).Output()
	f.mutex.Lock()
	defer f.mutex.Unlock()
	for field := range strings.FieldsSeq(string(listed)) {
		if id, err := strconv.Atoi(field); err == nil && id > 1 && id != f.program.Pid && !slices.Contains(f.members, id) {
			f.members = append(f.members, id)
		}
	}
}

// terminate lets a script's traps remove its files or its container.
func (f *family) terminate() {
	f.survey()
	f.signalGroups(syscall.SIGTERM)
}

func (f *family) kill() {
	f.signalGroups(syscall.SIGKILL)
	_ = f.program.Kill()
	f.guard.tell("")
}

// signalGroups reaches every member, since each group has one as its leader.
func (f *family) signalGroups(signal syscall.Signal) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	_ = syscall.Kill(-f.program.Pid, signal)
	for _, id := range f.members {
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
