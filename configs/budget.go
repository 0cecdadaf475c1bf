package configs

import (
	"math"
	"strings"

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

// readBudget replaces the limits of budget that are given. Zero lifts a limit,
// but for the target, which may be any score and is lifted by "none".
func readBudget(given option.Values, budget tuner.Budget) (tuner.Budget, error) {
	const needsOne = "and the search needs one: set games, generations or time above 0"
	limits := option.NewReader("budget", given)
	budget.Games = limits.Int("games", budget.Games, 0, maxBudget, "")
	budget.Generations = limits.Int("generations", budget.Generations, 0, maxBudget, "")
	budget.Time = limits.Duration("time", budget.Time, "")
	budget.Stall = limits.Int("stall", budget.Stall, 0, maxBudget, "")
	if strings.EqualFold(strings.TrimSpace(limits.Text("target", "", "")), "none") {
		budget.Target, budget.HasTarget = 0, false
	} else if limits.Has("target") {
		budget.Target, budget.HasTarget = limits.Float("target", 0, -heuristics.MaxScore, heuristics.MaxScore, ""), true
	}
	for _, key := range []string{"games", "generations", "time", "stall"} {
		if limits.Has(key) && budget == (tuner.Budget{}) {
			limits.Refuse(key, "0 means no limit, "+needsOne)
		}
	}
	if limits.Has("target") && budget == (tuner.Budget{}) {
		limits.Refuse("target", "none leaves no limit, "+needsOne)
	}
	return budget, limits.Err()
}

// replacesDefault reports whether the given limits take the place of a default
// budget. A target alone does not, since it may be out of reach.
func replacesDefault(given option.Values) bool {
	_, hasTarget := given["target"]
	return len(given) > 1 || len(given) == 1 && !hasTarget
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
