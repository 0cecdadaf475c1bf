package external

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strconv"
	"time"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/external/internal/awake"
	"github.com/heurtune/heurtune/heuristics/external/internal/child"
)

var errTimeout = errors.New("timed out")

// client asks the program for scores on behalf of one Player.
type client interface {
	// play tries once to have the seeds played. An error means that the
	// program cannot be started, or that ctx ended.
	play(ctx context.Context, r request) (attempt, error)
	// mostSeeds is how many seeds play takes at once.
	mostSeeds() int
	close()
}

// request is games of one candidate.
type request struct {
	weights []float64
	seeds   []uint64
	// opponent is nil unless the game has one. On side 0 the candidate moves first.
	opponent []float64
	side     int
	// copies has the folders of the two sides in order of play, if the command asks for them.
	copies [2]string
}

// attempt is what came of asking the program once.
type attempt struct {
	// scores has a score for each seed, unless there is a fault. The program
	// rejects the weights by giving a score that is not usable.
	scores []float64
	// pairs has the Detail of each score, if that stands for two games.
	pairs []uint64
	fault *fault
	// paused says that the tuner was suspended or the machine slept meanwhile.
	paused  bool
	process *child.Process // nil if the build failed
}

// fault is a crash, a timeout or a bad answer. The process that had it is not
// used again.
type fault struct {
	reason      string
	timeout     bool
	interrupted bool   // a signal from outside ended the program
	output      string // what a build printed
}

func faultf(format string, args ...any) *fault { return &fault{reason: fmt.Sprintf(format, args...)} }

func usable(score float64) bool { return math.Abs(score) <= heuristics.MaxScore }

// parseScore also reads NaN and infinities, as any language prints them.
func parseScore(text string) (float64, bool) {
	if text == "-nan" {
		return math.NaN(), true
	}
	score, err := strconv.ParseFloat(text, 64)
	return score, err == nil || errors.Is(err, strconv.ErrRange)
}

// formatValue uses no exponent, loses no precision, and writes a whole number
// without a point.
func formatValue(value float64) string {
	return strconv.FormatFloat(value+0, 'f', -1, 64) // adding zero turns -0 into 0
}

// timeLimit returns the time that a request may take. One for several games
// fails none of them by running out, as they are then played one by one. So it
// gets little more than two timeouts, or one hung game would cost a thousand.
func (g *game) timeLimit(games int, fresh bool) time.Duration {
	const longestBatch = 2 * time.Second // far more than the tuner plans for one
	if g.timeout == 0 || float64(g.timeout)*float64(games)+float64(g.startup) > float64(forever/4) {
		return forever
	}
	limit := min(g.timeout*time.Duration(games), 2*g.timeout+longestBatch)
	if fresh {
		limit += g.startup
	}
	return limit
}

// abortWhenDue aborts the process when ctx ends or the time limit passes,
// unless stop is called first.
func abortWhenDue(ctx context.Context, process *child.Process, limit time.Duration) (stop func() (paused bool)) {
	release := context.AfterFunc(ctx, func() { process.Abort(ctx.Err()) })
	timer := awake.AfterFunc(limit, func() { process.Abort(errTimeout) })
	return func() bool {
		release()
		return timer.Stop()
	}
}

// exitFault says why a process ended without an answer.
func (g *game) exitFault(exit child.Exit) *fault {
	switch {
	case errors.Is(exit.Cause, errTimeout):
		return &fault{reason: fmt.Sprintf("the program gave no answer within the timeout of %v", g.timeout), timeout: true}
	case errors.Is(exit.Cause, child.ErrFlood):
		return faultf("the program printed more than the output_limit of %d MiB", g.outputMiB)
	case exit.Cause != nil:
		return faultf("%v", exit.Cause)
	case exit.Success():
		return faultf("the program ended without an answer")
	}
	return &fault{reason: fmt.Sprintf("the program ended with %v", exit.ProcessState), interrupted: exit.Interrupted()}
}
