package gametest

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/heurtune/heurtune/engine/rng"
	"github.com/heurtune/heurtune/heuristics"
)

// Conform checks that game keeps the contract, with the given number of games
// for each set of weights.
func Conform(t *testing.T, game heuristics.Game, games int) {
	t.Helper()
	t.Run("space", func(t *testing.T) { checkSpace(t, game) })
	t.Run("weights and seed alone decide", func(t *testing.T) { checkPurity(t, game, games) })
	t.Run("stops when cancelled", func(t *testing.T) { checkCancel(t, game) })
	if replayer, ok := game.(heuristics.Replayer); ok {
		t.Run("replay is the game played", func(t *testing.T) { checkReplay(t, game, replayer) })
	}
}

// EveryWeightMatters checks that moving each weight between its bounds changes
// some outcome within the given number of games, from the start weights or
// from one of a few random points.
func EveryWeightMatters(t *testing.T, game heuristics.Game, games int) {
	t.Helper()
	space := game.Info().Space
	bases := [][]float64{space.Starts()}
	for seed := range uint64(8) {
		bases = append(bases, RandomWeights(space, seed))
	}
	for i, weight := range space {
		matters := func(base []float64) bool {
			low, high := slices.Clone(base), slices.Clone(base)
			low[i], high[i] = weight.Min, weight.Max
			return playsDifferently(t, game, Job(game, low, games), Job(game, high, games))
		}
		if !slices.ContainsFunc(bases, matters) {
			t.Errorf("weight %s changes no outcome", weight.Name)
		}
	}
}

// RandomWeights returns values drawn uniformly within the bounds.
func RandomWeights(space heuristics.Space, seed uint64) []float64 {
	stream := rng.New(seed, 0)
	point := make([]float64, len(space.Tuned()))
	for i := range point {
		point[i] = stream.Float64()
	}
	return space.Values(point)
}

// playsDifferently plays ever longer stretches, since most weights show at once.
func playsDifferently(t *testing.T, game heuristics.Game, a, b heuristics.Job) bool {
	t.Helper()
	for seeds, n := a.Seeds, 2; len(seeds) > 0; n *= 2 {
		n = min(n, len(seeds))
		a.Seeds, b.Seeds, seeds = seeds[:n], seeds[:n], seeds[n:]
		if outcomes := Play(t, game, a, b); !slices.Equal(outcomes[:n], outcomes[n:]) {
			return true
		}
	}
	return false
}

func checkSpace(t *testing.T, game heuristics.Game) {
	info := game.Info()
	if info.Name == "" || info.Revision < 1 || info.Metric == "" || info.Budget < 1 || info.Holdout < 1 {
		t.Errorf("incomplete info: %+v", info)
	}
	for i, w := range info.Space {
		if w.Meaning == "" || info.Space.Index(w.Name) != i {
			t.Errorf("weight %s has no meaning, or its name is taken", w.Name)
		}
		if w.Min >= w.Max || w.Start < w.Min || w.Start > w.Max || w.Log && w.Min <= 0 ||
			w.Integer && w.Start != math.Round(w.Start) {
			t.Errorf("weight has a bad start or bounds: %+v", w)
		}
	}
}

// checkPurity compares one mixed batch with the same games played one by one,
// backwards, on a Player that is used again and again.
func checkPurity(t *testing.T, game heuristics.Game, games int) {
	space := game.Info().Space
	jobs := []heuristics.Job{
		Job(game, space.Starts(), games),
		Job(game, RandomWeights(space, 1), 1),
		Job(game, RandomWeights(space, 2), games),
	}
	want := Play(t, game, jobs...)
	player, place := game.NewPlayer(), len(want)
	for _, job := range slices.Backward(jobs) {
		for _, seed := range slices.Backward(job.Seeds) {
			place--
			single, got := job, make([]heuristics.Outcome, 1)
			single.Seeds = []uint64{seed}
			if err := player.Play(t.Context(), []heuristics.Job{single}, got); err != nil {
				t.Fatal(err)
			}
			if got[0] != want[place] || got[0].Failure != nil || math.IsInf(got[0].Score, 0) {
				t.Errorf("seed %d: %+v alone, %+v in a batch", seed, got[0], want[place])
			}
		}
	}
	if err := player.Close(); err != nil {
		t.Error(err)
	}
	if !slices.ContainsFunc(want[:games], func(o heuristics.Outcome) bool { return o != want[0] }) {
		t.Error("every seed gives the same outcome")
	}
}

func checkCancel(t *testing.T, game heuristics.Game) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	const games = 1000
	player, job := game.NewPlayer(), Job(game, game.Info().Space.Starts(), games)
	err := player.Play(ctx, []heuristics.Job{job}, make([]heuristics.Outcome, games))
	if !errors.Is(err, context.Canceled) {
		t.Errorf("Play returned %v, want context.Canceled", err)
	}
	if err := player.Close(); err != nil {
		t.Error(err)
	}
}

func checkReplay(t *testing.T, game heuristics.Game, replayer heuristics.Replayer) {
	job, steps := Job(game, RandomWeights(game.Info().Space, 3), 1), 0
	got, err := replayer.Replay(t.Context(), job, func(step heuristics.Step) error {
		if steps++; step.Text == "" || !json.Valid(step.JSON) {
			t.Errorf("step %d is incomplete: %+v", steps, step)
		}
		return nil
	})
	if want := Play(t, game, job)[0]; err != nil || got != want || steps == 0 {
		t.Errorf("replay gave %+v, %v in %d steps, want %+v", got, err, steps, want)
	}
}
