package stats

import "math"

// Match is the record of pairs of games, of which each side began one.
type Match struct {
	// Elo is the logistic rating difference that the points stand for.
	Elo     float64    `json:"elo"`
	EloCI95 [2]float64 `json:"elo_ci95"`
	Wins    int        `json:"wins"`
	Draws   int        `json:"draws"`
	Losses  int        `json:"losses"`
	// Pentanomial counts the pairs that brought 0, ½, 1, 1½ and 2 points.
	Pentanomial [5]int `json:"pentanomial"`
}

// Add counts one pair. Call [Match.Rated] for the Elo.
func (m *Match) Add(wins, draws int) {
	m.Wins, m.Draws, m.Losses = m.Wins+wins, m.Draws+draws, m.Losses+2-wins-draws
	m.Pentanomial[min(2*wins+draws, 4)]++
}

func (m Match) pairs() float64 { return float64(m.Wins+m.Draws+m.Losses) / 2 }

// Rated returns the record with its Elo. The interval comes from the pairs, since
// the two games of an opening are not independent.
func (m Match) Rated() Match {
	points := Sample{count: int(m.pairs()), mean: (float64(m.Wins) + float64(m.Draws)/2) / 2 / m.pairs()}
	for i, count := range m.Pentanomial {
		miss := float64(i)/4 - points.mean
		points.squares += float64(float64(count) * miss * miss)
	}
	interval := points.Student().CI95
	if points.squares == 0 {
		// Pairs that are all alike show no spread, but up to this share of others could have been missed.
		missed := 1 - math.Pow(0.025, 1/m.pairs())
		interval = [2]float64{points.mean * (1 - missed), points.mean + (1-points.mean)*missed}
	}
	m.Elo, m.EloCI95 = eloOf(points.mean), [2]float64{eloOf(interval[0]), eloOf(interval[1])}
	return m
}

// eloOf returns the rating difference for a share of the points, within ±1200. It is
// rounded to hundredths, which keeps it the same on every processor.
func eloOf(share float64) float64 {
	const least = 0.001
	share = min(max(share, least), 1-least)
	return math.Round(40_000*math.Log10(share/(1-share)))/100 + 0 // adding zero turns -0 into 0
}

// LLR returns the log-likelihood ratio of the second Elo difference against the
// first. Each stands for the likeliest chances of the five results that give its
// score, as in Van den Bergh's generalized sequential probability ratio test.
func (m Match) LLR(elo0, elo1 float64) float64 { return m.logLikelihood(elo1) - m.logLikelihood(elo0) }

// logLikelihood leaves out a term that is the same for every Elo. The likeliest
// chance of a result that lies gap above the score is its share over 1+tilt·gap.
func (m Match) logLikelihood(elo float64) (sum float64) {
	const unseen = 0.001 // stands in for a count of 0, so that every score is possible
	score := 1 / (1 + math.Pow(10, -elo/400))
	low, high := -1/(1-score), 1/score
	for range 60 {
		tilt, excess := (low+high)/2, 0.0
		for i, count := range m.Pentanomial {
			gap := float64(i)/4 - score
			excess += max(float64(count), unseen) * gap / (1 + tilt*gap)
		}
		if excess > 0 {
			low = tilt
		} else {
			high = tilt
		}
	}
	for i, count := range m.Pentanomial {
		sum -= max(float64(count), unseen) * math.Log1p((low+high)/2*(float64(i)/4-score))
	}
	return sum
}
