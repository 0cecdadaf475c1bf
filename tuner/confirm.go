package tuner

import (
	"context"
	"math"
	"math/bits"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/heurtune/heurtune/tuner/stats"
)

// The budget's target and stall are decided by tests: weights that no longer
// change play fresh seeds at the end of a generation, against the opponent of
// the hold-out. The games belong to that generation, and so to the budget.

// errorRate bounds how often luck may pass for a target in a whole run, or for a
// gain in one test.
const errorRate = 0.05

// seedPart is a part of a generation's seeds, beyond those of its race.
type seedPart int

const (
	forTarget seedPart = iota + 1
	forStall

	seedsInPart = 5 * MaxGenerationGames
)

// verdict is what the games of a test have shown.
type verdict int

const (
	undecided verdict = iota
	confirmed
	refuted
	// abandoned says that the time limit, or failures of a rival, ended the test.
	abandoned
)

// sequentialTest looks at its scores after each doubling of the seeds. The
// looks share the error rate equally, so that looking often gains luck nothing.
type sequentialTest struct {
	part seedPart
	// weights has those that are tested last, after any rival.
	weights                [][]float64
	fewestSeeds, mostSeeds int
	errorRate              float64
	// look may confirm only what luck would show less often than allowed.
	look func(c *comparison, allowed float64) verdict
}

// runTest adds the games that it plays, and those that are lost, to next.
func (r *run) runTest(ctx context.Context, next *Checkpoint, test sequentialTest) (verdict, error) {
	c := newComparison(r.Game, &r.runner, r.Opponent, test.weights)
	c.onLostGame = func(lost LostGame) { r.lose(next, lost) }
	seeds := newSeedList(r.Seed, next.Generation, forSearch).from(int(test.part) * seedsInPart)
	most := min(test.mostSeeds, MaxGenerationGames)
	looks := bits.Len(uint(most / test.fewestSeeds))
	for left, played := looks-1, 0; left >= 0; left-- {
		games := (most>>left - played) * len(test.weights)
		if r.outOfTime(games) {
			return abandoned, nil
		}
		next.Games, played = next.Games+games, most>>left
		switch err := c.play(ctx, seeds, played); {
		case c.culprit == c.sets[len(c.sets)-1]:
			return refuted, nil
		case c.culprit != nil:
			return abandoned, nil
		case err != nil:
			return abandoned, err
		}
		if found := test.look(c, test.errorRate/float64(looks)); found != undecided {
			return found, nil
		}
	}
	return undecided, nil
}

// luck returns how often a sample's mean would be so much better than level, if
// level were the true mean (Student's test, one-sided).
func (r *run) luck(sample stats.Sample, level float64) float64 {
	estimate := sample.Student()
	switch lead := merit(r.info, estimate.Mean-level); {
	case sample.Count() < 2 || estimate.Stderr == 0 && lead < 0:
		return 1
	case estimate.Stderr == 0:
		return 0
	default:
		return distuv.StudentsT{Sigma: 1, Nu: float64(sample.Count() - 1)}.Survival(min(max(lead/estimate.Stderr, -1e6), 1e6))
	}
}

func (r *run) atOrBetter(score, level float64) bool { return merit(r.info, score-level) >= 0 }

// seedsToMeet returns how many seeds it takes for an outcome of one game in ten
// to be missed no more often than allowed.
func seedsToMeet(allowed float64) int { return int(math.Ceil(math.Log(allowed) / math.Log(0.9))) }
