package tuner

import "math"

// Trend is a running mean of the scores of the search's answers. Each answer is
// chosen before its games are played, so no selection flatters them.
type Trend struct {
	// Games is about how many scores Mean stands for. If it is 0, Mean is unknown.
	Games int
	Mean  float64
	// Drift is a running mean of how far new scores lie above Mean, and Scatter
	// of how far they lie from it.
	Drift, Scatter float64
}

// add returns the trend after scores that stand for this share of all games so
// far. It averages over about the last eighth of those, but keeps up with scores
// that all fall on one side of it, as Trigg and Leach's adaptive smoothing does.
func (t Trend) add(games int, score, shareOfRun float64) Trend {
	const fewestAveraged, memory, noisyDrift = 16, 16, 0.8
	if t.Games == 0 {
		return Trend{Games: games, Mean: score}
	}
	miss := score - t.Mean
	t.Drift += (miss - t.Drift) / memory
	t.Scatter += (math.Abs(miss) - t.Scatter) / memory
	share := max(float64(games)/float64(t.Games+games), min(8*shareOfRun, float64(games)/fewestAveraged))
	if t.Scatter > 0 {
		share = max(share, (math.Abs(t.Drift)/t.Scatter-noisyDrift)/(1-noisyDrift))
	}
	share = min(share, 1)
	t.Games = int(math.Round(float64(games) / share))
	t.Mean = (1-share)*t.Mean + share*score
	return t
}
