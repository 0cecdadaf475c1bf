package tuner

import (
	"context"
	"errors"
	"math/bits"
	"slices"
	"time"

	"github.com/heurtune/heurtune/engine/rng"
	"github.com/heurtune/heurtune/heuristics"
)

// playGeneration plays and commits the next generation, and reports whether
// the budget had room for one.
func (r *run) playGeneration(ctx context.Context) (bool, error) {
	number, began := r.checkpoint.Generation+1, time.Now()
	points := r.Optimizer.Ask(Turn{
		Generation:  number,
		Seed:        rng.Derive(r.Seed, uint64(number), uint64(forOptimizer)),
		GamesPlayed: r.checkpoint.Games,
		GamesLeft:   r.gamesLeft(),
	})
	if len(points) == 0 {
		return false, nil
	}
	t := newTable(newSeedList(r.Seed, number, forSearch), append(opponents(r.Opponent), r.checkpoint.Champions...))
	sheets := make([]*sheet, len(points))
	for i, point := range points {
		sheets[i] = t.newSheet(r.Space.Values(point))
	}
	sheets[0].vital = number == 1

	trials, err := r.race(ctx, t, sheets)
	if err != nil {
		return false, err
	}
	generation := r.record(sheets)
	if err := r.checkFailures(generation); err != nil {
		return false, err
	}
	r.Optimizer.Tell(trials)
	r.pace.observe(generation.Games-r.checkpoint.Games, time.Since(began))
	return true, r.commit(generation)
}

// race plays rounds until the optimizer wants no more games.
func (r *run) race(ctx context.Context, t table, sheets []*sheet) ([]Trial, error) {
	trials := make([]Trial, len(sheets))
	for {
		more, total := false, 0
		for i, games := range r.Optimizer.Race(trials) {
			if s := sheets[i]; s.failure == nil && games > len(s.outcomes) {
				s.grow(games)
				more = true
			}
			total += len(sheets[i].outcomes)
		}
		if total == 0 || total > r.gamesLeft() {
			return nil, errors.New("the optimizer asked for no games, or for more than the budget has")
		}
		if !more {
			return trials, nil
		}
		if err := r.referee.fill(ctx, t, sheets...); err != nil {
			return nil, err
		}
		if start := sheets[0]; start.vital && start.failure != nil {
			return nil, &FailureError{Who: "the start weights", Failure: start.failure}
		}
		for i, s := range sheets {
			trials[i] = r.extend(trials[i], s)
		}
	}
}

// extend adds the sheet's new scores to its trial, with higher as better.
func (r *run) extend(trial Trial, s *sheet) Trial {
	if s.failure != nil {
		return Trial{Failed: true}
	}
	fresh := s.outcomes[len(trial.Scores):]
	trial.Scores = slices.Grow(trial.Scores, len(fresh))
	for _, outcome := range fresh {
		trial.Scores = append(trial.Scores, merit(r.info, outcome.Score))
	}
	return trial
}

// merit turns a score, or a difference of two, so that higher is better.
func merit(info heuristics.Info, score float64) float64 {
	if info.Minimize {
		return -score
	}
	return score
}

func (r *run) commit(generation Generation) error {
	state, err := r.Optimizer.MarshalBinary()
	if err != nil {
		return err
	}
	generation.Recommended = r.Space.Values(r.Optimizer.Recommend())
	last := r.checkpoint
	r.checkpoint = Checkpoint{
		Generation:  generation.Number,
		Games:       generation.Games,
		Elapsed:     generation.Elapsed,
		Candidates:  last.Candidates + len(generation.Candidates),
		Failures:    last.Failures + generation.Failures,
		Timeouts:    last.Timeouts + countTimeouts(generation.Candidates),
		Score:       recentScore(last, generation.Overview),
		Recommended: generation.Recommended,
		Leader:      r.leader(generation.Candidates).Weights,
		Champions:   r.champions(generation),
		Optimizer:   state,
	}
	r.referee.notes = nil
	r.reportFailures(generation)
	r.reportCheckpoint()
	return r.scribe.commit(generation, r.checkpoint)
}

// champions adds the current answer to the pool of opponents each time the
// games played have grown by a factor of √2. The pool thus spans old and new
// styles of play, whatever the budget.
func (r *run) champions(generation Generation) [][]float64 {
	const most = 7
	era := func(games int) int { return bits.Len64(uint64(games) * uint64(games)) }
	pool := r.checkpoint.Champions
	if r.info.Opponent != heuristics.OpponentPool || era(generation.Games) == era(r.checkpoint.Games) {
		return pool
	}
	return append(slices.Clone(pool[max(len(pool)+1-most, 0):]), generation.Recommended)
}

// opponents returns a job's opponents for a fixed one, which may be nil.
func opponents(fixed []float64) [][]float64 {
	if fixed == nil {
		return nil
	}
	return [][]float64{fixed}
}
