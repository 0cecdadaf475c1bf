package threes

import (
	"context"

	"github.com/heurtune/heurtune/engine/board"
	"github.com/heurtune/heurtune/engine/rng"
	rules "github.com/heurtune/heurtune/engine/threes"
	"github.com/heurtune/heurtune/heuristics/internal/lookahead"
	"github.com/heurtune/heurtune/heuristics/internal/tilegame"
)

// table is the tilegame.Table of Threes.
type table struct {
	search
	lanes  [tilegame.MostLanes]lane
	policy rng.Stream // of the random player, who has one lane
}

type lane struct {
	game  rules.Game
	moves int
	last  board.Direction
}

func newTable(variant rules.Rules, options tilegame.Options, judge lookahead.Judge) *table {
	return &table{search: search{
		Options: options, rules: variant, moves: variant.Slider(), judge: judge, cache: lookahead.NewCache(options.Depth),
	}}
}

func (t *table) Deal(index int, seed uint64) {
	t.lanes[index] = lane{game: rules.New(t.rules, rng.New(seed, tilegame.ChanceStream))}
	t.policy = rng.New(seed, tilegame.PolicyStream)
	t.cache.Clear()
}

func (t *table) Shift(from, to int) { t.lanes[to] = t.lanes[from] }

func (t *table) View(index int) tilegame.View {
	l := &t.lanes[index]
	view := tilegame.View{Board: l.game.Board, Score: rules.Score(l.game.Board), Moves: l.moves, LastMove: l.last}
	if t.rules != rules.Simple {
		view.HintFirst, view.HintCount = int(l.game.Hint.First), int(l.game.Hint.Count)
	}
	return view
}

func (t *table) Sprint(int) {}

func (t *table) Step(ctx context.Context, count int) (over int) {
	lanes := t.lanes[:count]
	if t.Greedy() {
		for i := range lanes {
			t.queries[i] = query(lanes[i].game.Board, lanes[i].game.Hint)
		}
		t.judge.Judge(t.queries[:count], t.verdicts[:count])
	} else {
		t.decide(ctx, &lanes[0].game)
	}
	over = -1
	for i := range lanes {
		l, verdict := &lanes[i], &t.verdicts[i]
		if l.game.Hint.Count > 1 && t.Greedy() {
			t.weighTiles(&l.game, verdict)
		}
		if verdict.Move == board.None || t.rules.Ends(l.game.Board) {
			over = i
			continue
		}
		l.game.Advance(verdict.Move, verdict.After)
		l.moves, l.last = l.moves+1, verdict.Move
	}
	return over
}

// weighTiles corrects a verdict, whose move is the best for the hint's first tile alone.
func (t *table) weighTiles(game *rules.Game, verdict *lookahead.Verdict) {
	values := t.meanOver(game.Hint, verdict)
	if best := values.Best(); best != verdict.Move {
		var after [4]board.Board
		t.moves.Slide(game.Board, &after)
		verdict.Move, verdict.After = best, after[best&3]
	}
}

// decide leaves the move of a deep or random player in the first verdict.
func (t *table) decide(ctx context.Context, game *rules.Game) {
	var after [4]board.Board
	t.moves.Slide(game.Board, &after)
	verdict := &t.verdicts[0]
	if t.Random {
		verdict.Move = tilegame.RandomMove(game.Board, &after, &t.policy)
	} else {
		values := t.values(ctx, node{game.Board, game.Supply, t.Depth, 1}, game.Hint)
		verdict.Move = values.Best()
	}
	verdict.After = after[verdict.Move&3]
}
