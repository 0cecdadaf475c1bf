package tileeval_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/heurtune/heurtune/engine/board"
	"github.com/heurtune/heurtune/engine/game2048"
	"github.com/heurtune/heurtune/engine/rng"
	"github.com/heurtune/heurtune/engine/threes"
	"github.com/heurtune/heurtune/heuristics/internal/lookahead"
	"github.com/heurtune/heurtune/heuristics/internal/tileeval"
)

// racer is what checkSprint needs of a game.
type racer[Game game2048.Game | threes.Game] struct {
	weights func(t *rapid.T, v *tileeval.Evaluator) []float64
	deal    func(t *rapid.T, chance rng.Stream) Game
	step    func(judge lookahead.Judge, game *Game)
	// mayStop reports whether a sprint has a reason to stop at this game.
	mayStop func(game Game) bool
}

func TestSprintingIn2048IsPlayingMoveByMove(t *testing.T) {
	r := racer[game2048.Game]{
		weights: drawWeights,
		deal: func(t *rapid.T, chance rng.Stream) game2048.Game {
			game := game2048.New(rapid.SampledFrom([]float64{0, 0.1, 1}).Draw(t, "four"), chance)
			game.Board |= drawQuery(t).Board & 0xffffff << 16 & (15 * board.Board(game.Board.Empty()))
			return game
		},
		step: func(judge lookahead.Judge, game *game2048.Game) {
			game.Advance(verdictOn(judge, lookahead.Query{Board: game.Board}).After)
		},
		mayStop: func(game game2048.Game) bool { return game2048.Slider().Stuck(game.Board) },
	}
	for _, v := range []*tileeval.Evaluator{variants["2048"], variants["2048 tables"]} {
		r.check(t, v, v.NewJudge(4))
		r.check(t, v, v.NewPortableJudge(4))
	}
}

func TestSprintingInThreesIsPlayingMoveByMove(t *testing.T) {
	r := racer[threes.Game]{weights: drawWeights, deal: dealLateThrees, step: stepThrees, mayStop: func(game threes.Game) bool {
		return threes.Official.Slider().Stuck(game.Board) || game.Board.Largest() >= board.MaxRank-1
	}}
	for _, v := range []*tileeval.Evaluator{variants["threes"], variants["threes tables"]} {
		if v.CodePath() == "portable" {
			t.Skip("only the kernels sprint in Threes")
		}
		r.check(t, v, v.NewJudge(4))
	}
	r.weights = drawCloseWeights
	r.check(t, variants["threes"], variants["threes"].NewJudge(4))
}

// drawCloseWeights makes all values large and their differences small. The means
// of two moves over a bonus then often differ by less than a float32 can show.
func drawCloseWeights(t *rapid.T, v *tileeval.Evaluator) []float64 {
	weights := make([]float64, len(v.Weights))
	for i, w := range v.Weights {
		switch {
		case w.Name == "sum":
			weights[i] = 1000
		case w.Name == "height_power":
			weights[i] = 1
		case strings.HasPrefix(w.Name, "position"):
			weights[i] = rapid.Float64Range(-0.002, 0.002).Draw(t, "position")
		}
	}
	return weights
}

// dealLateThrees starts with two large tiles, so that every kind of bonus comes, and they may merge.
func dealLateThrees(t *rapid.T, chance rng.Stream) threes.Game {
	game, rank := threes.New(threes.Official, chance), rapid.IntRange(3, board.MaxRank-1).Draw(t, "large")
	game.Advance(board.Left, board.Board(0x11*rank))
	return game
}

func stepThrees(judge lookahead.Judge, game *threes.Game) {
	verdict := verdictOn(judge, lookahead.Query{Board: game.Board, First: game.Hint.First, Count: game.Hint.Count})
	var means lookahead.Values
	for tile, values := range verdict.Values[:game.Hint.Count] {
		for move, value := range values {
			means[move] += float64(threes.Official.Chance(game.Hint, tile) * value)
		}
	}
	var after [4]board.Board
	threes.Official.Slider().Slide(game.Board, &after)
	game.Advance(means.Best(), after[means.Best()])
}

func (r racer[Game]) check(t *testing.T, v *tileeval.Evaluator, judge lookahead.Judge) {
	plain := v.NewPortableJudge(1)
	rapid.Check(t, func(t *rapid.T) {
		count := rapid.IntRange(1, judge.Slots()).Draw(t, "games")
		games, weights := make([]Game, count, count+1), make([][]float64, count)
		for slot := range games {
			games[slot], weights[slot] = r.deal(t, rng.New(rapid.Uint64().Draw(t, "seed"), 0)), r.weights(t, v)
			if slot > 0 && rapid.Bool().Draw(t, "same weights") {
				weights[slot] = weights[0]
			}
			judge.Load(slot, weights[slot])
		}
		want := slices.Clone(games)
		moves := judge.(lookahead.Sprinter[Game]).Sprint(games)
		for slot := range games {
			plain.Load(0, weights[slot])
			for range moves {
				r.step(plain, &want[slot])
			}
			if games[slot] != want[slot] {
				t.Fatalf("slot %d: got %v, want %v", slot, games[slot], want[slot])
			}
		}
		if count%2 == 0 && !slices.ContainsFunc(games, r.mayStop) {
			t.Fatal("it stopped with no game over")
		}
	})
}

func verdictOn(judge lookahead.Judge, query lookahead.Query) *lookahead.Verdict {
	verdicts := make([]lookahead.Verdict, 1, 2)
	judge.Judge([]lookahead.Query{query, query}[:1], verdicts)
	return &verdicts[0]
}
