package tuner

import (
	"context"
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
		Interrupted: ctx.Done(),
	})
	if ctx.Err() != nil || len(points) == 0 {
		return false, context.Cause(ctx)
	}
	games := newGameList(newSeedList(r.Seed, number, forSearch), append(opponents(r.Opponent), r.checkpoint.Champions...))
	lists := make([]*outcomeList, len(points))
	for i, point := range points {
		lists[i] = games.newOutcomeList(r.Space.Values(point), shortTolerance)
	}
	// The first candidate is the start weights, and later often the best so far.
	lists[0].vital, lists[0].tolerance = number == 1, longTolerance

	trials, err := r.race(ctx, games, lists)
	if err != nil {
		return false, err
	}
	generation := r.record(lists)
	r.reportFailures(generation)
	if err := r.checkFailures(generation); err != nil {
		return false, err
	}
	// A huge generation takes seconds to store, and its notes hold all its games.
	if r.Optimizer.Tell(trials); ctx.Err() != nil {
		return false, context.Cause(ctx)
	}
	r.pace.observe(generation.Games-r.checkpoint.Games, time.Since(began))
	return true, r.commit(generation, lists)
}

func (r *run) commit(generation Generation, lists []*outcomeList) error {
	state, err := r.Optimizer.MarshalBinary()
	if err != nil {
		return err
	}
	generation.Recommended = r.Space.Values(r.Optimizer.Recommend())
	next := r.checkpoint
	next.Generation, next.Games, next.Elapsed = generation.Number, generation.Games, generation.Elapsed
	next.Candidates += len(generation.Candidates)
	next.Score, next.Recommended = recentScore(r.checkpoint, generation.Overview), generation.Recommended
	next.Leader, next.Champions, next.Optimizer = r.leader(generation.Candidates).Weights, r.champions(generation), state
	if allAlike(lists) {
		next.FlatGenerations++
	}
	next.countFailures(generation)
	for lost := range lostGames(generation.Number, surviving(lists)) {
		next.countLost(lost)
		r.OnLostGame(lost)
	}
	r.checkpoint = next
	r.runner.forgetAll()
	r.reportCheckpoint()
	return r.writer.commit(generation, r.checkpoint)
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
