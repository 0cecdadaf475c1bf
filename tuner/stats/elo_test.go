package stats

import (
	"math"
	"math/rand/v2"
	"testing"
)

// record takes the pairs in fastchess's order: LL, LD, WL, DD, WD, WW.
func record(pairs [6]int) (m Match) {
	for i, results := range [6][2]int{{0, 0}, {0, 1}, {1, 0}, {0, 2}, {1, 1}, {2, 0}} {
		for range pairs[i] {
			m.Add(results[0], results[1])
		}
	}
	return m
}

// The figures are those of fastchess's tests. It takes the normal distribution
// where this package takes Student's, which is slightly wider.
func TestEloAndLLRAreThoseOfFastchess(t *testing.T) {
	for pairs, want := range map[[6]int][2]float64{
		{34, 54, 31, 32, 64, 75}:           {55.58, 27.65},
		{332, 433, 457, 41, 333, 334}:      {-8.64, 10.33},
		{7895, 8757, 5485, 200, 568, 9999}: {-21.04, 2.95},
	} {
		m := record(pairs).Rated()
		if margin := (m.EloCI95[1] - m.EloCI95[0]) / 2; m.Elo != want[0] || math.Abs(margin/want[1]-1) > 0.007 {
			t.Errorf("%v gave %v ± %v, want %v", pairs, m.Elo, margin, want)
		}
	}
	for pairs, want := range map[[6]int][3]float64{
		{223, 9863, 20279, 1000, 10037, 246}: {0.5, 2.5, -3.07},
		{871, 26175, 55003, 980, 26678, 821}: {0, 2, -4.98},
	} {
		if llr := record(pairs).LLR(want[0], want[1]); math.Abs(llr-want[2]) > 0.01 {
			t.Errorf("%v gave an LLR of %v, want %v", pairs, llr, want[2])
		}
	}
}

func TestTheEloIntervalHoldsTheTruthNineteenTimesInTwenty(t *testing.T) {
	const matches = 4000
	random, truth, held := rand.New(rand.NewPCG(1, 2)), eloOf(0.55), 0.0
	for range matches {
		var m Match
		for range 100 {
			// An opening favours one side, so its two games are not independent.
			bias, wins := 0.8*random.Float64()-0.4, 0
			for _, chance := range []float64{0.55 + bias, 0.55 - bias} {
				if random.Float64() < chance {
					wins++
				}
			}
			m.Add(wins, 0)
		}
		if interval := m.Rated().EloCI95; interval[0] <= truth && truth <= interval[1] {
			held++
		}
	}
	if share := held / matches; share < 0.935 || share > 0.965 {
		t.Errorf("the interval held the truth in %v of the matches", share)
	}
}

func TestARecordWithoutSpreadHasAFiniteInterval(t *testing.T) {
	for pairs, want := range map[[6]int]string{
		{5: 10}: "Elo +1,200 (+140 to +1,200); 20 won, 0 drawn, 0 lost",
		{3: 50}: "Elo 0 (-25 to +25); 0 won, 100 drawn, 0 lost",
	} {
		if got := record(pairs).Rated().Describe(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
