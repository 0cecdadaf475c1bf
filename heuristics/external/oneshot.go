package external

import (
	"context"
	"io"
	"slices"
	"strings"

	"github.com/heurtune/heurtune/heuristics/external/internal/child"
)

// oneShotProtocol is a protocol that starts a process for each game.
type oneShotProtocol interface {
	// prepare returns a game's command line. It may wait for something that
	// only one game can use at a time, which release gives back.
	prepare(ctx context.Context, r request) (command []string, release func(), err error)
	// score reads the answer of a program that ended by itself.
	score(answer answer) (float64, *fault)
}

// answer is the output and the exit status of a finished program.
type answer struct {
	start          string // the first few bytes of stdout
	stdout, stderr string // the last few kilobytes of each
	crash          *fault // set unless the exit status is 0
	// group is from the last match of program.score, if matched is set.
	group   string
	matched bool
}

// lastLine returns the last line of stdout that is not blank.
func (a answer) lastLine() string {
	text := strings.TrimSpace(a.stdout)
	return strings.TrimSpace(text[strings.LastIndexAny(text, "\r\n")+1:])
}

// oneShotClient runs the program once for each game.
type oneShotClient struct {
	game     *game
	launcher *launcher
	protocol oneShotProtocol
}

func (g *game) useOneShot(protocol oneShotProtocol) {
	g.newClient = func(launcher *launcher) client { return oneShotClient{g, launcher, protocol} }
}

// commandWith returns the config's command with more arguments.
func (g *game) commandWith(args ...string) []string { return slices.Concat(g.command, args) }

func (oneShotClient) mostSeeds() int { return 1 }

func (oneShotClient) close() {}

func (o oneShotClient) play(ctx context.Context, r request) (attempt, error) {
	command, release, err := o.protocol.prepare(ctx, r)
	if err != nil {
		return attempt{}, err
	}
	defer release()
	process, err := o.launcher.start(command, o.game.workFolder, false)
	if err != nil {
		return attempt{}, err
	}
	stop := abortWhenDue(ctx, process, o.game.timeLimit(1, true))
	score, fault := o.await(process)
	result := attempt{fault: fault, paused: stop(), process: process}
	if fault == nil {
		result.scores = []float64{score}
	}
	return result, nil
}

func (o oneShotClient) await(process *child.Process) (float64, *fault) {
	start, _ := io.ReadAll(io.LimitReader(process, 40))
	answer := answer{start: string(start)}
	if pattern := o.game.scorePattern; pattern != nil {
		answer.group, answer.matched = lastMatch(pattern, io.MultiReader(strings.NewReader(strings.TrimPrefix(answer.start, "\ufeff")), process))
	}
	exit := process.Wait()
	if exit.Cause != nil || !exit.Exited() || exit.Interrupted() {
		return 0, o.game.exitFault(exit)
	}
	answer.stdout, answer.stderr = process.Stdout.Text(), process.Stderr.Text()
	if !exit.Success() {
		answer.crash = o.game.exitFault(exit)
	}
	return o.protocol.score(answer)
}
