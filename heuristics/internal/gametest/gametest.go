// Package gametest is the conformance suite that every game passes, and the
// helpers that games' own tests share.
package gametest

import (
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/option"
)

// Try makes a game from settings such as "player.depth=2".
func Try(kind heuristics.Kind, settings ...string) (heuristics.Game, error) {
	sections := map[string]option.Values{"rules": {}, "player": {}, "program": {}}
	for _, setting := range settings {
		path, value, _ := strings.Cut(setting, "=")
		section, key, _ := strings.Cut(path, ".")
		sections[section][key] = option.Text(value)
	}
	setup := heuristics.Setup{
		Rules:   option.NewReader("rules", sections["rules"]),
		Player:  option.NewReader("player", sections["player"]),
		Program: option.NewReader("program", sections["program"]),
	}
	game, err := kind.New(setup)
	return game, errors.Join(setup.Rules.Err(), setup.Player.Err(), setup.Program.Err(), err)
}

// New is Try for settings that must be valid.
func New(t testing.TB, kind heuristics.Kind, settings ...string) heuristics.Game {
	t.Helper()
	game, err := Try(kind, settings...)
	if err != nil {
		t.Fatal(err)
	}
	return game
}

// Job asks for the seeds from 1 to games, against the start weights if the
// game has an opponent.
func Job(game heuristics.Game, weights []float64, games int) heuristics.Job {
	job := heuristics.Job{Weights: weights, Seeds: make([]uint64, games)}
	for i := range job.Seeds {
		job.Seeds[i] = uint64(i + 1)
	}
	if info := game.Info(); info.Opponent != "" {
		job.Opponents = [][]float64{info.Space.Starts()}
	}
	return job
}

// Play plays jobs on a new Player.
func Play(t testing.TB, game heuristics.Game, jobs ...heuristics.Job) []heuristics.Outcome {
	t.Helper()
	player := game.NewPlayer()
	outcomes := make([]heuristics.Outcome, heuristics.CountGames(jobs))
	if err := errors.Join(player.Play(t.Context(), jobs, outcomes), player.Close()); err != nil {
		t.Fatal(err)
	}
	return outcomes
}

// Mean returns the mean of a quantity over outcomes, and its standard error.
func Mean(outcomes []heuristics.Outcome, of func(heuristics.Outcome) float64) (mean, stderr float64) {
	n, squares := float64(len(outcomes)), 0.0
	for _, outcome := range outcomes {
		mean += of(outcome) / n
	}
	for _, outcome := range outcomes {
		squares += (of(outcome) - mean) * (of(outcome) - mean)
	}
	return mean, math.Sqrt(squares / (n - 1) / n)
}

// Score is the quantity that most tests pass to Mean.
func Score(outcome heuristics.Outcome) float64 { return outcome.Score }
