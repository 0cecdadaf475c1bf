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

// guard has nothing to hold: Windows ends a job when its owner dies.
type guard struct{}

// start keeps the program suspended until it is in its job, so that nothing it
// starts is outside. Its own process group keeps the console's Ctrl-C from it.
func (*guard) start(cmd *exec.Cmd) (*family, error) {
	f, err := newFamily()
	if err != nil {
		return nil, err
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_SUSPENDED | windows.CREATE_NEW_PROCESS_GROUP}
	if err = cmd.Start(); err == nil {
		if err = f.adopt(cmd.Process.Pid); err == nil {
			return f, nil
		}
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	}
	f.kill()
	return nil, err
}

func (*guard) close() {}

// family is a job object.
type family struct{ job windows.Handle }

func newFamily() (*family, error) {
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
	return &family{job}, nil
}

func (f *family) adopt(id int) error {
	const access = windows.PROCESS_SET_QUOTA | windows.PROCESS_TERMINATE | windows.PROCESS_SUSPEND_RESUME
	process, err := windows.OpenProcess(access, false, uint32(id))
	if err != nil {
		return err
	}
	defer func() { _ = windows.CloseHandle(process) }()
	if err := windows.AssignProcessToJobObject(f.job, process); err != nil {
		return err
	}
	if status, _, _ := resumeProcess.Call(uintptr(process)); status != 0 {
		return windows.NTStatus(status)
	}
	return nil
}

// survey has nothing to find: a job knows its members.
func (*family) survey() {}

func (f *family) terminate() { _ = windows.TerminateJobObject(f.job, 1) }

func (f *family) kill() {
	f.terminate()
	_ = windows.CloseHandle(f.job)
}

func interrupted(state *os.ProcessState) bool {
	return uint32(state.ExitCode()) == uint32(windows.STATUS_CONTROL_C_EXIT)
}
