package tuner

import (
	"context"
	"errors"
	"math"

	"github.com/heurtune/heurtune/tuner/stats"
)

// SPRT is the state in which a sequential probability ratio test ended.
type SPRT struct {
	// Elo has the two differences between which it decides.
	Elo [2]float64 `json:"elo"`
	// LLR is the log-likelihood ratio of the second against the first.
	LLR    float64    `json:"llr"`
	Bounds [2]float64 `json:"bounds"`
	Games  int        `json:"games"`
	// Verdict is "h0" for the first difference, "h1" for the second, or "unclear".
	Verdict string `json:"verdict"`
}

// decide reports whether the record ends the test.
func (t *SPRT) decide(record stats.Match) bool {
	if t.LLR = record.LLR(t.Elo[0], t.Elo[1]); t.LLR <= t.Bounds[0] {
		t.Verdict = "h0"
	} else if t.LLR >= t.Bounds[1] {
		t.Verdict = "h1"
	}
	return t.Verdict != string(Unclear)
}

// CompareSequentially plays weights against the match's opponent until one of two Elo
// differences is accepted, with error rates of 5%, or the games are spent. It looks
// after each pair in the order of the seeds, so the workers have no part in the result.
// Its scores are the opponent's, which is level by definition, and the weights'.
func CompareSequentially(ctx context.Context, match Match, weights []float64, elo [2]float64) ([]Score, []Difference, SPRT, error) {
	bound := math.Log((1 - errorRate) / errorRate)
	test := SPRT{Elo: elo, Bounds: [2]float64{-bound, bound}, Verdict: string(Unclear)}
	if info := match.Game.Info(); info.Pair == nil || info.Deterministic {
		return nil, nil, test, errors.New("a sequential test needs a match whose games differ from seed to seed")
	}
	c, err := match.comparison(match.Opponent, weights)
	if err != nil {
		return nil, nil, test, err
	}
	c.sets[0].level = true
	c.enough = func() bool { return test.decide(c.sets[1].tally.match) }
	if err := c.play(ctx, match.seeds(), match.Games); err != nil {
		return nil, nil, test, err
	}
	scores, differences := c.results()
	test.Games = scores[1].Games
	return scores, differences, test, nil
}
