package tilegame

import (
	"context"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/internal/lookahead"
)

// NewPlayer implements heuristics.Game.
func (g *Game) NewPlayer() heuristics.Player { return &player{game: g} }

// player keeps its lanes full: when a game ends, the next one takes its lane
// at once, whatever job it belongs to.
type player struct {
	game  *Game
	judge lookahead.Judge
	table Table
	seats [MostLanes]seat
}

// seat says which game a lane has.
type seat struct {
	job   *heuristics.Job
	place int // in the outcomes
}

func (p *player) open(lanes int) {
	if p.table == nil {
		p.judge = p.game.Evaluator.NewJudge(lanes)
		p.table = p.game.NewTable(p.judge)
	}
	clear(p.seats[:])
}

func (p *player) Play(ctx context.Context, jobs []heuristics.Job, outcomes []heuristics.Outcome) error {
	if p.game.Options.Greedy() {
		p.open(MostLanes)
	} else {
		p.open(1)
	}
	busy, place := 0, 0
	for i := range jobs {
		for _, seed := range jobs[i].Seeds {
			lane := busy
			if busy < p.judge.Lanes() {
				busy++
			} else if lane = p.finishOne(ctx, busy, outcomes); lane < 0 {
				return ctx.Err()
			}
			p.seat(lane, seat{&jobs[i], place})
			p.table.Deal(lane, seed)
			place++
		}
	}
	return p.drain(ctx, busy, outcomes)
}

// drain finishes the last games, and keeps them together in the first lanes.
func (p *player) drain(ctx context.Context, busy int, outcomes []heuristics.Outcome) error {
	for ; busy > 0; busy-- {
		lane := p.finishOne(ctx, busy, outcomes)
		if lane < 0 {
			break
		}
		p.seat(lane, p.seats[busy-1])
		p.table.Shift(busy-1, lane)
	}
	return ctx.Err()
}

// finishOne plays until a game ends, and returns its lane, or -1 if ctx ends.
func (p *player) finishOne(ctx context.Context, busy int, outcomes []heuristics.Outcome) int {
	for ctx.Err() == nil {
		p.table.Sprint(busy)
		if lane := p.table.Step(ctx, busy); lane >= 0 {
			outcomes[p.seats[lane].place] = p.game.outcome(p.table.View(lane))
			return lane
		}
	}
	return -1
}

func (p *player) seat(lane int, s seat) {
	if p.seats[lane].job != s.job && !p.game.Options.Random {
		p.judge.Load(lane, s.job.Weights)
	}
	p.seats[lane] = s
}

func (p *player) Close() error { return nil }
