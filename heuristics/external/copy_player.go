package external

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/heurtune/heurtune/heuristics/external/internal/copies"
)

// copyClient has another client play each candidate in its own copy.
type copyClient struct {
	client
	game     *game
	launcher *launcher
	// These are the copies of the last request. A jsonl program is still running in the first.
	own, opponent heldCopy
}

type heldCopy struct {
	*copies.Copy[build]
	weights []float64
}

func (c *copyClient) play(ctx context.Context, r request) (attempt, error) {
	if err := c.hold(ctx, &c.own, r.weights); err != nil {
		return attempt{}, err
	}
	if failed := c.own.Outcome.fault; failed != nil {
		return attempt{fault: failed}, nil
	}
	if !c.game.playsCopies {
		c.launcher.site = &c.own.Site
		return c.client.play(ctx, r)
	}
	if err := c.hold(ctx, &c.opponent, r.opponent); err != nil {
		return attempt{}, err
	}
	if failed := c.opponent.Outcome.fault; failed != nil {
		return attempt{fault: &fault{reason: "with the opponent's weights, " + failed.reason, output: failed.output}}, nil
	}
	sides := [2]*copies.Site{&c.own.Site, &c.opponent.Site}
	c.launcher.site, r.copies = sides[r.side], [2]string{sides[r.side].Path, sides[1-r.side].Path}
	result, err := c.client.play(ctx, r)
	for i, score := range result.scores {
		if r.side == 1 && 0 <= score && score <= 1 { // The program answers for the side that began.
			result.scores[i] = 1 - score
		}
	}
	return result, err
}

// hold puts the weights' copy in the place of the one that was held.
func (c *copyClient) hold(ctx context.Context, held *heldCopy, weights []float64) (err error) {
	if held.Copy != nil && slices.Equal(weights, held.weights) {
		return nil
	}
	c.release(held)
	held.Copy, err = c.game.holdCopy(ctx, c.launcher, weights)
	held.weights = slices.Clone(weights)
	return err
}

func (c *copyClient) release(held *heldCopy) {
	c.client.close()
	if held.Copy != nil {
		c.game.sources.store.Release(held.Copy)
		held.Copy = nil
	}
}

func (c *copyClient) close() {
	c.release(&c.own)
	c.release(&c.opponent)
}

// copyPlayer is the player of a game with sources. The copies last until the
// game's last player is closed.
type copyPlayer struct {
	*player
	copies *copyClient
}

func (g *game) newCopyPlayer(p *player) copyPlayer {
	g.sources.store.Join()
	client := &copyClient{client: p.client, game: g, launcher: p.launcher}
	p.client = client
	return copyPlayer{p, client}
}

// Build implements the builder of package tuner.
func (p copyPlayer) Build(ctx context.Context, weights []float64) (time.Duration, error) {
	if err := p.copies.hold(ctx, &p.copies.own, weights); err != nil {
		return 0, err
	}
	switch built := p.copies.own.Outcome; {
	case built.fault == nil:
		return built.took, nil
	case built.fault.output == "":
		return 0, errors.New(built.fault.reason)
	default:
		return 0, fmt.Errorf("%s; its output ends:\n%s", built.fault.reason, built.fault.output)
	}
}

// Expect implements the builder of package tuner. A candidate that lives on must also
// outlast the next generation's newcomers.
func (p copyPlayer) Expect(candidates int) { p.copies.game.sources.store.Keep(2 * candidates) }

func (p copyPlayer) Close() error {
	return errors.Join(p.player.Close(), p.copies.game.sources.store.Leave())
}
