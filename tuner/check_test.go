package tuner_test

import (
	"context"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/option"
	"github.com/heurtune/heurtune/tuner"
	"github.com/heurtune/heurtune/tuner/ga"
)

// slowStarter is a hill whose players take 5 s to start, and 10 ms for a game.
type slowStarter struct {
	*hill
	loaded []float64
}

func (s *slowStarter) NewPlayer() heuristics.Player { return &slowStarter{hill: s.hill} }

func (s *slowStarter) Play(ctx context.Context, jobs []heuristics.Job, outcomes []heuristics.Outcome) error {
	for _, job := range jobs {
		if s.loaded == nil || s.info.Restarts && !slices.Equal(s.loaded, job.Weights) {
			time.Sleep(5 * time.Second)
		}
		s.loaded = job.Weights
		time.Sleep(time.Duration(len(job.Seeds)) * 10 * time.Millisecond)
	}
	return s.hill.Play(ctx, jobs, outcomes)
}

func TestCheckForetellsTheLengthOfARun(t *testing.T) {
	// The number of restarts can be foretold only if each candidate's games are fixed.
	fixedGames := ga.Method
	fixedGames.New = func(problem tuner.Problem, _ *option.Reader) (tuner.Optimizer, error) {
		return ga.Method.New(problem, option.NewReader("search", option.Values{"games": option.Number(8)}))
	}
	for restarts, tolerance := range map[bool]float64{false: 1.1, true: 1.5} {
		for _, workers := range []int{1, 4} {
			synctest.Test(t, func(t *testing.T) { // on a fake clock
				game := &slowStarter{hill: newHill()}
				game.info.Restarts = restarts
				search := methodSearch(t, fixedGames, game.hill, &diary{}, 1)
				search.Game = game
				found, err := tuner.Check(t.Context(), search, 0, workers)
				if err != nil {
					t.Fatal(err)
				}
				search = methodSearch(t, fixedGames, game.hill, &diary{}, 1)
				search.Evaluator = tuner.NewPool(game, workers)
				began := time.Now()
				mustRun(t, search, tuner.Saved{})
				if took := time.Since(began).Seconds(); math.Abs(math.Log(found.RunSeconds/took)) > math.Log(tolerance) || math.Abs(found.StartupSeconds-5) > 0.01 {
					t.Errorf("restarts %v, %d workers: the run took %.0f s, and check found %+v", restarts, workers, took, found)
				}
			})
		}
	}
}

// slowBuilder is a hill whose players share builds of 5 s, and take 10 ms for a game.
type slowBuilder struct {
	*hill
	builds sync.Map // from weights to a channel that is closed once they are built
}

func (s *slowBuilder) NewPlayer() heuristics.Player { return s }
func (s *slowBuilder) Expect(int)                   {}

func (s *slowBuilder) Build(_ context.Context, weights []float64) (time.Duration, error) {
	built := make(chan struct{})
	if other, begun := s.builds.LoadOrStore([2]float64(weights), built); begun {
		<-other.(chan struct{})
	} else {
		time.Sleep(5 * time.Second)
		close(built)
	}
	return 5 * time.Second, nil
}

func (s *slowBuilder) Play(ctx context.Context, jobs []heuristics.Job, outcomes []heuristics.Outcome) error {
	for _, job := range jobs {
		_, _ = s.Build(ctx, job.Weights)
		time.Sleep(time.Duration(len(job.Seeds)) * 10 * time.Millisecond)
	}
	return s.hill.Play(ctx, jobs, outcomes)
}

func newSlowBuilder() *slowBuilder {
	game := &slowBuilder{hill: newHill()}
	game.info.Builds = true
	return game
}

func TestWorkersBuildSideBySide(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var jobs []heuristics.Job
		for x := range 8 {
			jobs = append(jobs, heuristics.Job{Weights: []float64{float64(x), 0}, Seeds: make([]uint64, 10)})
		}
		game, began := newSlowBuilder(), time.Now()
		err := tuner.NewPool(game, 4).Evaluate(t.Context(), jobs, func(tuner.Piece) {})
		if took := time.Since(began); err != nil || len(game.games) != 80 || took != 2*5100*time.Millisecond {
			t.Errorf("%d games took %v: %v", len(game.games), took, err)
		}
	})
}

func TestCheckKeepsBuildsApartFromGames(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		game := newSlowBuilder()
		search := newSearch(game.hill, &diary{}, 1)
		search.Game = game
		found, err := tuner.Check(t.Context(), search, 8, 1)
		// The start and 250 candidates are built, and 700 games are played.
		if err != nil || found.BuildSeconds != 5 || found.StartupSeconds > 1e-9 || math.Abs(found.RunSeconds-(251*5+7)) > 1e-6 ||
			len(found.Warnings) != 1 || !strings.Contains(found.Warnings[0], "set search.games to 100") {
			t.Errorf("got %+v, %v", found, err)
		}
	})
}
