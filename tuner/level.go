package tuner

import (
	"context"
	"slices"

	"github.com/heurtune/heurtune/heuristics"
)

// spared reports whether weights need not play, since they would only meet
// themselves. A built-in game is cheap, and plays them for its measures.
func spared(info heuristics.Info, weights, opponent []float64) bool {
	return info.Symmetric && info.Costly && info.Opponent != heuristics.OpponentDefaults && slices.Equal(weights, opponent)
}

// spareLevel marks the sets that need not play, unless that leaves none.
func (c *comparison) spareLevel() {
	isSpared := func(set *comparedSet) bool { return spared(c.game.Info(), set.weights, c.opponent) }
	if slices.ContainsFunc(c.sets, func(set *comparedSet) bool { return !isSpared(set) }) {
		for _, set := range c.sets {
			set.level = isSpared(set)
		}
	}
}

// fill plays a list for each set. A level set plays only if another has failed,
// since blame depends on whether it fails too.
func (c *comparison) fill(ctx context.Context, lists []*outcomeList) error {
	var playing, level []*outcomeList
	for i, l := range lists {
		if c.sets[i].level {
			level = append(level, l)
		} else {
			playing = append(playing, l)
		}
	}
	if err := c.runner.fill(ctx, playing...); err != nil {
		return err
	}
	if slices.ContainsFunc(playing, func(l *outcomeList) bool { return l.failedAt != nil }) {
		return c.runner.fill(ctx, level...)
	}
	for _, l := range level {
		l.enter(0, make([]heuristics.Outcome, l.asked))
		l.review()
	}
	return nil
}
