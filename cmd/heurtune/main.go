// Command heurtune tunes the weights of a game AI's evaluation function.
package main

import (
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
	root := newRootCommand(s)
	root.SetArgs(args)
	err := root.ExecuteContext(ctx)
	if err == nil {
		return 0
	}
	if ctx.Err() != nil && errors.Is(err, context.Canceled) {
		return exitInterrupted
	}
	fmt.Fprintln(s.log, "heurtune:", err)
	if errors.As(err, new(usageError)) || errors.As(err, new(*configs.Error)) || errors.As(err, new(*heuristics.PositionError)) {
		return exitUsage
	}
	return exitFailed
}

func (s streams) warn(message string) { fmt.Fprintln(s.log, "warning:", message) }

// usageError is a mistake in what the user asked for.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }
