package tuner_test

import (
	"context"
	"math"
	"slices"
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
