package configs

import (
	"math"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/option"
	"github.com/heurtune/heurtune/tuner"
)

const (
	maxBudget = 1_000_000_000_000
	// An interval needs two games, and a hold-out's outcomes are kept in memory.
	minHoldout, maxHoldout = 2, 10_000_000
	// The bounds of a hold-out that follows a costly game's budget.
	minScaledHoldout, maxScaledHoldout = 30, 10_000
)

// readBudget replaces the limits of budget that are given. Zero lifts a limit.
func readBudget(given option.Values, budget tuner.Budget) (tuner.Budget, error) {
	limits := option.NewReader("budget", given)
	budget = tuner.Budget{
		Games:       limits.Int("games", budget.Games, 0, maxBudget, ""),
		Generations: limits.Int("generations", budget.Generations, 0, maxBudget, ""),
		Time:        limits.Duration("time", budget.Time, ""),
	}
	for _, key := range []string{"games", "generations", "time"} {
		if limits.Has(key) && budget == (tuner.Budget{}) {
			limits.Refuse(key, "0 means no limit, and the search needs one: set games, generations or time above 0")
		}
	}
	return budget, limits.Err()
}

func readHoldout(given option.Values, fallback int) (int, error) {
	holdout := option.NewReader("holdout", given)
	games := holdout.Int("games", fallback, minHoldout, maxHoldout, "")
	return games, holdout.Err()
}

// defaultHoldout keeps a costly game's own ratio of hold-out to budget.
func defaultHoldout(info heuristics.Info, budget tuner.Budget) int {
	if !info.Costly || budget.Games == 0 {
		return info.Holdout
	}
	scaled := math.Round(float64(budget.Games) * float64(info.Holdout) / float64(info.Budget))
	return min(max(int(min(scaled, maxHoldout)), min(minScaledHoldout, info.Holdout)), max(maxScaledHoldout, info.Holdout))
}
