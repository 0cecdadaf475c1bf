package external

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/heurtune/heurtune/heuristics/external/internal/child"
	"github.com/heurtune/heurtune/heuristics/option"
)

const (
	// mostSeedsPerRequest keeps a reply far below longestReply.
	mostSeedsPerRequest = 1000
	// closeGrace is how long a program has to exit after its stdin is closed.
	closeGrace = 500 * time.Millisecond
)

var errClosedOutput = errors.New("the program closed its output without an answer")

func configureJSONL(g *game, options *option.Reader) {
	g.info.Restarts = g.restart || g.sources != nil
	if slices.ContainsFunc(g.command, func(arg string) bool { return strings.Contains(arg, seedPlaceholder) }) {
		options.Refuse("command", "has "+seedPlaceholder+", which only protocol: args fills in")
	}
	format := newRequestFormat(g.info.Space)
	g.newClient = func(launcher *launcher) client {
		return &jsonlClient{game: g, launcher: launcher, format: format, receiver: newReceiver(g)}
	}
}

// jsonlClient keeps one process running, and sends it one request at a time.
type jsonlClient struct {
	game     *game
	launcher *launcher
	format   *requestFormat
	lastID   int64
	process  *child.Process // nil before the first request, and after a fault
	last     request
	receiver receiver
}

func (c *jsonlClient) mostSeeds() int { return mostSeedsPerRequest }

func (c *jsonlClient) play(ctx context.Context, r request) (attempt, error) {
	changed := !slices.Equal(r.weights, c.last.weights) || !slices.Equal(r.opponent, c.last.opponent)
	fresh := c.process == nil || !c.process.Running() || c.game.restart && changed
	if fresh {
		if err := c.restart(); err != nil {
			return attempt{}, err
		}
	}
	c.lastID++
	c.last = r
	c.last.seeds = nil
	result := attempt{process: c.process}
	limit := c.game.timeLimit(len(r.seeds), fresh)
	stop := abortWhenDue(ctx, c.process, limit)
	c.process.Send(c.format.request(c.lastID, r))
	result.scores, result.fault = c.receiver.receive(c.lastID, len(r.seeds), limit, func() []byte {
		return c.format.request(c.lastID+1, c.last)
	})
	result.paused = stop()
	if result.fault != nil || result.paused || c.receiver.askedAgain {
		c.close()
	}
	return result, nil
}

func (c *jsonlClient) restart() (err error) {
	c.close()
	if c.process, err = c.launcher.start(c.game.command, c.game.workFolder, true); err != nil {
		return err
	}
	c.receiver.attach(c.process)
	return nil
}

func (c *jsonlClient) close() {
	if c.process != nil {
		c.process.Stop(closeGrace, errClosedOutput)
		c.process = nil
	}
}
