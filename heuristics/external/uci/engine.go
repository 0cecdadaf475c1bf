package uci

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/heurtune/heurtune/heuristics/external/internal/awake"
	"github.com/heurtune/heurtune/heuristics/external/internal/child"
)

const (
	longestLine = 1 << 20
	// mostOutput is the most bytes that may answer one request.
	mostOutput = 64 << 20
	// quitGrace is how long an engine has to exit once it is told to.
	quitGrace = 500 * time.Millisecond
)

var errSilent = errors.New("silent")

// fault is something that an engine did wrong. Its process is not used again.
type fault struct {
	deed    string // such as "played the illegal move e2e5"
	output  string
	timeout bool
	// unplayable says that the game has no result, where other faults lose it.
	unplayable bool
	// disturbed says that a signal from outside, or a pause of the tuner, may be the cause.
	disturbed bool
}

func (f *fault) Error() string {
	if f.output == "" {
		return "the engine " + f.deed
	}
	return "the engine " + f.deed + "; its output ends:\n" + f.output
}

// engine is one side's process, and those that replace it. Its methods return a
// [*fault] for what the engine does wrong.
type engine struct {
	*program
	launcher child.Launcher
	process  *child.Process // nil unless it runs
	lines    *bufio.Scanner
	declared optionList
	weights  []setting // those that the process has
	paused   bool      // the tuner was suspended during the last request
}

func newEngine(p *program) *engine {
	return &engine{program: p, launcher: child.Launcher{Folder: p.folder, OutputLimit: mostOutput}}
}

func (e *engine) start(ctx context.Context) (err error) {
	e.quit()
	if e.process, err = e.launcher.Start(e.command, true); err != nil {
		return err
	}
	e.lines, e.declared = bufio.NewScanner(e.process), nil
	e.lines.Buffer(nil, longestLine)
	err = e.ask(ctx, "uci\n", "uciok", e.startup, func(keyword string, words []string) {
		if o, ok := parseOption(words); ok && keyword == "option" {
			e.declared = append(e.declared, o)
		}
	})
	if f, ok := errors.AsType[*fault](err); ok {
		f.unplayable = true // The weights have had no say yet.
	}
	return err
}

// newGame readies a process with these weights. Only a new one can forget an option.
func (e *engine) newGame(ctx context.Context, weights []setting) error {
	changes := weights
	sameName := func(a, b setting) bool { return a.name == b.name }
	if e.restart || e.process == nil || !e.process.Running() || !slices.EqualFunc(weights, e.weights, sameName) {
		if err := e.start(ctx); err != nil {
			return err
		}
		changes = slices.Concat(e.declared.basics(), e.options, weights)
	} else if slices.Equal(weights, e.weights) {
		changes = nil
	}
	request, err := e.declared.commands(changes)
	if err != nil {
		e.quit()
		return err
	}
	e.weights = weights
	// An engine may put off its set-up until the first isready.
	if err := e.ask(ctx, request+"isready\n", "readyok", e.startup, nil); err != nil {
		return err
	}
	return e.ask(ctx, "ucinewgame\nisready\n", "readyok", e.startup, nil)
}

// ask sends a request, and passes each line to hear until one has the keyword last.
func (e *engine) ask(ctx context.Context, request, last string, limit time.Duration, hear func(keyword string, words []string)) error {
	process := e.process
	defer context.AfterFunc(ctx, func() { process.Abort(ctx.Err()) })()
	timer := awake.AfterFunc(limit, func() { process.Abort(errSilent) })
	process.Send([]byte(request))
	keyword, words := "", []string(nil)
	for keyword != last && e.lines.Scan() {
		if keyword, words = parseLine(e.lines.Text()); hear != nil {
			hear(keyword, words)
		}
	}
	if e.paused = timer.Stop(); keyword == last {
		return nil
	}
	if e.lines.Err() != nil {
		process.Abort(child.ErrFlood)
	}
	exit := process.Stop(quitGrace, errors.New("closed its output"))
	f := &fault{output: process.OutputTail(), disturbed: exit.Interrupted() || e.paused}
	switch e.process = nil; {
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.Is(exit.Cause, errSilent):
		f.deed, f.timeout = fmt.Sprintf("sent no %s within %v", last, limit), true
	case errors.Is(exit.Cause, child.ErrFlood):
		f.deed = "printed too much"
	case exit.Cause != nil:
		f.deed = exit.Cause.Error()
	default:
		f.deed = fmt.Sprintf("ended with %v before its %s", exit.ProcessState, last)
	}
	return f
}

var keywords = []string{"info", "bestmove", "readyok", "option", "uciok", "id", "copyprotection", "registration"}

// parseLine passes over unknown words at the start, as the specification asks.
func parseLine(line string) (keyword string, words []string) {
	words = strings.Fields(line)
	at := slices.IndexFunc(words, func(word string) bool { return slices.Contains(keywords, word) })
	if at < 0 {
		return "", nil
	}
	return words[at], words[at+1:]
}

func (e *engine) quit() {
	if e.process != nil {
		e.process.StopWith("quit\n", quitGrace, errSilent)
		e.process = nil
	}
}

func (e *engine) close() {
	e.quit()
	e.launcher.Close()
}
