package tuner

import (
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/tuner/stats"
)

// Result is what a finished run found. Its scores come from held-out seeds,
// unless it is Deterministic.
type Result struct {
	Weights []float64 `json:"weights"`
	Start   Score     `json:"start"`
	Tuned   Score     `json:"tuned"`
	// Gain is tuned minus start, seed by seed.
	Gain Difference `json:"gain"`
	// WeightsIgnored says that no weight changed any score in the whole run.
	WeightsIgnored bool `json:"weights_ignored,omitempty"`
	// Deterministic says that the scores are exact, and from one game each.
	Deterministic bool `json:"deterministic,omitempty"`
	// Ended is empty in a result from before it was recorded.
	Ended Ending `json:"ended,omitempty"`
	// Undetermined names the weights whose best value the search has not pinned down.
	Undetermined []string `json:"undetermined,omitempty"`
	// Warnings are things that the user must know to read the result.
	Warnings []string `json:"warnings,omitempty"`
}

// Conclusion says in plain words whether tuning helped.
func (r Result) Conclusion() string {
	switch {
	case r.WeightsIgnored:
		return "Nothing was tuned, and a larger budget would not help."
	case r.Deterministic && r.Gain.Verdict == Better:
		return "The tuned weights are better."
	case r.Deterministic && r.Gain.Verdict == Unclear:
		return "No setting that was played beats the start weights."
	case r.Gain.Verdict == Better:
		return "The tuned weights are significantly better."
	case r.Gain.Verdict == Worse:
		return "The tuned weights are significantly WORSE: keep the start weights."
	default:
		return "The gain is not significant. A larger budget may find one, and a larger hold-out may show one."
	}
}

// Score describes one set of weights over many games.
type Score struct {
	// Games is 0 for weights that did not play, since they are the opponent's.
	Games int `json:"games"`
	// LostGames failed on a bad seed or by chance, and are not among Games.
	LostGames int `json:"lost_games,omitempty"`
	stats.Estimate
	// Match is nil unless the game is a match.
	*stats.Match
	Moves     int64               `json:"moves"`
	Measures  []Measurement       `json:"measures,omitempty"`
	Exact     []heuristics.Figure `json:"exact,omitempty"`
	Histogram stats.Histogram     `json:"histogram,omitzero"`
}

// Measurement is the mean of a game's [heuristics.Measure].
type Measurement struct {
	Name  string `json:"name"`
	Label string `json:"label"`
	Rate  bool   `json:"rate"`
	Group string `json:"group,omitempty"` // that of the [heuristics.Measure]
	stats.Estimate
}

// Difference is the mean difference of two sets of weights on the same seeds.
type Difference struct {
	stats.Estimate
	Verdict Verdict `json:"verdict"`
}

// Verdict reads a difference in the light of the game's goal.
type Verdict string

// A difference is Better or Worse only if its 95% interval excludes zero, and
// the scores differ in six games at least. In a deterministic game any difference is.
const (
	Better  Verdict = "better"
	Worse   Verdict = "worse"
	Unclear Verdict = "unclear"
)
