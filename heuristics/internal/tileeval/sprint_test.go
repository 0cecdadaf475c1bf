package tileeval_test

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/heurtune/heurtune/engine/board"
	"github.com/heurtune/heurtune/engine/game2048"
	"github.com/heurtune/heurtune/engine/rng"
	"github.com/heurtune/heurtune/heuristics/internal/lookahead"
	"github.com/heurtune/heurtune/heuristics/internal/tileeval"
)

func TestSprintingIsPlayingMoveByMove(t *testing.T) {
	for _, name := range []string{"2048", "2048 tables"} {
		t.Run(name, func(t *testing.T) { checkSprint(t, variants[name]) })
	}
}

func checkSprint(t *testing.T, v *tileeval.Evaluator) {
	plain := v.NewPortableJudge()
	for _, judge := range []lookahead.Judge{v.NewJudge(4), v.NewPortableJudge()} {
		rapid.Check(t, func(t *rapid.T) {
			games, weights := make([]game2048.Game, judge.Slots()), make([][]float64, judge.Slots())
			for slot := range games {
				four := rapid.SampledFrom([]float64{0, 0.1, 1}).Draw(t, "four")
				games[slot], weights[slot] = game2048.New(four, rng.New(rapid.Uint64().Draw(t, "seed"), 0)), drawWeights(t, v)
				games[slot].Board |= drawQuery(t).Board & 0xffffff << 16 & (15 * board.Board(games[slot].Board.Empty()))
				judge.Load(slot, weights[slot])
			}
			want, over := append([]game2048.Game{}, games...), false
			judge.(lookahead.Sprinter[game2048.Game]).Sprint(games)
			for slot := range games {
				plain.Load(0, weights[slot])
				playUntil(plain, &want[slot], games[0].Moves)
				if games[slot] != want[slot] {
					t.Fatalf("slot %d: got %x, want %x", slot, games[slot], want[slot])
				}
				over = over || game2048.Slider().Stuck(games[slot].Board)
			}
			if !over {
				t.Fatal("it stopped with no game over")
			}
		})
	}
}

func playUntil(judge lookahead.Judge, game *game2048.Game, moves int) {
	verdicts := make([]lookahead.Verdict, 1)
	for game.Moves < moves {
		judge.Judge([]lookahead.Query{{Board: game.Board}}, verdicts)
		game.Advance(verdicts[0].After)
	}
}
