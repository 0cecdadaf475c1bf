package child

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// Launcher starts programs, one after another, and sees to it that none
// outlives this process, however that ends.
type Launcher struct {
	Folder string
	// Env has the variables that differ from those of this process.
	Env []string
	// OutputLimit is the most bytes that a program may print after its start or
	// a request, on stdout and stderr together.
	OutputLimit int64
	watchdog    watchdog
}

// Start runs a command without a shell. The Process before it must have been
// waited for. Unless input is set, stdin is at its end.
func (l *Launcher) Start(command []string, input bool) (*Process, error) {
	process, err := l.start(command, input)
	if err != nil {
		return nil, fmt.Errorf("cannot start %q in %s: %w", command[0], l.Folder, err)
	}
	if !input {
		process.closeStdin()
	}
	return process, nil
}

func (l *Launcher) start(command []string, input bool) (*Process, error) {
	if _, err := os.Stat(l.Folder); err != nil {
		return nil, errors.Unwrap(err)
	}
	path, err := Find(command[0], l.Folder)
	if err != nil {
		return nil, err
	}
	ours, theirs, err := openPipes()
	if err != nil {
		return nil, err
	}
	defer theirs.close()
	cmd := exec.Command(path, command[1:]...)
	cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = l.Folder, theirs.stdin, theirs.stdout, theirs.stderr
	if l.Env != nil {
		cmd.Env = append(cmd.Environ(), l.Env...)
	}
	if input {
		// Python holds back what it prints to a pipe, and both sides would wait.
		cmd.Env = append([]string{"PYTHONUNBUFFERED=1"}, cmd.Environ()...)
	}
	tree, err := l.watchdog.start(cmd, ours)
	if err != nil {
		ours.close()
		return nil, explainStart(err)
	}
	return supervise(cmd, ours, tree, l.OutputLimit), nil
}

// Close releases the Launcher after its last Process has been waited for.
func (l *Launcher) Close() { l.watchdog.close() }

// Find returns the path of a program. A bare name is looked for on the PATH
// and then in folder.
func Find(name, folder string) (string, error) {
	if filepath.Base(name) == name {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	local := name
	if !filepath.IsAbs(name) {
		local = filepath.Join(folder, name)
	}
	path, err := exec.LookPath(local)
	switch {
	case err == nil:
		return path, nil
	case errors.Is(err, fs.ErrPermission):
		return "", errors.New("it is not executable: use chmod +x, or name its interpreter first")
	case strings.Contains(name, " "):
		return "", errors.New("no such program; no shell splits the command, so write a list, such as [python3, bot.py]")
	}
	return "", errors.New("no such program")
}

func explainStart(err error) error {
	if errors.Is(err, fs.ErrNotExist) { // Find has just seen the file itself
		return errors.New("its interpreter is missing: check its #! line, which must not end in CRLF")
	}
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return failed.Err
	}
	return err
}

// pipes is one side's ends of the three standard streams.
type pipes struct{ stdin, stdout, stderr *os.File }

func openPipes() (ours, theirs pipes, err error) {
	var errs [3]error
	theirs.stdin, ours.stdin, errs[0] = os.Pipe()
	ours.stdout, theirs.stdout, errs[1] = os.Pipe()
	ours.stderr, theirs.stderr, errs[2] = os.Pipe()
	if err = errors.Join(errs[:]...); err != nil {
		ours.close()
		theirs.close()
	}
	return ours, theirs, err
}

func (p pipes) close() {
	for _, file := range []*os.File{p.stdin, p.stdout, p.stderr} {
		_ = file.Close()
	}
}
