package tilegame_test

import (
	"testing"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/game2048"
	"github.com/heurtune/heurtune/heuristics/internal/gametest"
	"github.com/heurtune/heurtune/heuristics/internal/lookahead"
	"github.com/heurtune/heurtune/heuristics/internal/tileeval"
	"github.com/heurtune/heurtune/heuristics/internal/tilegame"
	"github.com/heurtune/heurtune/heuristics/threes"
)

// portable makes a game judge as it does on a processor without a kernel.
type portable struct {
	tilegame.Evaluator
	judge func(slots int) lookahead.Judge
}

func (p portable) NewJudge(slots int) lookahead.Judge { return p.judge(slots) }

// These totals are the same on every machine. Whoever changes one must raise
// the game's Revision.
func TestSignatures(t *testing.T) {
	for _, c := range []struct {
		kind     heuristics.Kind
		settings string
		games    int
		total    float64
	}{
		{game2048.Kind, "", 100, 2501984},
		{game2048.Kind, "player.depth=2", 2, 121904},
		{game2048.Kind, "player.depth=3 rules.four_probability=0.5", 1, 53240},
		{game2048.Kind, "player.evaluator=classic player.depth=2", 2, 64020},
		{game2048.Kind, "player.evaluator=tables", 100, 496252},
		{game2048.Kind, "player.evaluator=tables player.depth=2", 2, 11352},
		{threes.Kind, "", 100, 1261917},
		{threes.Kind, "player.depth=2 rules.bonus=block", 2, 56781},
		{threes.Kind, "player.depth=3", 1, 30201},
		{threes.Kind, "player.depth=2 rules.variant=simple", 2, 3849},
		{threes.Kind, "player.evaluator=classic", 100, 358146},
		{threes.Kind, "player.evaluator=tables", 100, 106215},
		{threes.Kind, "player.evaluator=tables player.depth=2 rules.variant=simple", 2, 939},
	} {
		game := newGame(t, c.kind, c.settings)
		check := func(path string) {
			total := 0.0
			for _, outcome := range gametest.Play(t, game, gametest.Job(game, roughWeights(game.Info().Space), c.games)) {
				total += outcome.Score
			}
			if total != c.total {
				t.Errorf("%s %s, %s: the total is %.0f, want %.0f", c.kind.Name, c.settings, path, total, c.total)
			}
		}
		check(game.Info().CodePath)
		if game.Info().CodePath != "portable" {
			inner := game.(interface{ Inner() *tilegame.Game }).Inner()
			inner.Evaluator = portable{inner.Evaluator, inner.Evaluator.(*tileeval.Evaluator).NewPortableJudge}
			check("portable")
		}
	}
}
