package configs

import (
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/option"
	"github.com/heurtune/heurtune/tuner"
)

// checkGenerationSize refuses a generation that the config spells out and that
// memory cannot hold. A small budget cuts it down anyway.
func (l *loader) checkGenerationSize() error {
	games := 1.0
	for _, key := range []string{"population", "islands", "games"} {
		factor, _ := option.ParseNumber(l.config.Search[key].String()) // 0 if the method has no such key
		games *= max(factor, 1)
	}
	if budget := l.config.Budget.Games; games > tuner.MaxGenerationGames && (budget == 0 || budget > tuner.MaxGenerationGames) {
		return refuse("search.games", "with this population a generation has %.0f games, past the limit of %d: lower one of the two", games, tuner.MaxGenerationGames)
	}
	return nil
}

// checkLimits asks a game that cannot play with every value about the starts
// and about both ends of every range.
func checkLimits(game heuristics.Game, space heuristics.Space) error {
	limiter, ok := game.(heuristics.Limiter)
	if !ok {
		return nil
	}
	starts, lows, highs := space.Starts(), space.Starts(), space.Starts()
	for i, w := range space {
		if !w.Fixed {
			lows[i], highs[i] = w.Min, w.Max
		}
	}
	safe := game.Info().Space.Starts()
	for _, check := range []struct {
		key    string
		values []float64
	}{{"start", starts}, {"min", lows}, {"max", highs}} {
		if err := limiter.CheckWeights(check.values); err != nil {
			return refuse(culprit(limiter, space, safe, check.values, check.key), "%v", err)
		}
		safe = starts
	}
	return nil
}

// culprit returns the key of the first weight that the game refuses, as safe
// values are replaced by the refused ones.
func culprit(limiter heuristics.Limiter, space heuristics.Space, safe, refused []float64, key string) string {
	trial := append([]float64(nil), safe...)
	for i, w := range space {
		if trial[i] == refused[i] {
			continue
		}
		if trial[i] = refused[i]; limiter.CheckWeights(trial) != nil {
			if w.Fixed {
				key = "fixed"
			}
			return "weights." + w.Name + "." + key
		}
	}
	return "weights"
}
