//go:build unix

package child

import (
	_ "embed"
	"io"
	"os"
	"os/exec"
	"syscall"
)

// watchdogScript is for the shell, because a second copy of this binary would
// run the initialisers of whatever program imports the tuner.
//
//go:embed watchdog.sh
var watchdogScript string

//go:embed remove.sh
var removeScript string

// RemoveAtDeath has a watchdog remove a folder if this process dies. Call stop
// after removing it.
func RemoveAtDeath(folder string) (stop func()) {
	var w watchdog
	_ = w.launch(removeScript, folder) // Without a shell, the folder stays.
	return w.close
}

// watchdog is a process that kills the current tree if this process dies
// first. On a system without a shell, its methods do nothing.
//
// It also keeps the program's pipes open. Otherwise the program would exit on
// the end of its input or on SIGPIPE before the watchdog had listed its
// children. A shell cannot receive files, so they wait unread in a socket that
// it has inherited, and they stay open for as long as that socket does.
type watchdog struct {
	cmd              *exec.Cmd // nil unless it has started
	input            io.WriteCloser
	sender, receiver *os.File
}

// start gives the program a process group of its own, which also keeps the
// terminal's Ctrl-C and Ctrl-Z from it.
func (w *watchdog) start(cmd *exec.Cmd, ours pipes) (*tree, error) {
	if w.cmd == nil && w.launch(watchdogScript) != nil {
		w.close()
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	t := &tree{watchdog: w, program: cmd.Process, group: cmd.Process.Pid, members: map[int]string{}}
	t.tellWatchdog()
	for _, pipe := range []*os.File{ours.stdin, ours.stdout, ours.stderr} {
		w.hold(pipe)
	}
	return t, nil
}

func (w *watchdog) launch(script string, args ...string) (err error) {
	if w.sender, w.receiver, err = socketPair(); err != nil {
		return err
	}
	cmd := exec.Command("/bin/sh", append([]string{"-c", script, "heurtune-watchdog"}, args...)...)
	cmd.Dir, cmd.ExtraFiles, cmd.SysProcAttr = "/", []*os.File{w.receiver}, &syscall.SysProcAttr{Setpgid: true}
	if w.input, err = cmd.StdinPipe(); err != nil {
		return err
	}
	if err = cmd.Start(); err == nil {
		w.cmd = cmd
	}
	return err
}

func socketPair() (a, b *os.File, err error) {
	syscall.ForkLock.RLock() // Another worker's program must not inherit the sockets.
	defer syscall.ForkLock.RUnlock()
	fds, err := syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_DGRAM, 0)
	if err != nil {
		return nil, nil, err
	}
	syscall.CloseOnExec(fds[0])
	syscall.CloseOnExec(fds[1])
	return os.NewFile(uintptr(fds[0]), "socket"), os.NewFile(uintptr(fds[1]), "socket"), nil
}

// tell names the processes to kill, in the form that the script describes.
func (w *watchdog) tell(processes []byte) {
	if w.cmd != nil {
		_, _ = w.input.Write(append(processes, '\n'))
	}
}

// hold keeps a pipe open until release. It avoids the pipe's Fd method, after
// which Close could not interrupt a Read.
func (w *watchdog) hold(pipe *os.File) {
	if raw, err := pipe.SyscallConn(); err == nil && w.cmd != nil {
		_ = raw.Control(func(fd uintptr) {
			_ = syscall.Sendmsg(int(w.sender.Fd()), []byte{0}, syscall.UnixRights(int(fd)), nil, 0)
		})
	}
}

// release lets go of up to count pipes, in the order in which they were held.
func (w *watchdog) release(count int) {
	syscall.ForkLock.RLock() // Another worker's program must not inherit a pipe.
	defer syscall.ForkLock.RUnlock()
	control := make([]byte, syscall.CmsgSpace(4))
	for ; count > 0 && w.cmd != nil; count-- {
		_, size, _, _, err := syscall.Recvmsg(int(w.receiver.Fd()), make([]byte, 1), control, syscall.MSG_DONTWAIT)
		if err != nil {
			return
		}
		messages, _ := syscall.ParseSocketControlMessage(control[:size])
		for _, message := range messages {
			fds, _ := syscall.ParseUnixRights(&message)
			for _, fd := range fds {
				_ = syscall.Close(fd)
			}
		}
	}
}

func (w *watchdog) close() {
	if w.cmd != nil {
		_ = w.input.Close()
		_ = w.cmd.Wait()
	}
	_, _ = w.sender.Close(), w.receiver.Close()
	*w = watchdog{}
}
