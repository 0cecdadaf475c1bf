package tilegame

import (
	"context"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/internal/lookahead"
)

// NewPlayer implements heuristics.Game.
func (g *Game) NewPlayer() heuristics.Player { return &player{game: g} }

// player keeps its slots full: when a game ends, the next one takes its slot
// at once, whatever job it belongs to.
type player struct {
	game  *Game
	judge lookahead.Judge
	batch Batch
	tasks [MostSlots]task
}

// task says which game a slot has.
type task struct {
	job   *heuristics.Job
	place int // in the outcomes
}

func (p *player) open(slots int) {
	if p.batch == nil {
		p.judge = p.game.Evaluator.NewJudge(slots)
		p.batch = p.game.NewBatch(p.judge)
	}
	clear(p.tasks[:])
}

func (p *player) Play(ctx context.Context, jobs []heuristics.Job, outcomes []heuristics.Outcome) error {
	if p.game.Options.Greedy() {
		p.open(MostSlots)
	} else {
		p.open(1)
	}
	busy, place := 0, 0
	for i := range jobs {
		for _, seed := range jobs[i].Seeds {
			slot := busy
			if busy < p.judge.Slots() {
				busy++
			} else if slot = p.finishOne(ctx, busy, outcomes); slot < 0 {
				return ctx.Err()
			}
			p.assign(slot, task{&jobs[i], place})
			p.batch.Deal(slot, seed)
			place++
		}
	}
	return p.drain(ctx, busy, outcomes)
}

// drain finishes the last games, and keeps them together in the first slots.
func (p *player) drain(ctx context.Context, busy int, outcomes []heuristics.Outcome) error {
	for ; busy > 0; busy-- {
		slot := p.finishOne(ctx, busy, outcomes)
		if slot < 0 {
			break
		}
		p.assign(slot, p.tasks[busy-1])
		p.batch.Relocate(busy-1, slot)
	}
	return ctx.Err()
}

// finishOne plays until a game ends, and returns its slot, or -1 if ctx ends.
func (p *player) finishOne(ctx context.Context, busy int, outcomes []heuristics.Outcome) int {
	for ctx.Err() == nil {
		p.batch.Sprint(busy)
		if slot := p.batch.Step(ctx, busy); slot >= 0 {
			outcomes[p.tasks[slot].place] = p.game.outcome(p.batch.View(slot))
			return slot
		}
	}
	return -1
}

func (p *player) assign(slot int, t task) {
	if p.tasks[slot].job != t.job && !p.game.Options.Random {
		p.judge.Load(slot, t.job.Weights)
	}
	p.tasks[slot] = t
}

func (p *player) Close() error { return nil }
