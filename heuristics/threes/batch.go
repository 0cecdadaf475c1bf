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
	games    [tilegame.MostSlots]rules.Game
	played   [tilegame.MostSlots]int        // each game's moves
	sprinter lookahead.Sprinter[rules.Game] // nil unless the judge can play by itself
	policy   rng.Stream                     // of the random player, who has one slot
}

func newBatch(variant rules.Rules, options tilegame.Options, judge lookahead.Judge) *batch {
	g := &batch{search: search{
		Options: options, rules: variant, moves: variant.Slider(), judge: judge, cache: lookahead.NewCache(options.Depth),
	}}
	g.foreseer, _ = judge.(lookahead.Foreseer)
	g.sprinter, _ = judge.(lookahead.Sprinter[rules.Game])
	return g
}

func (g *batch) Deal(slot int, seed uint64) {
	g.games[slot], g.played[slot] = rules.New(g.rules, rng.New(seed, tilegame.ChanceStream)), 0
	g.policy = rng.New(seed, tilegame.PolicyStream)
	g.cache.Clear()
}

func (g *batch) Relocate(from, to int) { g.games[to], g.played[to] = g.games[from], g.played[from] }

func (g *batch) View(slot int) tilegame.View {
	game := &g.games[slot]
	view := tilegame.View{Board: game.Board, Score: rules.Score(game.Board), Moves: g.played[slot], LastMove: g.verdicts[slot].Move}
	if g.rules != rules.Simple {
		view.HintFirst, view.HintCount = int(game.Hint.First), int(game.Hint.Count)
	}
	return view
}

func (g *batch) Sprint(slots int) {
	if g.sprinter != nil && g.Greedy() {
		moves := g.sprinter.Sprint(g.games[:slots])
		for slot := range slots {
			g.played[slot] += moves
		}
	}
}

func (g *batch) Step(ctx context.Context, slots int) (over int) {
	games := g.games[:slots]
	if g.Greedy() {
		for i := range games {
			g.queries[i] = query(games[i].Board, games[i].Hint)
		}
		g.judge.Judge(g.queries[:slots], g.verdicts[:slots])
	} else {
		g.decide(ctx, &games[0])
	}
	over = -1
	for i := range games {
		game, verdict := &games[i], &g.verdicts[i]
		if game.Hint.Count > 1 && g.Greedy() {
			g.weighTiles(game, verdict)
		}
		if verdict.Move == board.None || g.rules.Ends(game.Board) {
			over = i
			continue
		}
		game.Advance(verdict.Move, verdict.After)
		g.played[i]++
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
