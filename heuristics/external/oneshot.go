package external

import (
	"context"
	"io"
	"slices"
	"strings"

	"github.com/heurtune/heurtune/heuristics/external/internal/child"
)

// dialect is a protocol that starts a process for each game.
type dialect interface {
	// prepare returns a game's command line. It may wait for something that
	// only one game can use at a time, which release gives back.
	prepare(ctx context.Context, weights []float64, seed uint64) (command []string, release func(), err error)
	// score reads the answer of a program that ended by itself.
	score(answer answer) (float64, *fault)
}

// answer is what a finished program left.
type answer struct {
	start          string // the first few bytes of stdout
	stdout, stderr string // their ends
	crash          *fault // set unless the exit status is 0
}

// lastLine returns the last line of stdout that is not blank.
func (a answer) lastLine() string {
	text := strings.TrimSpace(a.stdout)
	return strings.TrimSpace(text[strings.LastIndexAny(text, "\r\n")+1:])
}

// oneShot is the dialogue of a dialect.
type oneShot struct {
	game     *game
	launcher *child.Launcher
	dialect  dialect
}

func (g *game) speak(dialect dialect) {
	g.newDialogue = func(launcher *child.Launcher) dialogue { return oneShot{g, launcher, dialect} }
}

// commandWith returns the config's command with more arguments.
func (g *game) commandWith(args ...string) []string { return slices.Concat(g.command, args) }

func (oneShot) mostSeeds() int { return 1 }

func (oneShot) close() {}

func (o oneShot) play(ctx context.Context, weights []float64, seeds []uint64) (attempt, error) {
	command, release, err := o.dialect.prepare(ctx, weights, seeds[0])
	if err != nil {
		return attempt{}, err
	}
	defer release()
	process, err := o.launcher.Start(command, false)
	if err != nil {
		return attempt{}, err
	}
	stop := watch(ctx, process, o.game.allowance(1, true))
	score, fault := o.await(process)
	result := attempt{fault: fault, paused: stop(), process: process}
	if fault == nil {
		result.scores = []float64{score}
	}
	return result, nil
}

func (o oneShot) await(process *child.Process) (float64, *fault) {
	start, _ := io.ReadAll(io.LimitReader(process, 40))
	exit := process.Wait()
	if exit.Cause != nil || !exit.Exited() || exit.Interrupted() {
		return 0, o.game.exitFault(exit)
	}
	answer := answer{start: string(start), stdout: process.Stdout.Text(), stderr: process.Stderr.Text()}
	if !exit.Success() {
		answer.crash = o.game.exitFault(exit)
	}
	return o.dialect.score(answer)
}
