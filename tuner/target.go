package tuner

import "context"

// TargetState is what a search knows of [Budget.Target].
type TargetState struct {
	// Lead sums how far the answers' latest LeadGames scores were better than the
	// target. Both start again when it falls below 0, as in Page's CUSUM.
	Lead      float64
	LeadGames int
	// Tests counts those that were played. The next waits for NextTest games in all.
	Tests, NextTest int
	// Reached says that Recommended is confirmed to be at Score or better.
	Reached bool
	Score   float64
}

// watchTarget tests the new answer once the earlier ones look good enough. Their
// scores alone would not do, since the weights that are handed out never played them.
func (r *run) watchTarget(ctx context.Context, generation Overview, next *Checkpoint) error {
	state := &next.Target
	if state.Reached = false; !r.Budget.HasTarget {
		return nil
	}
	state.Lead += float64(generation.AnswerGames) * merit(r.info, generation.AnswerScore-r.Budget.Target)
	if state.LeadGames += generation.AnswerGames; state.Lead < 0 {
		state.Lead, state.LeadGames = 0, 0
	}
	// Each test in vain makes the next wait for a longer lead.
	if state.LeadGames <= 2*state.Tests || next.Games < state.NextTest {
		return nil
	}
	return r.testTarget(ctx, next)
}

// testTarget allows test k an error rate of errorRate/(k(k+1)). However many
// there are, those add up to less than errorRate.
func (r *run) testTarget(ctx context.Context, next *Checkpoint) error {
	// A test takes a quarter of the games so far at most, and the search then gets
	// four times the test's games before the next.
	const searchShare = 4
	state, before := &next.Target, next.Games
	allowed := errorRate / float64((state.Tests+1)*(state.Tests+2))
	fewest := seedsToMeet(allowed / 2) // the rest is for the luck of those that are met
	most := min(max(before/searchShare, fewest), r.Budget.gamesLeft(before))
	if most < fewest {
		return nil
	}
	found, err := r.runTest(ctx, next, sequentialTest{
		part: forTarget, weights: [][]float64{next.Recommended}, fewestSeeds: fewest, mostSeeds: most, errorRate: allowed, look: r.lookAtTarget,
	})
	*state = TargetState{
		Tests: state.Tests + 1, NextTest: next.Games + searchShare*(next.Games-before), Reached: found == confirmed, Score: r.Budget.Target,
	}
	return err
}

func (r *run) lookAtTarget(c *comparison, allowed float64) verdict {
	switch tally := c.sets[0].tally; {
	case !r.atOrBetter(tally.scores.Student().Mean, r.Budget.Target):
		return refuted
	case r.luckAtTarget(tally) < allowed:
		return confirmed
	}
	return undecided
}

// luckAtTarget is exact for wins and losses. Other scores may have a long tail
// on the bad side, of which a lucky sample has seen too little, so they are
// judged with one more game that is twice as far from the mean as their worst.
func (r *run) luckAtTarget(t *tally) float64 {
	scores, target := t.scores, r.Budget.Target
	if games, ones := scores.Count(), scores.Nonzero(); !t.otherScores && target > 0 && target < 1 {
		if r.info.Minimize {
			return atLeast(games-ones, games, 1-target)
		}
		return atLeast(ones, games, target)
	}
	worst := t.lowest
	if r.info.Minimize {
		worst = t.highest
	}
	scores.Add(2*worst - scores.Student().Mean)
	return r.luck(scores, target)
}
