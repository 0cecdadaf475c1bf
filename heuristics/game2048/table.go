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
	games    [tilegame.MostLanes]rules.Game
	sprinter lookahead.Sprinter // nil unless the judge can play by itself
	policy   rng.Stream         // of the random player, who has one lane
}

func newTable(four float64, options tilegame.Options, judge lookahead.Judge) *table {
	t := &table{search: search{
		Options: options, four: four, moves: rules.Slider(), judge: judge.(lookahead.Replier), cache: lookahead.NewCache(options.Depth),
	}}
	t.sprinter, _ = judge.(lookahead.Sprinter)
	return t
}

func (t *table) Deal(lane int, seed uint64) {
	t.games[lane] = rules.New(t.four, rng.New(seed, tilegame.ChanceStream))
	t.policy = rng.New(seed, tilegame.PolicyStream)
	t.cache.Clear()
}

func (t *table) Shift(from, to int) { t.games[to] = t.games[from] }

func (t *table) View(lane int) tilegame.View {
	game := &t.games[lane]
	return tilegame.View{Board: game.Board, Score: game.Score(), Moves: game.Moves, LastMove: t.verdicts[lane].Move}
}

func (t *table) Values(ctx context.Context, position tilegame.Position, depth int) (lookahead.Values, error) {
	t.cache.Clear()
	return t.values(ctx, position.Board, depth, 1), nil
}

func (t *table) Step(ctx context.Context, lanes int) (over int) {
	games := t.games[:lanes]
	if t.Greedy() {
		for i := range games {
			t.queries[i].Board = games[i].Board
		}
		t.judge.Judge(t.queries[:lanes], t.verdicts[:lanes])
	} else {
		t.decide(ctx, games[0].Board)
	}
	over = -1
	for i := range games {
		if verdict := &t.verdicts[i]; verdict.Move == board.None {
			over = i
		} else {
			games[i].Advance(verdict.After)
		}
	}
	return over
}

// Sprint pairs an odd lane with a spare one, whose game may end first.
func (t *table) Sprint(lanes int) {
	if t.sprinter == nil || !t.Greedy() {
		return
	}
	if lanes%2 == 1 && t.judge.Lanes() > 1 {
		t.games[lanes] = t.games[lanes-1]
		lanes++
	}
	t.sprinter.Sprint(t.games[:lanes])
}

// decide leaves the move of a deep or random player in the first verdict.
func (t *table) decide(ctx context.Context, b board.Board) {
	var after [4]board.Board
	t.moves.Slide(b, &after)
	verdict := &t.verdicts[0]
	if t.Random {
		verdict.Move = tilegame.RandomMove(b, &after, &t.policy)
	} else {
		values := t.deepValues(ctx, b, &after, t.Depth, 1)
		verdict.Move = values.Best()
	}
	verdict.After = after[verdict.Move&3]
}
