package threes

import (
	"context"

	"github.com/heurtune/heurtune/engine/board"
	"github.com/heurtune/heurtune/engine/rng"
	rules "github.com/heurtune/heurtune/engine/threes"
	"github.com/heurtune/heurtune/heuristics/internal/lookahead"
	"github.com/heurtune/heurtune/heuristics/internal/tilegame"
)

// batch holds the games of Threes that a player has in progress.
type batch struct {
	search
	slots  [tilegame.MostSlots]progress
	policy rng.Stream // of the random player, who has one slot
}

// progress is a game with what its View needs besides.
type progress struct {
	game  rules.Game
	moves int
	last  board.Direction
}

func newBatch(variant rules.Rules, options tilegame.Options, judge lookahead.Judge) *batch {
	g := &batch{search: search{
		Options: options, rules: variant, moves: variant.Slider(), judge: judge, cache: lookahead.NewCache(options.Depth),
	}}
	g.foreseer, _ = judge.(lookahead.Foreseer)
	return g
}

func (g *batch) Deal(slot int, seed uint64) {
	g.slots[slot] = progress{game: rules.New(g.rules, rng.New(seed, tilegame.ChanceStream))}
	g.policy = rng.New(seed, tilegame.PolicyStream)
	g.cache.Clear()
}

func (g *batch) Relocate(from, to int) { g.slots[to] = g.slots[from] }

func (g *batch) View(slot int) tilegame.View {
	p := &g.slots[slot]
	view := tilegame.View{Board: p.game.Board, Score: rules.Score(p.game.Board), Moves: p.moves, LastMove: p.last}
	if g.rules != rules.Simple {
		view.HintFirst, view.HintCount = int(p.game.Hint.First), int(p.game.Hint.Count)
	}
	return view
}

func (g *batch) Sprint(int) {}

func (g *batch) Step(ctx context.Context, count int) (over int) {
	slots := g.slots[:count]
	if g.Greedy() {
		for i := range slots {
			g.queries[i] = query(slots[i].game.Board, slots[i].game.Hint)
		}
		g.judge.Judge(g.queries[:count], g.verdicts[:count])
	} else {
		g.decide(ctx, &slots[0].game)
	}
	over = -1
	for i := range slots {
		p, verdict := &slots[i], &g.verdicts[i]
		if p.game.Hint.Count > 1 && g.Greedy() {
			g.weighTiles(&p.game, verdict)
		}
		if verdict.Move == board.None || g.rules.Ends(p.game.Board) {
			over = i
			continue
		}
		p.game.Advance(verdict.Move, verdict.After)
		p.moves, p.last = p.moves+1, verdict.Move
	}
	return over
}

// weighTiles corrects a verdict, whose move is the best for the hint's first tile alone.
func (g *batch) weighTiles(game *rules.Game, verdict *lookahead.Verdict) {
	values := g.meanOver(game.Hint, verdict)
	if best := values.Best(); best != verdict.Move {
		var after [4]board.Board
		g.moves.Slide(game.Board, &after)
		verdict.Move, verdict.After = best, after[best&3]
	}
}

// decide leaves the move of a deep or random player in the first verdict.
func (g *batch) decide(ctx context.Context, game *rules.Game) {
	var after [4]board.Board
	g.moves.Slide(game.Board, &after)
	verdict := &g.verdicts[0]
	if g.Random {
		verdict.Move = tilegame.RandomMove(game.Board, &after, &g.policy)
	} else {
		values := g.values(ctx, node{game.Board, game.Supply, g.Depth, 1}, game.Hint)
		verdict.Move = values.Best()
	}
	verdict.After = after[verdict.Move&3]
}
