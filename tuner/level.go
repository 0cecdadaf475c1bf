package tuner

import (
	"context"
	"slices"

	"github.com/heurtune/heurtune/heuristics"
)

// spared reports whether weights need not play, since they would only meet
// themselves. A built-in game is cheap, and plays them for its measures.
func spared(info heuristics.Info, weights, opponent []float64) bool {
	return info.Symmetric && info.Costly && !info.Deterministic && slices.Equal(weights, opponent)
}

// spareBaseline lets the first set off its games if it is the opponent.
func (c *comparison) spareBaseline() {
	c.sets[0].level = len(c.sets) > 1 && spared(c.game.Info(), c.sets[0].weights, c.opponent)
}

// fill plays a list for each set. A level first set plays only if another has
// failed, since blame depends on whether it fails too.
func (c *comparison) fill(ctx context.Context, lists []*outcomeList) error {
	if !c.sets[0].level {
		return c.runner.fill(ctx, lists...)
	}
	if err := c.runner.fill(ctx, lists[1:]...); err != nil {
		return err
	}
	if slices.ContainsFunc(lists, func(l *outcomeList) bool { return l.failedAt != nil }) {
		return c.runner.fill(ctx, lists[0])
	}
	lists[0].enter(0, make([]heuristics.Outcome, lists[0].asked))
	lists[0].review()
	return nil
}
