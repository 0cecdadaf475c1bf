package tuner

import (
	"context"
	"slices"
)

// StallState is what a search knows of [Budget.Stall].
type StallState struct {
	// Baseline is the answer of the last reliable gain, and Since the games
	// played by then. It is nil while the budget has no such limit.
	Baseline []float64
	Since    int
	// Limit is the Budget.Stall under which Recommended showed no gain, or 0.
	Limit int
}

// watchStall has the answer play the baseline on the same seeds, whenever the
// limit's games have passed. That tells far more than their separate scores would.
func (r *run) watchStall(ctx context.Context, next *Checkpoint) error {
	const fewestSeeds, gamesForEachSeed = 8, 4
	state, limit := &next.Stall, r.Budget.Stall
	if state.Limit = 0; limit == 0 {
		*state = StallState{}
		return nil
	}
	if state.Baseline == nil {
		*state = StallState{Baseline: r.answer(), Since: r.checkpoint.Games}
	}
	most := max(limit/gamesForEachSeed, 2*fewestSeeds)
	switch {
	case next.Games-state.Since < limit || next.Target.Reached:
		return nil
	case slices.Equal(state.Baseline, next.Recommended):
		state.Limit = limit
		return nil
	case 2*most > r.Budget.gamesLeft(next.Games):
		return nil
	}
	found, err := r.runTest(ctx, next, sequentialTest{
		part: forStall, weights: [][]float64{state.Baseline, next.Recommended},
		fewestSeeds: fewestSeeds, mostSeeds: most, errorRate: errorRate, look: r.lookAtGain,
	})
	if found == confirmed || found == abandoned {
		*state = StallState{Baseline: next.Recommended, Since: next.Games}
	} else {
		state.Limit = limit
	}
	return err
}

// lookAtGain never refutes early, since a mistake would end a search that still gains.
func (r *run) lookAtGain(c *comparison, allowed float64) verdict {
	if gain := c.sets[1].difference; gain.Nonzero() >= fewestDecided && r.luck(gain, 0) < allowed {
		return confirmed
	}
	return undecided
}
