package tuner

import (
	"context"
	"errors"
	"iter"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/tuner/internal/batch"
)

// Pool is an [Evaluator] that plays on this machine. It serves one Evaluate at
// a time.
type Pool struct {
	players []heuristics.Player
	builds  bool

	mu    sync.Mutex
	sizer batch.Sizer
}

// builder is a Player that has work to do before the first game with new weights.
type builder interface {
	// Build does that work unless it is done, as Play would, and returns how long it took.
	Build(ctx context.Context, weights []float64) (time.Duration, error)
	// Expect says how many candidates are about to take turns, so that their builds are kept.
	Expect(candidates int)
}

// NewPool returns a Pool with a Player for each worker, and one at least.
func NewPool(game heuristics.Game, workers int) *Pool {
	pool := &Pool{sizer: batch.Sizer{Limits: batch.Local, Efficient: game.Info().Batch}, builds: game.Info().Builds}
	for range max(workers, 1) {
		pool.players = append(pool.players, game.NewPlayer())
	}
	if _, ok := pool.players[0].(heuristics.Streamer); ok {
		pool.sizer.Efficient = 1 // Its slots stay full from one batch to the next.
	}
	return pool
}

// Workers implements [Evaluator].
func (p *Pool) Workers() int { return len(p.players) }

// Evaluate implements [Evaluator].
func (p *Pool) Evaluate(ctx context.Context, jobs []heuristics.Job, deliver func(Piece)) error {
	// With builds, each worker takes a job of its own, or all would wait for one build.
	queue := &cutterQueue{cutters: []*batch.Cutter{batch.NewCutter(jobs)}}
	if p.builds {
		queue.cutters = batch.NewCutters(jobs)
	}
	if builder, ok := p.players[0].(builder); ok {
		builder.Expect(len(jobs))
	}
	group, ctx := errgroup.WithContext(ctx)
	for _, player := range p.players[:min(len(p.players), heuristics.CountGames(jobs))] {
		group.Go(func() error { return work(ctx, player, p.batches(queue, deliver)) })
	}
	return group.Wait()
}

// cutterQueue gives each worker a Cutter of its own, while there are enough.
type cutterQueue struct {
	cutters []*batch.Cutter
	begun   int
}

// next returns own unless that is nil or used up, then one that nobody has
// begun, and at last the one with the most games left.
func (q *cutterQueue) next(own *batch.Cutter) *batch.Cutter {
	for ; own == nil || own.Left() == 0; q.begun++ {
		if q.begun == len(q.cutters) {
			return slices.MaxFunc(q.cutters, func(a, b *batch.Cutter) int { return a.Left() - b.Left() })
		}
		own = q.cutters[q.begun]
	}
	return own
}

func work(ctx context.Context, player heuristics.Player, batches iter.Seq[heuristics.Batch]) error {
	if streamer, ok := player.(heuristics.Streamer); ok {
		return streamer.Stream(ctx, batches)
	}
	for next := range batches {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := player.Play(ctx, next.Jobs, next.Outcomes); err != nil {
			return err
		}
		next.Done()
	}
	return nil
}

// batches cuts each batch when a worker asks for it.
func (p *Pool) batches(queue *cutterQueue, deliver func(Piece)) iter.Seq[heuristics.Batch] {
	return func(yield func(heuristics.Batch) bool) {
		for cutter, next := p.take(queue, nil); next.Games > 0; cutter, next = p.take(queue, cutter) {
			outcomes, began := make([]heuristics.Outcome, next.Games), time.Now()
			done := func() { p.finish(cutter, next, outcomes, time.Since(began), deliver) }
			if !yield(heuristics.Batch{Jobs: next.Jobs, Outcomes: outcomes, Done: done}) {
				return
			}
		}
	}
}

func (p *Pool) finish(cutter *batch.Cutter, played batch.Batch, outcomes []heuristics.Outcome, took time.Duration, deliver func(Piece)) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.sizer.Observe(played.Games, took)
	for place, share := range played.Split(outcomes) {
		if slices.ContainsFunc(share, failed) {
			cutter.Abandon(place.Job)
		}
		deliver(Piece{Job: place.Job, First: place.First, Outcomes: share})
	}
}

func (p *Pool) take(queue *cutterQueue, own *batch.Cutter) (*batch.Cutter, batch.Batch) {
	p.mu.Lock()
	defer p.mu.Unlock()
	own = queue.next(own)
	return own, p.sizer.Next(own, len(p.players))
}

// Close closes the Players, all at once since each may wait for a process.
func (p *Pool) Close() error {
	var closing sync.WaitGroup
	errs := make([]error, len(p.players))
	for i, player := range p.players {
		closing.Go(func() { errs[i] = player.Close() })
	}
	closing.Wait()
	return errors.Join(errs...)
}

func failed(outcome heuristics.Outcome) bool { return outcome.Failure != nil }
