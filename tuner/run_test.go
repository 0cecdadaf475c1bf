package tuner_test

import (
	"context"
	"errors"
	"math"
	"reflect"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/tuner"
)

func mustRun(t *testing.T, search tuner.Search, saved tuner.Saved) tuner.Result {
	t.Helper()
	result, err := tuner.Run(t.Context(), search, saved)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestRunFindsTheOptimumInEitherDirection(t *testing.T) {
	for _, minimize := range []bool{false, true} {
		game := newHill()
		game.info.Minimize = minimize
		result := mustRun(t, newSearch(game, &diary{}, 2), tuner.Saved{})
		if math.Hypot(result.Weights[0]-3, result.Weights[1]+2) > 1 || result.Gain.Verdict != tuner.Better {
			t.Errorf("minimize=%v: got %v, %+v", minimize, result.Weights, result.Gain)
		}
		if (result.Gain.Mean < 0) != minimize || math.Abs(result.Gain.Mean-(result.Tuned.Mean-result.Start.Mean)) > 1e-9 {
			t.Errorf("minimize=%v: gain %v is not tuned minus start", minimize, result.Gain.Mean)
		}
	}
}

func TestSeedsAreSharedWithinAGenerationAndNeverReused(t *testing.T) {
	game, journal := newHill(), &diary{}
	mustRun(t, newSearch(game, journal, 1), tuner.Saved{})
	if !slices.Equal(game.games[0].Weights, game.info.Space.Starts()) {
		t.Errorf("the first candidate is %v, not the start weights", game.games[0].Weights)
	}
	seen := map[uint64]bool{}
	countNew := func(games []heuristics.Job) int {
		before := len(seen)
		for _, played := range games {
			if seed := played.Seeds[0]; seed == 0 || seed >= 1<<31 {
				t.Fatalf("seed %d is out of range", seed)
			}
			seen[played.Seeds[0]] = true
		}
		return len(seen) - before
	}
	searched := journal.Checkpoint.Games
	for generation := range slices.Chunk(game.games[:searched], gamesPerGeneration) {
		if n := countNew(generation); n != 4 {
			t.Fatalf("a generation played %d new seeds, want 4", n)
		}
	}
	if n := countNew(game.games[searched:]); searched != 480 || n != 100 || len(game.games) != searched+200 {
		t.Errorf("searched %d games, then played %d on %d new seeds", searched, len(game.games)-searched, n)
	}
	if n := countNew([]heuristics.Job{tuner.Match{Seed: 1, Games: 1}.Job(nil)}); n != 1 {
		t.Error("a match with the run's seed plays one of the run's games")
	}
}

func TestAnInterruptedRunIsTheUnbrokenRunAndRepeatsNoGame(t *testing.T) {
	for _, opponent := range []string{"", heuristics.OpponentPool} {
		prepare := func(journal *diary, workers int) (*hill, tuner.Search) {
			game := newHill()
			game.info.Opponent, game.info.Costly = opponent, workers%2 == 0
			return game, newSearch(game, journal, workers)
		}
		whole := &diary{}
		unbroken, search := prepare(whole, 1)
		want := mustRun(t, search, tuner.Saved{})

		journal, played, breaks := &diary{}, 0, 0
		for ; journal.Result == nil; breaks++ {
			ctx, cancel := context.WithCancel(t.Context())
			game, search := prepare(journal, 1+breaks%4)
			game.onGame = func() {
				if len(game.games) > 5+breaks%40 {
					cancel()
				}
			}
			if _, err := tuner.Run(ctx, search, journal.Saved); err != nil && !errors.Is(err, context.Canceled) {
				t.Fatal(err)
			}
			cancel()
			played += len(game.games)
		}
		if !reflect.DeepEqual(*journal.Result, want) || !reflect.DeepEqual(journal.Checkpoint.Champions, whole.Checkpoint.Champions) {
			t.Errorf("after %d breaks got %+v, want %+v", breaks, *journal.Result, want)
		}
		if breaks < 10 || played != len(unbroken.games) {
			t.Errorf("played %d games in %d stretches, want %d in many", played, breaks, len(unbroken.games))
		}
	}
}

func TestChampionsJoinTheSearchButNotTheHoldout(t *testing.T) {
	game, journal := newHill(), &diary{}
	game.info.Opponent = heuristics.OpponentPool
	search := newSearch(game, journal, 1)
	search.Opponent = []float64{1, 1}
	mustRun(t, search, tuner.Saved{})
	lastSearched, heldOut := game.games[journal.Checkpoint.Games-1], game.games[journal.Checkpoint.Games]
	if len(lastSearched.Opponents) != 8 || !slices.Equal(lastSearched.Opponents[0], search.Opponent) {
		t.Errorf("the search ended against %v", lastSearched.Opponents)
	}
	if !reflect.DeepEqual(heldOut.Opponents, [][]float64{search.Opponent}) {
		t.Errorf("the hold-out was against %v", heldOut.Opponents)
	}
}

func TestTheFirstLimitEndsTheSearch(t *testing.T) {
	for budget, want := range map[tuner.Budget]int{
		{Games: 100}:                 4,
		{Generations: 3}:             3,
		{Games: 50, Generations: 3}:  2,
		{Games: 500, Generations: 5}: 5,
		{Games: 10}:                  0,
	} {
		journal := &diary{}
		search := newSearch(newHill(), journal, 2)
		search.Budget = budget
		result := mustRun(t, search, tuner.Saved{})
		if len(journal.generations) != want || (len(result.Warnings) > 0) != (want == 0) {
			t.Errorf("%+v: %d generations, want %d; warnings %q", budget, len(journal.generations), want, result.Warnings)
		}
	}
}

func TestATimeBudgetLeavesRoomForTheHoldout(t *testing.T) {
	synctest.Test(t, func(t *testing.T) { // on a fake clock
		game, journal := newHill(), &diary{}
		game.onGame = func() { time.Sleep(time.Second) }
		search := newSearch(game, journal, 1)
		search.Budget = tuner.Budget{Time: 1000 * time.Second}
		mustRun(t, search, tuner.Saved{Elapsed: 300 * time.Second})
		if journal.Elapsed > 1000*time.Second || journal.Elapsed < 930*time.Second || len(game.games) > 700 {
			t.Errorf("took %v in all, and played %d games", journal.Elapsed, len(game.games))
		}
	})
}

func TestFinishSkipsTheRestOfTheSearch(t *testing.T) {
	journal := &diary{}
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	search := newSearch(newHill(), journal, 2)
	search.OnProgress = func(p tuner.Progress) {
		if p.Generation == 3 {
			stop()
		}
	}
	if _, err := tuner.Run(ctx, search, tuner.Saved{}); !errors.Is(err, context.Canceled) {
		t.Fatalf("an interruption gave %v", err)
	}
	search = newSearch(newHill(), journal, 2)
	search.Finish = true
	result := mustRun(t, search, journal.Saved)
	if !slices.Equal(result.Weights, journal.generations[2].Recommended) || result.Tuned.Games != 100 {
		t.Errorf("got %+v", result)
	}
}

func TestTheCurveUsesOnlySeedsThatAllPlayed(t *testing.T) {
	game, journal := newHill(), &diary{}
	mustRun(t, newSearch(game, journal, 1), tuner.Saved{})
	want := 0.0
	for _, played := range game.games[:16] {
		want += game.outcome(played.Weights, played.Seeds[0]).Score / 16
	}
	if got := journal.generations[0].Score; math.Abs(got-want) > 1e-9 {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestBudgetExceeds(t *testing.T) {
	old := tuner.Budget{Games: 100, Time: time.Hour}
	for budget, want := range map[tuner.Budget]bool{
		old:                          false,
		{Games: 99, Time: time.Hour}: false,
		{Games: 100, Time: time.Hour, Generations: 9}: false,
		{Games: 101, Time: time.Hour}:                 true,
		{Games: 100}:                                  true,
	} {
		if budget.Exceeds(old) != want {
			t.Errorf("%+v exceeds %+v: want %v", budget, old, want)
		}
	}
}
