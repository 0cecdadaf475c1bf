package child

import (
	"os"
	"os/exec"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// resumeProcess is needed because os/exec keeps no handle to the first thread.
var resumeProcess = windows.NewLazySystemDLL("ntdll.dll").NewProc("NtResumeProcess")

// watchdog is empty, because Windows ends a job when its owner dies.
type watchdog struct{}

// start keeps the program suspended until it is in its job, so that nothing it
// starts is outside. Its own process group keeps the console's Ctrl-C from it.
func (*watchdog) start(cmd *exec.Cmd, _ pipes) (*tree, error) {
	t, err := newTree()
	if err != nil {
		return nil, err
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_SUSPENDED | windows.CREATE_NEW_PROCESS_GROUP}
	if err = cmd.Start(); err == nil {
		if err = t.adopt(cmd.Process.Pid); err == nil {
			return t, nil
		}
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	}
	t.kill()
	return nil, err
}

func (*watchdog) close() {}

// RemoveAtDeath does nothing, as Windows has no watchdog.
func RemoveAtDeath(string) (stop func()) { return func() {} }

// tree is a job object.
type tree struct{ job windows.Handle }

func newTree() (*tree, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	// The second flag keeps a crash from waiting on a dialog.
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE |
		windows.JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err != nil {
		_ = windows.CloseHandle(job)
		return nil, err
	}
	return &tree{job}, nil
}

func (t *tree) adopt(id int) error {
	const access = windows.PROCESS_SET_QUOTA | windows.PROCESS_TERMINATE | windows.PROCESS_SUSPEND_RESUME
	process, err := windows.OpenProcess(access, false, uint32(id))
	if err != nil {
		return err
	}
	defer func() { _ = windows.CloseHandle(process) }()
	if err := windows.AssignProcessToJobObject(t.job, process); err != nil {
		return err
	}
	if status, _, _ := resumeProcess.Call(uintptr(process)); status != 0 {
		return windows.NTStatus(status)
	}
	return nil
}

// These three have nothing to do, because a job knows its members.
func (*tree) programReaped()    {}
func (*tree) rememberChildren() {}
func (*tree) releaseInput()     {}

func (t *tree) terminate() { _ = windows.TerminateJobObject(t.job, 1) }

func (t *tree) kill() {
	t.terminate()
	_ = windows.CloseHandle(t.job)
}

func interrupted(state *os.ProcessState) bool {
	return uint32(state.ExitCode()) == uint32(windows.STATUS_CONTROL_C_EXIT)
}
