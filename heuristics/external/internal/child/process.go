// Package child runs a program that may misbehave: it keeps a bounded part of
// the program's output, and leaves none of its processes behind.
package child

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/heurtune/heurtune/heuristics/external/internal/awake"
)

const (
	// exitGrace is how long a program has to end once it is asked to.
	exitGrace = 250 * time.Millisecond
	// lingerGrace lets a helper such as tee pass on the program's last output.
	lingerGrace = 300 * time.Millisecond
	// drainGrace ends the wait for a pipe that a daemon holds open.
	drainGrace = 500 * time.Millisecond
	// smallestPipe is what an empty pipe takes without blocking, on any system.
	smallestPipe = 4096
)

// ErrFlood is the cause of a Process's end when it printed too much.
var ErrFlood = errors.New("too much output")

// Process is a running program with all that it starts. Abort and Send are
// safe for concurrent use; the other methods belong to one goroutine.
type Process struct {
	pipes
	tree *tree

	Stdout, Stderr Tail
	limit          int64
	printed        atomic.Int64

	aborted     context.Context
	abort       context.CancelCauseFunc
	openOutputs atomic.Int32
	stdinClosed sync.Once
	stdoutEnded sync.Once
	drained     chan struct{} // both outputs have ended
	exited      chan struct{} // the program itself has ended, and state is set
	gone        chan struct{} // so has all that it started, and cause is set
	state       *os.ProcessState
	cause       error
}

// Exit says how a Process ended.
type Exit struct {
	// Cause is what was passed to Abort, or nil if the program ended by itself.
	Cause error
	*os.ProcessState
}

// Interrupted reports whether someone else asked the program to stop.
func (e Exit) Interrupted() bool { return e.Cause == nil && interrupted(e.ProcessState) }

func supervise(cmd *exec.Cmd, pipes pipes, tree *tree, limit int64) *Process {
	p := &Process{
		pipes: pipes, tree: tree, limit: limit,
		drained: make(chan struct{}), exited: make(chan struct{}), gone: make(chan struct{}),
	}
	p.aborted, p.abort = context.WithCancelCause(context.Background())
	p.openOutputs.Store(2)
	go func() {
		_ = cmd.Wait() // The state says more than the error.
		tree.programReaped()
		p.state = cmd.ProcessState
		close(p.exited)
	}()
	go p.collectStderr()
	go p.cleanUp()
	return p
}

func (p *Process) cleanUp() {
	select {
	case <-p.exited:
		awake.Wait(lingerGrace, p.drained)
	case <-p.aborted.Done():
		p.cause = context.Cause(p.aborted)
		p.tree.terminate()
		awake.Wait(exitGrace, p.exited)
	}
	p.tree.kill()
	<-p.exited
	awake.Wait(drainGrace, p.drained)
	p.close()
	close(p.gone)
}

func (p *Process) collectStderr() {
	buffer := make([]byte, 16<<10)
	for {
		n, err := p.stderr.Read(buffer)
		p.record(&p.Stderr, buffer[:n])
		if err != nil {
			p.outputEnded()
			return
		}
	}
}

// Read reads stdout. Its only error is io.EOF, which is sure to come once the
// program has ended or was aborted.
func (p *Process) Read(buffer []byte) (int, error) {
	n, err := p.stdout.Read(buffer)
	p.record(&p.Stdout, buffer[:n])
	if err != nil {
		p.stdoutEnded.Do(p.outputEnded)
		return n, io.EOF
	}
	return n, nil
}

func (p *Process) record(tail *Tail, data []byte) {
	tail.add(data)
	if p.printed.Add(int64(len(data))) > p.limit {
		p.Abort(ErrFlood)
	}
}

func (p *Process) outputEnded() {
	if p.openOutputs.Add(-1) == 0 {
		close(p.drained)
	}
}

// Send writes a request to stdin and restarts the count of output. It keeps
// the slice. A failed write shows as the program's exit or its silence.
func (p *Process) Send(request []byte) {
	p.printed.Store(0)
	write := func() { _, _ = p.stdin.Write(request) }
	if len(request) <= smallestPipe {
		write()
	} else {
		go write() // The program may print before it has read everything.
	}
}

// Abort starts to end the program, unless it has ended already.
func (p *Process) Abort(cause error) { p.abort(cause) }

// Running reports whether the program has neither ended nor been aborted.
func (p *Process) Running() bool {
	select {
	case <-p.exited:
		return false
	default:
		return p.aborted.Err() == nil
	}
}

// Wait reads stdout to its end, and returns once nothing is left running.
func (p *Process) Wait() Exit {
	_, _ = io.Copy(io.Discard, p)
	<-p.gone
	return Exit{Cause: p.cause, ProcessState: p.state}
}

func (p *Process) closeStdin() {
	p.stdinClosed.Do(func() {
		p.tree.releaseInput()
		_ = p.stdin.Close()
	})
}

// Stop closes stdin, and aborts the program if it stays longer than grace.
func (p *Process) Stop(grace time.Duration, cause error) Exit { return p.StopWith("", grace, cause) }

// StopWith is Stop for a program that expects a last request before the end of its input.
func (p *Process) StopWith(request string, grace time.Duration, cause error) Exit {
	p.tree.rememberChildren()
	defer awake.AfterFunc(grace, func() { p.Abort(cause) }).Stop()
	if request != "" {
		p.Send([]byte(request))
	}
	p.closeStdin()
	return p.Wait()
}

// OutputTail returns the end of stderr as printable text, or that of stdout if
// stderr is blank.
func (p *Process) OutputTail() string {
	if text := p.Stderr.printable(); text != "" {
		return text
	}
	return p.Stdout.printable()
}

// BothTails returns the ends of stdout and stderr as printable text.
func (p *Process) BothTails() string {
	return strings.TrimSpace(p.Stdout.printable() + "\n" + p.Stderr.printable())
}
