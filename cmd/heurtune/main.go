// Command heurtune tunes the weights of a game AI's evaluation function.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/heurtune/heurtune/configs"
	"github.com/heurtune/heurtune/heuristics"
)

const (
	exitFailed      = 1
	exitUsage       = 2
	exitInterrupted = 130
)

func main() {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // nohup must keep working
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	os.Exit(streams{os.Stdin, os.Stdout, os.Stderr}.run(ctx, os.Args[1:]))
}

// streams is a command's connection to its user: results go to out, and
// progress and messages to log.
type streams struct {
	in       io.Reader
	out, log io.Writer
}

// run executes a command line and returns its exit status.
func (s streams) run(ctx context.Context, args []string) int {
	out := &output{Writer: s.out}
	s.out = out
	root := newRootCommand(s)
	root.SetArgs(shieldPositions(args))
	err := root.ExecuteContext(ctx)
	if out.err != nil && (err == nil || errors.Is(err, out.err)) {
		err = fmt.Errorf("cannot write to standard output: %w", withoutPath(out.err))
	}
	if err == nil {
		return 0
	}
	interrupted := ctx.Err() != nil && errors.Is(err, context.Canceled)
	if message := describe(err, interrupted); message != "" {
		fmt.Fprintln(s.log, "heurtune:", message)
	}
	if interrupted {
		return exitInterrupted
	}
	if errors.As(err, new(usageError)) || errors.As(err, new(*configs.Error)) || errors.As(err, new(*heuristics.PositionError)) {
		return exitUsage
	}
	return exitFailed
}

func (s streams) warn(message string) { fmt.Fprintln(s.log, "warning:", message) }

// output remembers a failed write, so that a lost result cannot pass for success.
type output struct {
	io.Writer
	err error
}

func (o *output) Write(data []byte) (int, error) {
	n, err := o.Writer.Write(data)
	o.err = cmp.Or(o.err, err)
	return n, err
}

// Fd lets a terminal be recognised.
func (o *output) Fd() uintptr {
	file, _ := o.Writer.(*os.File)
	return file.Fd() // an invalid one for nil
}
