package runs_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"reflect"
	"testing"

	"github.com/heurtune/heurtune/configs"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/tuner"
	"github.com/heurtune/heurtune/tuner/methods"
	"github.com/heurtune/heurtune/tuner/runs"
)

// exact is a deterministic game for one worker, which is to be minimized. It
// fails where loss is NaN, and counts how often each setting is played.
type exact struct {
	space   heuristics.Space
	loss    func(weights []float64) float64
	version string
	onGame  func()

	played map[string]int
	lowest float64
}

func newExact(space heuristics.Space, loss func([]float64) float64) *exact {
	return &exact{space: space, loss: loss, onGame: func() {}, played: map[string]int{}, lowest: math.Inf(1)}
}

func (g *exact) Info() heuristics.Info {
	return heuristics.Info{Name: "exact", Revision: 1, Space: g.space, Metric: "loss", Minimize: true, Deterministic: true}
}

func (g *exact) NewPlayer() heuristics.Player { return g }
func (g *exact) Close() error                 { return nil }

func (g *exact) Fingerprint() (map[string]string, error) {
	return map[string]string{"program": "version " + g.version}, nil
}

func (g *exact) Play(_ context.Context, jobs []heuristics.Job, outcomes []heuristics.Outcome) error {
	for _, job := range jobs {
		for range job.Seeds {
			g.played[fmt.Sprint(job.Weights)]++
			if outcomes[0].Score = g.loss(job.Weights); outcomes[0].Score < g.lowest {
				g.lowest = outcomes[0].Score
			}
			outcomes = outcomes[1:]
			g.onGame()
		}
	}
	return nil
}

func (g *exact) create(t *testing.T, folder string, sets ...string) *runs.Run {
	return must(runs.Create(folder, must(configs.ForGame(g, sets))(t)))(t)
}

func (g *exact) checkPlayedOnce(t *testing.T, folder string, result tuner.Result) {
	t.Helper()
	for setting, times := range g.played {
		if times != 1 {
			t.Fatalf("%s was played %d times", setting, times)
		}
	}
	if games := must(runs.Inspect(folder))(t).Checkpoint.Games; games != len(g.played) {
		t.Errorf("%d games were counted for %d settings", games, len(g.played))
	}
	if g.loss(result.Weights) != g.lowest || result.Tuned.CI95 != [2]float64{g.lowest, g.lowest} || result.Gain.Verdict != tuner.Better {
		t.Errorf("got %+v, where the best that was played has %v", result, g.lowest)
	}
}

// needle has its best setting, (11, 11), far from where its slope leads.
func needle() *exact {
	space := heuristics.Space{{Name: "a", Start: 3, Max: 11, Integer: true}, {Name: "b", Start: 3, Max: 11, Integer: true}}
	return newExact(space, func(w []float64) float64 {
		switch {
		case w[0] == 11 && w[1] == 11:
			return -1
		case w[0] == 1:
			return math.NaN()
		}
		return w[0] + w[1]
	})
}

func cliff() *exact {
	return newExact(heuristics.Space{{Name: "a", Start: 1, Max: 10}}, func(w []float64) float64 {
		if w[0] >= 7 {
			return 100
		}
		return -w[0]
	})
}

func TestADeterministicRunPlaysEachSettingOnceHoweverOftenItStops(t *testing.T) {
	for _, method := range methods.All() {
		for want, newGame := range map[tuner.Ending]func() *exact{tuner.EndedExhausted: needle, tuner.EndedByGames: cliff} {
			t.Run(method.Name+"/"+string(want), func(t *testing.T) {
				t.Parallel()
				sets, game, folder := []string{"search.method=" + method.Name, "budget.games=160"}, newGame(), t.TempDir()
				unbroken := complete(t, game.create(t, folder, sets...))
				game.checkPlayedOnce(t, folder, unbroken)
				if unbroken.Ended != want || want == tuner.EndedExhausted && len(game.played) != 144 || len(game.played) > 160 {
					t.Errorf("ended by %s after %d settings", unbroken.Ended, len(game.played))
				}

				game, folder = newGame(), t.TempDir()
				result := completeWithBreaks(t, game, folder, game.create(t, folder, sets...))
				if game.checkPlayedOnce(t, folder, result); !reflect.DeepEqual(result, unbroken) {
					t.Errorf("got %+v, want %+v", result, unbroken)
				}
			})
		}
	}
}

