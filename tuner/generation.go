package tuner

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/bits"
	"slices"
	"time"

	"github.com/heurtune/heurtune/engine/rng"
	"github.com/heurtune/heurtune/heuristics"
)

// playGeneration plays and commits the next generation, and reports whether
// the budget had room for one.
func (r *run) playGeneration(ctx context.Context) (bool, error) {
	next, began := r.checkpoint, time.Now()
	next.Generation++
	play := r.playNoisy
	if r.info.Deterministic {
		play = r.playDeterministic
	}
	generation, err := play(ctx, &next)
	if errors.Is(err, errNoRoom) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	r.pace.observe(generation.Games-r.checkpoint.Games, time.Since(began))
	return true, r.commit(generation, next)
}

var errNoRoom = errors.New("the budget has no room for a generation")

// ask returns the weights of the optimizer's candidates, for which it may use
// all the games that are left but the reserved ones.
func (r *run) ask(ctx context.Context, generation, reserved int) (proposed [][]float64, err error) {
	left, scoresEach := r.gamesLeft(), 1
	if r.playsItself() {
		scoresEach = 2
	}
	if r.Budget.Games > 0 {
		left = scoresEach * min(max(left-reserved, 0), math.MaxInt/2)
	}
	for _, point := range r.Optimizer.Ask(Turn{
		Generation:  generation,
		Seed:        rng.Derive(r.Seed, uint64(generation), uint64(forOptimizer)),
		GamesPlayed: scoresEach * r.checkpoint.Games,
		GamesLeft:   left,
		SelfPlay:    r.playsItself(),
		Slots:       r.info.Slots,
		Interrupted: ctx.Done(),
	}) {
		proposed = append(proposed, r.domain.Values(point))
	}
	return proposed, context.Cause(ctx)
}

// tell passes a generation on to the optimizer, unless its failures stop the run.
func (r *run) tell(ctx context.Context, generation Generation, trials []Trial) error {
	r.reportFailures(generation)
	if err := r.checkFailures(generation); err != nil {
		return err
	}
	if len(trials) > 0 {
		r.Optimizer.Tell(trials)
	}
	// A huge generation takes seconds to store, and its notes hold all its games.
	return context.Cause(ctx)
}

// playNoisy plays a generation of a game that depends on its seeds.
func (r *run) playNoisy(ctx context.Context, next *Checkpoint) (Generation, error) {
	proposed, err := r.ask(ctx, next.Generation, r.answerGamesDue())
	if err != nil || len(proposed) == 0 {
		return Generation{}, cmp.Or(err, errNoRoom)
	}
	play := r.playRace
	if r.playsItself() {
		play = r.playDuels
	}
	generation, trials, err := play(ctx, proposed, next)
	if err != nil {
		return Generation{}, err
	}
	if err := r.tell(ctx, generation, trials); err != nil {
		return Generation{}, err
	}
	next.Games, next.Score = generation.Games, recentScore(r.checkpoint, generation.Overview)
	next.Recommended, next.Leader = r.domain.Values(r.Optimizer.Recommend()), r.leader(generation.Candidates).Weights
	if err := r.watchTarget(ctx, generation.Overview, next); err != nil {
		return Generation{}, err
	}
	if err := r.watchStall(ctx, next); err != nil {
		return Generation{}, err
	}
	generation.Games, generation.Recommended = next.Games, next.Recommended
	next.Champions = r.champions(generation)
	return generation, nil
}

// playRace plays the candidates, and beside them the last generation's answer.
func (r *run) playRace(ctx context.Context, proposed [][]float64, next *Checkpoint) (Generation, []Trial, error) {
	games := newGameList(newSeedList(r.Seed, next.Generation, forSearch), append(opponents(r.Opponent), r.checkpoint.Champions...))
	lists := make([]*outcomeList, len(proposed))
	for i, weights := range proposed {
		lists[i] = games.newOutcomeList(weights, shortTolerance)
	}
	// The first candidate is the start weights, and later often the best so far.
	lists[0].vital, lists[0].tolerance = next.Generation == 1, longTolerance

	answer := r.answerList(games.seeds, lists[0])
	trials, err := r.race(ctx, lists, answer)
	if err != nil {
		return Generation{}, nil, err
	}
	candidates := make([]Candidate, len(lists))
	for i, l := range lists {
		candidates[i] = newCandidate(l)
	}
	generation := r.record(candidates)
	generation.Score, next.BeforeFailures = populationScore(surviving(lists)), r.checkpoint.BeforeFailures
	if allAlike(lists) {
		next.FlatGenerations++
	}
	for lost := range lostGames(surviving(lists)) {
		r.lose(next, lost)
	}
	r.followAnswer(answer, lists[0], &generation.Overview, next)
	return generation, trials, nil
}

func (r *run) commit(generation Generation, next Checkpoint) (err error) {
	if next.Optimizer, err = r.Optimizer.MarshalBinary(); err != nil {
		return err
	}
	next.Elapsed, next.Undetermined = r.elapsed(), r.undetermined(next.Recommended)
	next.Candidates += len(generation.Candidates)
	next.countFailures(generation)
	generation.Elapsed, generation.AnswerTrend = next.Elapsed, next.Answer.Mean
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
