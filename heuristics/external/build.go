package external

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/heurtune/heurtune/heuristics/external/internal/awake"
	"github.com/heurtune/heurtune/heuristics/external/internal/child"
	"github.com/heurtune/heurtune/heuristics/external/internal/copies"
)

// longestBuild only ends a build that hangs.
const longestBuild = time.Hour

var errBuildInterrupted = errors.New("a signal from outside keeps ending the build")

// build is what came of writing a candidate's numbers into a copy and building it.
type build struct {
	took  time.Duration
	fault *fault // nil if the copy can play
}

// copyClient has another client play each candidate in its own copy.
type copyClient struct {
	client
	launcher *launcher
	sources  *sources
	held     *copies.Copy[build] // that of the last weights, in which a jsonl program is still running
	heldKey  string
}

func (c *copyClient) play(ctx context.Context, weights []float64, seeds []uint64) (attempt, error) {
	if err := c.enter(ctx, weights); err != nil {
		return attempt{}, err
	}
	if fault := c.held.Outcome.fault; fault != nil {
		return attempt{fault: fault}, nil
	}
	return c.client.play(ctx, weights, seeds)
}

// enter points the launcher at the weights' copy.
func (c *copyClient) enter(ctx context.Context, weights []float64) error {
	values := make([]float64, len(c.sources.edited))
	for i, place := range c.sources.edited {
		values[i] = weights[place] + 0 // Adding zero turns -0 into 0.
	}
	key := fmt.Sprint(values)
	if c.held != nil && key == c.heldKey {
		return nil
	}
	c.close()
	held, err := c.hold(ctx, key, values)
	if err == nil {
		c.held, c.heldKey, c.launcher.copy = held, key, held.Path
	}
	return err
}

// hold builds again if a signal ended the build, which is no fault of the candidate's.
func (c *copyClient) hold(ctx context.Context, key string, values []float64) (*copies.Copy[build], error) {
	for retries := mostFreeRetries; ; retries-- {
		held, err := c.sources.store.Hold(ctx, key, func(path string) (build, error) { return c.build(ctx, path, values) })
		if !errors.Is(err, errBuildInterrupted) || retries == 0 {
			return held, err
		}
		awake.Wait(longestShutdownWait, ctx.Done())
	}
}

func (c *copyClient) build(ctx context.Context, path string, values []float64) (build, error) {
	began := time.Now()
	places, err := c.sources.places()
	if err != nil {
		return build{}, err
	}
	files, unfit := places.Fill(values)
	if unfit != nil {
		return build{fault: faultf("the weights do not fit the source: %v", unfit)}, nil
	}
	for _, file := range files {
		if err := copies.Replace(path, file.Name, file.Data); err != nil {
			return build{}, err
		}
	}
	var fault *fault
	if len(c.sources.build) > 0 {
		c.launcher.copy = path
		fault, err = c.runBuild(ctx)
	}
	return build{time.Since(began), fault}, err
}

func (c *copyClient) runBuild(ctx context.Context) (*fault, error) {
	process, err := c.launcher.start(c.sources.build, c.launcher.game.folder, false)
	if err != nil {
		return nil, fmt.Errorf("program.build: %w", err)
	}
	stop := abortWhenDue(ctx, process, longestBuild)
	exit := process.Wait()
	stop()
	reason := fmt.Sprintf("the build ended with %v", exit.ProcessState)
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case exit.Interrupted():
		return nil, errBuildInterrupted
	case errors.Is(exit.Cause, child.ErrFlood):
		reason = "the build printed more than the output_limit"
	case exit.Cause != nil:
		reason = "the build did not end within an hour"
	case exit.Success():
		return nil, nil
	}
	return &fault{reason: reason, output: process.BothTails()}, nil
}

func (c *copyClient) close() {
	c.client.close()
	if c.held != nil {
		c.sources.store.Release(c.held)
		c.held = nil
	}
}

// copyPlayer is the player of a game with sources. The copies last until the
// game's last player is closed.
type copyPlayer struct {
	*player
	copies *copyClient
}

func (s *sources) newPlayer(p *player) copyPlayer {
	s.store.Join()
	client := &copyClient{client: p.client, launcher: p.launcher, sources: s}
	p.client = client
	return copyPlayer{p, client}
}

// Build implements [heuristics.Builder].
func (p copyPlayer) Build(ctx context.Context, weights []float64) (time.Duration, error) {
	if err := p.copies.enter(ctx, weights); err != nil {
		return 0, err
	}
	switch built := p.copies.held.Outcome; {
	case built.fault == nil:
		return built.took, nil
	case built.fault.output == "":
		return 0, errors.New(built.fault.reason)
	default:
		return 0, fmt.Errorf("%s; its output ends:\n%s", built.fault.reason, built.fault.output)
	}
}

func (p copyPlayer) Close() error {
	return errors.Join(p.player.Close(), p.copies.sources.store.Leave())
}