func TestADeterministicRunSpendsItsBudgetOnSettingsOfEveryKind(t *testing.T) {
	space := append(heuristics.Table{Name: "T", Shape: [3]int{3}}.Cells(heuristics.Weight{Start: 0.2, Max: 0.4, Step: 0.1}),
		heuristics.Weight{Name: "mode", Choices: heuristics.ChoicesOf("x", "y", "z"), Constraints: "T[0] <= T[1]"},
		heuristics.Weight{Name: "depth", Start: 1, Min: 1, Max: 4, Integer: true, When: `mode == "z"`})
	space[0].Tie, space[2].Tie = 1, 1
	const settings = 15 * (2 + 4)
	for _, method := range methods.All() {
		for _, budget := range []int{settings - 1, settings, 1000} {
			game, folder := newExact(space, func(w []float64) float64 { return w[0] + w[1] - w[4] }), t.TempDir()
			result := complete(t, game.create(t, folder, "search.method="+method.Name, fmt.Sprint("budget.games=", budget)))
			if game.checkPlayedOnce(t, folder, result); len(game.played) != min(budget, settings) {
				t.Errorf("%s played %d settings with a budget of %d", method.Name, len(game.played), budget)
			}
		}
	}
}

func completeWithBreaks(t *testing.T, game *exact, folder string, run *runs.Run) tuner.Result {
	for {
		ctx, cancel := context.WithCancel(t.Context())
		game.onGame = func() {
			if len(game.played)%25 == 0 {
				cancel()
			}
		}
		pool := tuner.NewPool(game, 1)
		result, err := run.Complete(ctx, pool, runs.Observer{})
		cancel()
		if closeErr := errors.Join(pool.Close(), run.Close()); !errors.Is(err, context.Canceled) {
			return must(result, errors.Join(err, closeErr))(t)
		}
		run = must(runs.Open(folder, runs.Changes{Game: game}))(t)
	}
}

func TestADeterministicRunNeedsNoGamesToConfirmItsLimits(t *testing.T) {
	game, folder := cliff(), t.TempDir()
	resume := func(sets ...string) tuner.Result {
		return complete(t, must(runs.Open(folder, runs.Changes{Game: game, Settings: sets}))(t))
	}
	result := complete(t, game.create(t, folder, "search.method=random", "budget.target=-6"))
	if game.checkPlayedOnce(t, folder, result); result.Ended != tuner.EndedByTarget || result.Tuned.Mean > -6 {
		t.Errorf("got %+v", result)
	}
	if again := resume("holdout.games=9"); !reflect.DeepEqual(again, result) {
		t.Errorf("a new hold-out gave %+v", again)
	}
	result = resume("budget.target=none", "budget.stall=300")
	if game.checkPlayedOnce(t, folder, result); result.Ended != tuner.EndedByStall || len(game.played) < 300 {
		t.Errorf("got %+v after %d games", result, len(game.played))
	}
}

func TestAChangedProgramKeepsNoScoreOfTheOldOne(t *testing.T) {
	game, folder := needle(), t.TempDir()
	complete(t, game.create(t, folder, "search.method=random", "budget.games=200"))
	game = newExact(game.space, func(w []float64) float64 { return 50 + math.Abs(w[0]-5) + math.Abs(w[1]-6) })
	game.version = "2"
	result := complete(t, must(runs.Open(folder, runs.Changes{Game: game, AcceptProgram: true, Settings: []string{"budget.games=400"}}))(t))
	if !reflect.DeepEqual(result.Weights, []float64{5, 6}) || result.Tuned.Mean != 50 || result.Start.Mean != 55 {
		t.Errorf("got %+v", result)
	}
}
