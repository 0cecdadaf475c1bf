package tilegame_test

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/game2048"
	"github.com/heurtune/heurtune/heuristics/internal/gametest"
	"github.com/heurtune/heurtune/heuristics/threes"
)

func play(t *testing.T, game heuristics.Game, games int) []heuristics.Outcome {
	t.Helper()
	return gametest.Play(t, game, gametest.Job(game, game.Info().Space.Starts(), games))
}

func TestObjectivesScoreTheSameGames(t *testing.T) {
	const games = 30
	raw := play(t, newGame(t, game2048.Kind, ""), games)
	logGame, tileGame := newGame(t, game2048.Kind, "player.objective=log_score"), newGame(t, game2048.Kind, "player.objective=tile")
	logs, tiles := play(t, logGame, games), play(t, tileGame, games)
	measures := logGame.Info().Measures
	reached := measures[slices.IndexFunc(measures, func(m heuristics.Measure) bool { return m.Name == "reached_2048" })]
	for i, outcome := range raw {
		if math.Abs(logs[i].Score-math.Log(outcome.Score)) > 1e-12 || measures[0].Of(logs[i]) != outcome.Score || tiles[i].Score != reached.Of(outcome) {
			t.Errorf("one game gave %+v, %+v and %+v", outcome, logs[i], tiles[i])
		}
	}
	steps := replay(t, tileGame)
	last := steps[len(steps)-1].grid()
	if rate, _ := gametest.Mean(tiles, gametest.Score); rate < 0.1 || rate > 0.9 || tiles[0].Score != count(slices.Max(last[:]) >= 2048) {
		t.Errorf("the rate is %g, and a game that ends with %v scores %g", rate, last, tiles[0].Score)
	}
}

func TestOptionsThatCannotWorkAreRefused(t *testing.T) {
	for settings, want := range map[string]string{
		"player.objective=tile player.tile=2048": "player.tile: 2048 is no tile",
		"player.tile=384":                        "unless player.objective is tile",
		"rules.variant=simple rules.bonus=block": "rules.bonus",
		"player.depth=0":                         "player.depth",
	} {
		if _, err := gametest.Try(threes.Kind, strings.Fields(settings)...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", settings, err, want)
		}
	}
}

// Slots make generations larger, which costs a search some quality for nothing
// if the games are played one by one.
func TestOnlyGamesPlayedSideBySideHaveSlots(t *testing.T) {
	for settings, want := range map[string]int{
		"": 16, "player.evaluator=tables": 16, "player.evaluator=classic": 0, "player.depth=2": 0, "player.policy=random": 0,
	} {
		for _, kind := range []heuristics.Kind{game2048.Kind, threes.Kind} {
			if got := newGame(t, kind, settings).Info().Slots; got != want {
				t.Errorf("%s %s: %d slots, want %d", kind.Name, settings, got, want)
			}
		}
	}
}

func TestLimits(t *testing.T) {
	game := newGame(t, game2048.Kind, "")
	space := game.Info().Space
	for _, c := range []struct {
		name  string
		value float64
		fine  bool
	}{{"empty", -1e12, true}, {"empty", 2e12, false}, {"sum_power", 8, true}, {"sum_power", 9, false}, {"sum_power", -1, false}} {
		values := space.Starts()
		values[space.Index(c.name)] = c.value
		if err := game.(heuristics.Limiter).CheckWeights(values); (err == nil) != c.fine || err != nil && !strings.Contains(err.Error(), c.name) {
			t.Errorf("%s = %g: %v", c.name, c.value, err)
		}
	}
}

func TestTheDeepestSearchStopsWhenCancelled(t *testing.T) {
	for _, v := range variants {
		game := newGame(t, v.kind, v.settings+" player.depth=12 player.cutoff=0")
		ctx := gametest.CancelAfter(t, 100)
		err := game.NewPlayer().Play(ctx, []heuristics.Job{gametest.Job(game, game.Info().Space.Starts(), 1)}, make([]heuristics.Outcome, 1))
		if !errors.Is(err, context.Canceled) {
			t.Errorf("%s: %v", v.kind.Name, err)
		}
	}
}

func TestPlayingAllocatesNothing(t *testing.T) {
	for _, v := range variants {
		for _, settings := range []string{" player.depth=1", " player.depth=2", " player.policy=random", " player.evaluator=classic"} {
			game := newGame(t, v.kind, v.settings+settings)
			player, jobs, outcomes := game.NewPlayer(), []heuristics.Job{gametest.Job(game, game.Info().Space.Starts(), 1)}, make([]heuristics.Outcome, 1)
			if n := testing.AllocsPerRun(4, func() { _ = player.Play(t.Context(), jobs, outcomes) }); n > 0 {
				t.Errorf("%s%s: %g allocations", v.kind.Name, settings, n)
			}
		}
	}
}
