package memory

import (
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/internal/gametest"
)

func gameOf(t testing.TB, settings string) *game {
	t.Helper()
	return gametest.New(t, Kind, strings.Fields(settings)...).(*game)
}

func play(t testing.TB, g *game, weights []float64, games int) []heuristics.Outcome {
	return gametest.Play(t, g, gametest.Job(g, weights, games))
}

// wantMean allows four standard errors, and the rounding of want.
func wantMean(t *testing.T, what string, outcomes []heuristics.Outcome, of func(heuristics.Outcome) float64, want, rounding float64) {
	t.Helper()
	if mean, stderr := gametest.Mean(outcomes, of); math.Abs(mean-want) > 4*stderr+rounding {
		t.Errorf("%s: got %.4f ± %.4f, want %.4f", what, mean, stderr, want)
	}
}

func TestConformance(t *testing.T) {
	for _, settings := range []string{
		"", "rules.players=1", "player.policy=infogain", "player.policy=greedy", "player.policy=random",
		"player.policy=optimal player.opponent=random", "rules.memory=3 player.opponent=greedy",
		"rules.sees=own player.opponent=infogain", "rules.memory=0 rules.players=1",
	} {
		t.Run(settings, func(t *testing.T) { gametest.Conform(t, gameOf(t, settings), 50) })
	}
	gametest.EveryWeightMatters(t, gameOf(t, ""), 200)
	gametest.EveryWeightMatters(t, gameOf(t, "player.policy=infogain"), 200)
}

func TestKnownMeans(t *testing.T) {
	for _, c := range []struct {
		settings     string
		score, turns float64
	}{
		{"rules.players=1 player.policy=random", 64, 57},
		{"rules.players=1 rules.memory=0", 64, 57},
		{"rules.players=1 player.policy=greedy", 19.55, 12.55},
		{"rules.players=1 player.policy=optimal", 12.393, 5.393},
		{"rules.players=1 player.policy=infogain", 12.393, 5.393},
		{"rules.players=1 rules.memory=9", 12.393, 5.393}, // never full, but it draws its new cards by lot
		{"", -1.13, 0},
	} {
		g := gameOf(t, c.settings)
		outcomes := play(t, g, g.Info().Space.Starts(), 20_000)
		wantMean(t, c.settings, outcomes, gametest.Score, c.score, 0.005)
		if c.turns > 0 {
			wantMean(t, c.settings+", turns", outcomes, g.Info().Measures[0].Of, c.turns, 0.005)
		}
	}
}

func TestSimulationAgreesWithAppraisal(t *testing.T) {
	for _, settings := range []string{
		"rules.pairs=3", "rules.pairs=11", "rules.players=1", "player.opponent=greedy", "player.opponent=weighted",
	} {
		g := gameOf(t, settings)
		for seed := range uint64(6) {
			weights := gametest.RandomWeights(g.Info().Space, seed)
			wantMean(t, settings, play(t, g, weights, 8000), gametest.Score, g.Appraise(weights)[0].Value, 1e-9)
		}
	}
}

func TestNoAppraisalWithoutAnExactAnswer(t *testing.T) {
	for _, settings := range []string{"player.policy=infogain", "player.opponent=random", "rules.memory=4 rules.players=1"} {
		g := gameOf(t, settings)
		if figures := g.Appraise(g.Info().Space.Starts()); figures != nil {
			t.Errorf("%s: got %v", settings, figures)
		}
	}
}

func TestEqualPlayersDrawEveryDeal(t *testing.T) {
	for _, settings := range []string{"player.policy=optimal", "player.policy=greedy player.opponent=greedy rules.sees=own rules.memory=3"} {
		g := gameOf(t, settings)
		for _, outcome := range play(t, g, nil, 500) {
			if won, drawn := g.Info().Measures[0].Of(outcome), g.Info().Measures[1].Of(outcome); outcome.Score != 0 || 2*won+drawn != 1 {
				t.Fatalf("%s: got %+v", settings, outcome)
			}
		}
	}
}

func TestKnowingLessCostsMoves(t *testing.T) {
	moves := func(settings string) float64 {
		g := gameOf(t, "player.opponent=weighted "+settings)
		mean, _ := gametest.Mean(play(t, g, g.Info().Space.Starts(), 2000), func(o heuristics.Outcome) float64 { return float64(o.Moves) })
		return mean
	}
	for _, pair := range [][2]string{{"", "rules.sees=own"}, {"", "rules.memory=3"}, {"rules.memory=3", "rules.memory=1"}} {
		if more, less := moves(pair[0]), moves(pair[1]); more+1 > less {
			t.Errorf("%q: got %v and %v moves", pair, more, less)
		}
	}
}

func TestRefusals(t *testing.T) {
	for settings, want := range map[string]string{
		"rules.pairs=0":                        "rules.pairs: 0 is out of range",
		"rules.pairs=1001":                     "from 1 to 1000",
		"rules.memory=-1":                      "neither perfect nor a whole number",
		"rules.memory=4 player.policy=optimal": "player.policy: optimal cannot solve a game with limited memory",
		"rules.sees=own":                       "player.opponent: optimal cannot solve a game with private cards",
	} {
		if _, err := gametest.Try(Kind, strings.Fields(settings)...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", settings, err, want)
		}
	}
	gameOf(t, "rules.players=1 rules.sees=own rules.memory=16 player.policy=optimal")
}

func TestPlayAllocatesNothing(t *testing.T) {
	g := gameOf(t, "")
	p, jobs, outcomes := g.NewPlayer(), []heuristics.Job{gametest.Job(g, g.Info().Space.Starts(), 20)}, make([]heuristics.Outcome, 20)
	if allocations := testing.AllocsPerRun(5, func() { _ = p.Play(t.Context(), jobs, outcomes) }); allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

// BenchmarkDeal plays one deal from both seats.
func BenchmarkDeal(b *testing.B) {
	for _, settings := range []string{"rules.pairs=8", "rules.pairs=16", "player.policy=infogain"} {
		b.Run(settings, func(b *testing.B) {
			g := gameOf(b, settings)
			play(b, g, g.Info().Space.Starts(), b.N)
		})
	}
}

// Zwick and Paterson's rule, but for a threshold that does not move with n.
func TestFeaturesCanExpressNearPerfectPlay(t *testing.T) {
	for pairs := 6; pairs <= 16; pairs++ {
		g := gameOf(t, "rules.pairs="+strconv.Itoa(pairs))
		if distance := g.Appraise([]float64{-1, -0.45, 1, 1, -1, 0})[2].Value; distance > 0.005 {
			t.Errorf("%d pairs: %v from perfect", pairs, distance)
		}
	}
}
