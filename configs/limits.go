package configs

import (
	"github.com/heurtune/heurtune/heuristics"
)

// checkLimits asks a game that cannot play with every value about the starts
// and about both ends of every range.
func (l *loader) checkLimits() error {
	limiter, ok := l.game.(heuristics.Limiter)
	if !ok {
		return nil
	}
	space := l.config.Space
	starts, lows, highs := space.Starts(), space.Starts(), space.Starts()
	for i, w := range space {
		if !w.Fixed {
			lows[i], highs[i] = w.Min, w.Max
		}
	}
	safe := l.game.Info().Space.Starts()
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
