package tuner

import (
	"context"
	"errors"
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

// NewPool returns a Pool with a Player for each worker, and one at least.
func NewPool(game heuristics.Game, workers int) *Pool {
	pool := &Pool{sizer: batch.Sizer{Limits: batch.Local, Efficient: game.Info().Batch}, builds: game.Info().Builds}
	for range max(workers, 1) {
		pool.players = append(pool.players, game.NewPlayer())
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
	if builder, ok := p.players[0].(heuristics.Builder); ok {
		builder.Expect(len(jobs))
	}
	group, ctx := errgroup.WithContext(ctx)
	for _, player := range p.players[:min(len(p.players), heuristics.CountGames(jobs))] {
		group.Go(func() error { return p.work(ctx, player, queue, deliver) })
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

func (p *Pool) work(ctx context.Context, player heuristics.Player, queue *cutterQueue, deliver func(Piece)) error {
	for cutter, next := p.take(queue, nil); next.Games > 0; cutter, next = p.take(queue, cutter) {
		if err := ctx.Err(); err != nil {
			return err
		}
		outcomes, began := make([]heuristics.Outcome, next.Games), time.Now()
		if err := player.Play(ctx, next.Jobs, outcomes); err != nil {
			return err
		}
		took := time.Since(began)

		p.mu.Lock()
		p.sizer.Observe(next.Games, took)
		for place, share := range next.Split(outcomes) {
			if slices.ContainsFunc(share, failed) {
				cutter.Abandon(place.Job)
			}
			deliver(Piece{Job: place.Job, First: place.First, Outcomes: share})
		}
		p.mu.Unlock()
	}
	return nil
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
