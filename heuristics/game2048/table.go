package game2048

import (
	"context"

	"github.com/heurtune/heurtune/engine/board"
	rules "github.com/heurtune/heurtune/engine/game2048"
	"github.com/heurtune/heurtune/engine/rng"
	"github.com/heurtune/heurtune/heuristics/internal/lookahead"
	"github.com/heurtune/heurtune/heuristics/internal/tilegame"
)

// table is the tilegame.Table of 2048.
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

func newTable(four float64, options tilegame.Options, judge lookahead.Judge) *table {
	return &table{search: search{
		Options: options, four: four, moves: rules.Slider(), judge: judge.(lookahead.SlideJudge), cache: lookahead.NewCache(options.Depth),
	}}
}

func (t *table) Deal(index int, seed uint64) {
	t.lanes[index] = lane{game: rules.New(t.four, rng.New(seed, tilegame.ChanceStream))}
	t.policy = rng.New(seed, tilegame.PolicyStream)
	t.cache.Clear()
}

func (t *table) Shift(from, to int) { t.lanes[to] = t.lanes[from] }

func (t *table) View(index int) tilegame.View {
	l := &t.lanes[index]
	return tilegame.View{Board: l.game.Board, Score: l.game.Score(), Moves: l.moves, LastMove: l.last}
}

func (t *table) Values(ctx context.Context, position tilegame.Position, depth int) (lookahead.Values, error) {
	t.cache.Clear()
	return t.values(ctx, position.Board, depth, 1), nil
}

func (t *table) Step(ctx context.Context, count int) (over int) {
	lanes := t.lanes[:count]
	if t.Greedy() {
		for i := range lanes {
			t.queries[i].Board = lanes[i].game.Board
		}
		t.judge.Judge(t.queries[:count], t.verdicts[:count])
	} else {
		t.decide(ctx, lanes[0].game.Board)
	}
	over = -1
	for i := range lanes {
		l, verdict := &lanes[i], &t.verdicts[i]
		if verdict.Move == board.None {
			over = i
			continue
		}
		l.game.Advance(verdict.After)
		l.moves, l.last = l.moves+1, verdict.Move
	}
	return over
}

// decide leaves the move of a deep or random player in the first verdict.
func (t *table) decide(ctx context.Context, b board.Board) {
	var after [4]board.Board
	t.moves.Slide(b, &after)
	verdict := &t.verdicts[0]
	if t.Random {
		verdict.Move = tilegame.RandomMove(b, &after, &t.policy)
	} else {
		values := t.values(ctx, b, t.Depth, 1)
		verdict.Move = values.Best()
	}
	verdict.After = after[verdict.Move&3]
}
