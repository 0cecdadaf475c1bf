package tuner

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/heurtune/heurtune/engine/rng"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/tuner/stats"
)

// replayed is a game of the start weights that was played again.
type replayed struct {
	first, again heuristics.Outcome
	// other is how the other weights with this number did just before, unless
	// the number is -1.
	other       heuristics.Outcome
	otherNumber int
}

func (r replayed) changed() bool {
	return (r.first.Score != r.again.Score || r.first.Moves != r.again.Moves || r.first.Detail != r.again.Detail) && !failed(r.first) && !failed(r.again)
}

// compared reports whether both the start and other weights have a score.
func (r replayed) compared() bool { return r.otherNumber >= 0 && !failed(r.first) && !failed(r.other) }

// tryOthers plays weights near the start, and if those change nothing, weights
// from anywhere in their ranges.
func (c *checker) tryOthers(ctx context.Context, near [][]float64) error {
	f := &c.found
	f.Repeatable = true
	for _, others := range [][][]float64{near, c.farWeights(0), c.farWeights(1)} {
		games, err := c.replay(ctx, others)
		if err != nil {
			return err
		}
		f.Repeatable = f.Repeatable && !slices.ContainsFunc(games, replayed.changed)
		if f.Deviation == 0 {
			f.Deviation = othersDeviation(games, len(others))
		}
		for _, game := range games {
			c.otherFailure = cmp.Or(c.otherFailure, game.other.Failure)
			if game.compared() {
				c.compared, f.WeightsMatter = c.compared+1, f.WeightsMatter || game.other.Score != game.first.Score
			}
		}
		if f.WeightsMatter {
			break
		}
	}
	f.WeightsMatter = f.WeightsMatter || c.compared == 0 // All others failed, where the start does not.

	// A program that never repeats may still match a few wins and losses by luck.
	const enoughAlike = 16
	f.KeepsOldWeights = !f.Repeatable
	for alike := 0; f.KeepsOldWeights && alike < enoughAlike; alike += c.start.asked {
		alone, err := c.replay(ctx, nil)
		if err != nil {
			return err
		}
		f.KeepsOldWeights = !slices.ContainsFunc(alone, replayed.changed)
	}
	return nil
}

func othersDeviation(games []replayed, others int) (pooled float64) {
	samples := make([]stats.Sample, others)
	for _, game := range games {
		if game.otherNumber >= 0 && !failed(game.other) {
			samples[game.otherNumber].Add(game.other.Score)
		}
	}
	for _, sample := range samples {
		pooled = math.Hypot(pooled, deviation(sample)/math.Sqrt(float64(others)))
	}
	return pooled
}

// farWeights returns two of four points that between them visit each quarter of each axis.
// Where its length says nothing of scale, they stay within three spreads of the start.
func (c *checker) farWeights(pair uint64) (weights [][]float64) {
	const quarters = 4
	problem := NewProblem(c.Space)
	for _, offset := range []uint64{pair, pair + 2} {
		point := make([]float64, c.found.Weights)
		for axis := range point {
			quarter := (offset + rng.Derive(c.Seed, uint64(axis))%quarters) % quarters
			point[axis] = (float64(quarter) + 0.5) / quarters
			if problem.Spreads != nil && problem.Spreads[axis] > 0 {
				point[axis] = problem.Start[axis] + (2*float64(quarter)-3)*max(problem.Spreads[axis], problem.Steps[axis])
			}
		}
		weights = append(weights, c.Space.Values(point))
	}
	return weights
}

// replay plays the start's games again on new Players, backwards, which exposes
// state that leaks between games. Each follows other weights on the same seed
// and Player, so that it meets whatever those have left in a cache.
func (c *checker) replay(ctx context.Context, others [][]float64) ([]replayed, error) {
	seeds, games := c.games.seeds.first(c.start.asked), make([]replayed, c.start.asked)
	for i := range games {
		games[i] = replayed{first: c.start.outcomes[i], otherNumber: -1}
	}
	slices.Reverse(seeds)
	slices.Reverse(games)
	group, ctx := errgroup.WithContext(ctx)
	share := (len(games) + c.found.Workers - 1) / c.found.Workers
	for from := 0; from < len(games); from += share {
		to := min(from+share, len(games))
		group.Go(func() error {
			player := c.Game.NewPlayer()
			return errors.Join(c.replayOn(ctx, player, others, seeds[from:to], games[from:to]), player.Close())
		})
	}
	return games, group.Wait()
}

func (c *checker) replayOn(ctx context.Context, player heuristics.Player, others [][]float64, seeds []uint64, games []replayed) error {
	// Where a change of weights costs a start-up, or a lone game is inefficient,
	// the weights change less often.
	stretch := max(c.Game.Info().Batch, 1)
	if c.Game.Info().Restarts {
		stretch = (len(seeds) + 1) / 2
	}
	givenUp := make([]bool, len(others)) // A failure may have cost a timeout, and says enough.
	for from := 0; from < len(seeds); from += stretch {
		part := games[from:min(from+stretch, len(games))]
		if turn := from / stretch % max(len(others), 1); others != nil && !givenUp[turn] {
			outcomes, err := c.playOn(ctx, player, others[turn], seeds[from:][:len(part)])
			if err != nil {
				return err
			}
			for i, outcome := range outcomes {
				part[i].other, part[i].otherNumber, givenUp[turn] = outcome, turn, givenUp[turn] || failed(outcome)
			}
		}
		outcomes, err := c.playOn(ctx, player, c.start.weights, seeds[from:][:len(part)])
		if err != nil {
			return err
		}
		for i, outcome := range outcomes {
			part[i].again = outcome
		}
	}
	return nil
}

func (c *checker) playOn(ctx context.Context, player heuristics.Player, weights []float64, seeds []uint64) ([]heuristics.Outcome, error) {
	outcomes := make([]heuristics.Outcome, len(seeds))
	err := player.Play(ctx, []heuristics.Job{{Weights: weights, Opponents: c.games.opponents, Seeds: seeds}}, outcomes)
	c.count(len(seeds))
	return outcomes, err
}
