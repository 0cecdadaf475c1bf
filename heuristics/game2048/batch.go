package game2048

import (
	"context"

	"github.com/heurtune/heurtune/engine/board"
	rules "github.com/heurtune/heurtune/engine/game2048"
	"github.com/heurtune/heurtune/engine/rng"
	"github.com/heurtune/heurtune/heuristics/internal/lookahead"
	"github.com/heurtune/heurtune/heuristics/internal/tilegame"
)

// batch holds the games of 2048 that a player has in progress.
type batch struct {
	search
	games    [tilegame.MostSlots]rules.Game
	sprinter lookahead.Sprinter[rules.Game] // nil unless the judge can play by itself
	policy   rng.Stream                     // of the random player, who has one slot
}

func newBatch(four float64, options tilegame.Options, judge lookahead.Judge) *batch {
	g := &batch{search: search{
		Options: options, four: four, moves: rules.Slider(), judge: judge.(lookahead.Replier), cache: lookahead.NewCache(options.Depth),
	}}
	g.sprinter, _ = judge.(lookahead.Sprinter[rules.Game])
	return g
}

func (g *batch) Deal(slot int, seed uint64) {
	g.games[slot] = rules.New(g.four, rng.New(seed, tilegame.ChanceStream))
	g.policy = rng.New(seed, tilegame.PolicyStream)
	g.cache.Clear()
}

func (g *batch) Relocate(from, to int) { g.games[to] = g.games[from] }

func (g *batch) View(slot int) tilegame.View {
	game := &g.games[slot]
	return tilegame.View{Board: game.Board, Score: game.Score(), Moves: game.Moves, LastMove: g.verdicts[slot].Move}
}

func (g *batch) Values(ctx context.Context, position tilegame.Position, depth int) (lookahead.Values, error) {
	g.cache.Clear()
	return g.values(ctx, position.Board, depth, 1), nil
}

func (g *batch) Step(ctx context.Context, slots int) (over int) {
	games := g.games[:slots]
	if g.Greedy() {
		for i := range games {
			g.queries[i].Board = games[i].Board
		}
		g.judge.Judge(g.queries[:slots], g.verdicts[:slots])
	} else {
		g.decide(ctx, games[0].Board)
	}
	over = -1
	for i := range games {
		if verdict := &g.verdicts[i]; verdict.Move == board.None {
			over = i
		} else {
			games[i].Advance(verdict.After)
		}
	}
	return over
}

func (g *batch) Sprint(slots int) {
	if g.sprinter != nil && g.Greedy() {
		g.sprinter.Sprint(g.games[:slots])
	}
}

// decide leaves the move of a deep or random player in the first verdict.
func (g *batch) decide(ctx context.Context, b board.Board) {
	var after [4]board.Board
	g.moves.Slide(b, &after)
	verdict := &g.verdicts[0]
	if g.Random {
		verdict.Move = tilegame.RandomMove(b, &after, &g.policy)
	} else {
		values := g.deepValues(ctx, b, &after, g.Depth, 1)
		verdict.Move = values.Best()
	}
	verdict.After = after[verdict.Move&3]
}
