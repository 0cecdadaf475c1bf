package tilegame

import (
	"context"
	"iter"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/internal/lookahead"
)

// NewPlayer implements heuristics.Game.
func (g *Game) NewPlayer() heuristics.Player { return &player{game: g} }

// player keeps its slots full: when a game ends, the next one takes its slot
// at once, whatever job or batch it belongs to.
type player struct {
	game  *Game
	judge lookahead.Judge
	batch Batch
	tasks [MostSlots]task
	// Of the slots up to and including busy, all but free have a game.
	busy, free int
}

// task says which game a slot has.
type task struct {
	job     *heuristics.Job
	outcome *heuristics.Outcome
	ended   func()
}

func (p *player) open(slots int) {
	if p.batch == nil {
		p.judge = p.game.Evaluator.NewJudge(slots)
		p.batch = p.game.NewBatch(p.judge)
	}
	clear(p.tasks[:])
	p.busy, p.free = 0, 0
}

func (p *player) Play(ctx context.Context, jobs []heuristics.Job, outcomes []heuristics.Outcome) error {
	p.open(max(p.game.slots, 1))
	p.deal(ctx, jobs, outcomes, func() {})
	return p.drain(ctx)
}

// Stream implements heuristics.Streamer.
func (p *player) Stream(ctx context.Context, batches iter.Seq[heuristics.Batch]) error {
	p.open(max(p.game.slots, 1))
	for batch := range batches {
		left := len(batch.Outcomes)
		p.deal(ctx, batch.Jobs, batch.Outcomes, func() {
			if left--; left == 0 {
				batch.Done()
			}
		})
		if ctx.Err() != nil {
			break
		}
	}
	return p.drain(ctx)
}

// deal starts all games of jobs, and then plays until a slot is free.
func (p *player) deal(ctx context.Context, jobs []heuristics.Job, outcomes []heuristics.Outcome, ended func()) {
	for i := range jobs {
		for _, seed := range jobs[i].Seeds {
			p.assign(p.free, task{&jobs[i], &outcomes[0], ended})
			p.batch.Deal(p.free, seed)
			p.busy, outcomes = p.busy+1, outcomes[1:]
			p.free = p.busy
			if p.busy == p.judge.Slots() && !p.finishOne(ctx) {
				return
			}
		}
	}
}

// drain finishes the last games, and keeps them together in the first slots.
func (p *player) drain(ctx context.Context) error {
	for p.busy > 0 {
		if p.free < p.busy {
			p.assign(p.free, p.tasks[p.busy])
			p.batch.Relocate(p.busy, p.free)
		}
		if !p.finishOne(ctx) {
			break
		}
	}
	return ctx.Err()
}

// finishOne plays in the first slots until a game ends. It returns false if ctx
// ends first, since moves are then arbitrary.
func (p *player) finishOne(ctx context.Context) bool {
	for ctx.Err() == nil {
		p.batch.Sprint(p.busy)
		if slot := p.batch.Step(ctx, p.busy); slot >= 0 && ctx.Err() == nil {
			*p.tasks[slot].outcome = p.game.outcome(p.batch.View(slot))
			p.tasks[slot].ended()
			p.busy, p.free = p.busy-1, slot
			return true
		}
	}
	return false
}

func (p *player) assign(slot int, t task) {
	if p.tasks[slot].job != t.job && !p.game.Options.Random {
		p.judge.Load(slot, t.job.Weights)
	}
	p.tasks[slot] = t
}

func (p *player) Close() error { return nil }
