package tuner_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/heurtune/heurtune/engine/rng"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/tuner"
)

// drift is a game, its evaluator and its optimizer in one. The answer after n
// games is the weight n, whose true score is quality(n).
type drift struct {
	heuristics.Game
	quality func(games float64) float64
	// noisy returns a score with this mean.
	noisy    func(mean float64, random *rand.Rand) float64
	minimize bool
	// hidden keeps the answer out of the generations, as ga and cmaes do.
	hidden bool
	// size is the candidates of a generation, which play a game each.
	size int

	answer float64
	played int
}

const longestDrift = 1 << 30

var driftSpace = heuristics.Space{{Name: "games", Max: longestDrift}}

func (d *drift) Info() heuristics.Info {
	return heuristics.Info{Name: "drift", Space: driftSpace, Minimize: d.minimize}
}

func (d *drift) Workers() int { return 1 }

func (d *drift) Evaluate(ctx context.Context, jobs []heuristics.Job, deliver func(tuner.Piece)) error {
	for i, job := range jobs {
		outcomes := make([]heuristics.Outcome, len(job.Seeds))
		for at, seed := range job.Seeds {
			stream := rng.New(seed, math.Float64bits(job.Weights[0]))
			outcomes[at].Score = d.noisy(d.quality(job.Weights[0]), rand.New(&stream))
		}
		d.played += len(outcomes)
		deliver(tuner.Piece{Job: i, Outcomes: outcomes})
	}
	return ctx.Err()
}

func (d *drift) Ask(turn tuner.Turn) (points [][]float64) {
	if turn.GamesLeft < d.size {
		return nil
	}
	for i := range d.size {
		if i > 0 || d.hidden && turn.Generation > 1 {
			d.answer += 0.125
		}
		points = append(points, d.Recommend())
	}
	d.answer = float64(turn.GamesPlayed + d.size)
	return points
}

func (d *drift) Race(trials []tuner.Trial) []int { return slices.Repeat([]int{1}, len(trials)) }
func (d *drift) Tell([]tuner.Trial)              {}
func (d *drift) Recommend() []float64            { return []float64{d.answer / longestDrift} }
func (d *drift) MarshalBinary() ([]byte, error)  { return fmt.Append(nil, d.answer), nil }

func (d *drift) UnmarshalBinary(data []byte) error {
	_, err := fmt.Sscan(string(data), &d.answer)
	return err
}

func (d *drift) search(seed int, budget tuner.Budget, journal *diary) tuner.Search {
	return tuner.Search{Game: d, Space: driftSpace, Seed: uint64(seed), Budget: budget, Holdout: 2, Optimizer: d, Evaluator: d, Journal: journal}
}

func (d drift) run(t testing.TB, seed int, budget tuner.Budget) (tuner.Result, *diary) {
	t.Helper()
	journal := &diary{}
	result, err := tuner.Run(t.Context(), d.search(seed, budget, journal), tuner.Saved{})
	if games := journal.Checkpoint.Games; err != nil || d.played != games+4 || budget.Games > 0 && games > budget.Games {
		t.Fatalf("played %d games and counted %d, of %d: %v", d.played, games, budget.Games, err)
	}
	return result, journal
}

func normal(mean float64, random *rand.Rand) float64 { return mean + random.NormFloat64() }
func noiseless(mean float64, _ *rand.Rand) float64   { return mean }

func coin(mean float64, random *rand.Rand) float64 {
	if random.Float64() < mean {
		return 1
	}
	return 0
}

// longTail is log-normal, with its tail below the mean.
func longTail(mean float64, random *rand.Rand) float64 {
	return mean + math.Exp(0.5) - math.Exp(random.NormFloat64())
}

func disaster(mean float64, random *rand.Rand) float64 {
	return mean + 10 - 100*coin(0.1, random) + random.NormFloat64()
}

func level(score float64) func(float64) float64 { return func(float64) float64 { return score } }

// nearMisses are searches whose answers all stay a hair short of the target.
var nearMisses = map[string]struct {
	drift
	target float64
}{
	"normal":      {drift{quality: level(-1e-6), noisy: normal}, 0},
	"minimized":   {drift{quality: level(-3 + 1e-6), noisy: normal, minimize: true}, -3},
	"even coin":   {drift{quality: level(0.5 - 1e-6), noisy: coin}, 0.5},
	"rare losses": {drift{quality: level(0.98 - 1e-6), noisy: coin}, 0.98},
	"long tail":   {drift{quality: level(-1e-6), noisy: longTail}, 0},
	"disasters":   {drift{quality: level(-1e-6), noisy: disaster}, 0},
}

// falseStops has every other search play its answer as a candidate, which makes
// it test the target more often.
func falseStops(t testing.TB, d drift, target float64, runs, games int) (share float64) {
	for seed := range runs {
		d.size, d.hidden = 16, seed%2 == 0
		if result, _ := d.run(t, seed, tuner.Budget{Games: games, Target: target, HasTarget: true}); result.Ended == tuner.EndedByTarget {
			share += 1 / float64(runs)
		}
	}
	return share
}

func TestLuckRarelyPassesForTheTarget(t *testing.T) {
	for name, c := range nearMisses {
		if share := falseStops(t, c.drift, c.target, 300, 500); share > 0.05 {
			t.Errorf("%s: %.0f%% of runs stopped short of the target", name, 100*share)
		}
	}
}

// BenchmarkFalseStops measures the error rate that docs/budgets.md gives.
func BenchmarkFalseStops(b *testing.B) {
	for name, c := range nearMisses {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				b.ReportMetric(100*falseStops(b, c.drift, c.target, 1000, 5000), "%stopped")
			}
		})
	}
}

// rising goes from -1 towards 1, and passes 0 after 1,000 games.
func rising(games float64) float64 { return (games - 1000) / (games + 1000) }

func TestATargetEndsTheSearchSoonAfterItIsPassed(t *testing.T) {
	for name, c := range map[string]struct {
		drift
		target float64
		latest int
	}{
		"no noise":      {drift{quality: rising, noisy: noiseless, size: 4}, 0, 1100},
		"exactly met":   {drift{quality: func(n float64) float64 { return max(1000-n, 0) }, noisy: noiseless, size: 4, minimize: true}, 0, 1100},
		"noise":         {drift{quality: rising, noisy: normal, size: 4}, 0, 4000},
		"hidden answer": {drift{quality: rising, noisy: normal, size: 16, hidden: true}, 0, 4000},
		"minimized":     {drift{quality: func(n float64) float64 { return -5 - rising(n) }, noisy: normal, size: 4, minimize: true}, -5, 4000},
		"wins":          {drift{quality: func(n float64) float64 { return (1 + rising(n)) / 2 }, noisy: coin, size: 4}, 0.5, 4000},
	} {
		for seed := range 10 {
			result, journal := c.run(t, seed, tuner.Budget{Games: 50_000, Target: c.target, HasTarget: true})
			if games := journal.Checkpoint.Games; result.Ended != tuner.EndedByTarget || result.Weights[0] < 1000 || games > c.latest {
				t.Errorf("%s, seed %d: ended by %s after %d games, with the answer of game %v", name, seed, result.Ended, games, result.Weights[0])
			}
		}
	}
}

func TestATargetOutOfReachCostsFewGames(t *testing.T) {
	result, journal := drift{quality: level(0), noisy: normal, size: 4}.run(t, 1, tuner.Budget{Games: 20_000, Target: 1, HasTarget: true})
	if tested := journal.Checkpoint.Games - 4*journal.Checkpoint.Generation; result.Ended != tuner.EndedByGames || tested > 1000 {
		t.Errorf("ended by %s, with %d games of tests", result.Ended, tested)
	}
}

func TestAStallEndsTheSearchOnlyOnceGainsHaveStopped(t *testing.T) {
	const gaining, stall, runs = 3000, 1000, 60
	for _, sign := range []float64{1, -1} {
		d := drift{quality: func(n float64) float64 { return sign * min(n, gaining) / 2000 }, noisy: normal, size: 20, minimize: sign < 0}
		prolonged := 0
		for seed := range runs {
			result, journal := d.run(t, seed, tuner.Budget{Stall: stall})
			if result.Ended != tuner.EndedByStall || result.Weights[0] < gaining {
				t.Fatalf("seed %d: ended by %s at game %v", seed, result.Ended, result.Weights[0])
			}
			// A last gain shows within one stretch and its test, and the next stretch has none.
			if journal.Checkpoint.Games > gaining+2*(stall+stall/2)+stall/2 {
				prolonged++
			}
		}
		if prolonged > runs/20 {
			t.Errorf("luck passed for a gain in %d of %d runs", prolonged, runs)
		}
	}
}

// stalls returns how often the first test of a stall ends a search whose answer
// has by then gained so many times σ/√stall.
func stalls(t testing.TB, noisy func(float64, *rand.Rand) float64, sigma, gain float64, stall, runs int) (share float64) {
	gain *= sigma / math.Sqrt(float64(stall))
	d := drift{quality: func(n float64) float64 { return 0.5 + gain*min(n/float64(stall/2), 1) }, noisy: noisy, size: 20, hidden: true}
	for seed := range runs {
		// The budget has no room for a second test.
		if result, _ := d.run(t, seed, tuner.Budget{Games: 2 * stall, Stall: stall}); result.Ended == tuner.EndedByStall {
			share += 1 / float64(runs)
		}
	}
	return share
}

// BenchmarkStalls measures the error rates that docs/budgets.md gives.
func BenchmarkStalls(b *testing.B) {
	for _, gain := range []float64{0, 3, 6, 9} {
		b.Run(fmt.Sprint("gain ", gain), func(b *testing.B) {
			for b.Loop() {
				b.ReportMetric(100*stalls(b, normal, math.Sqrt2, gain, 2000, 1000), "%normal")
				b.ReportMetric(100*stalls(b, coin, math.Sqrt(0.5), gain, 2000, 1000), "%coin")
				b.ReportMetric(100*stalls(b, longTail, math.Sqrt(2*math.E*(math.E-1)), gain, 2000, 1000), "%tail")
			}
		})
	}
}

func TestOnlyALooserLimitTakesAnEndedSearchFurther(t *testing.T) {
	target := func(score float64) tuner.Budget { return tuner.Budget{Games: 9000, Target: score, HasTarget: true} }
	for _, c := range []struct {
		first, second tuner.Budget
		further       bool
		want          tuner.Ending
	}{
		{target(0), target(0), false, tuner.EndedByTarget},
		{target(0), target(-0.5), false, tuner.EndedByTarget},
		{target(0), target(0.2), true, tuner.EndedByTarget},
		{target(0), tuner.Budget{Games: 9000}, true, tuner.EndedByGames},
		{tuner.Budget{Stall: 500}, tuner.Budget{Stall: 500}, false, tuner.EndedByStall},
		{tuner.Budget{Stall: 500}, tuner.Budget{Stall: 501}, true, tuner.EndedByStall},
		{tuner.Budget{Generations: 9}, tuner.Budget{Stall: 500}, true, tuner.EndedByStall},
	} {
		d := drift{quality: func(n float64) float64 { return rising(min(n, 2000)) }, noisy: noiseless, size: 4}
		_, journal := d.run(t, 1, c.first)
		before := journal.Checkpoint
		result := mustRun(t, d.search(1, c.second, journal), tuner.Saved{Checkpoint: before})
		if further := journal.Checkpoint.Games > before.Games; further != c.further || result.Ended != c.want {
			t.Errorf("%+v after %+v: further %v, ended by %s", c.second, c.first, further, result.Ended)
		}
	}
}

// averager recommends a point that it never plays.
type averager struct{ climber }

func (a *averager) Recommend() []float64 { return []float64{a.Centre[0] + 0.001, a.Centre[1]} }

func TestARunInterruptedInItsTestsIsTheUnbrokenRun(t *testing.T) {
	for _, budget := range []tuner.Budget{{Games: 2000, Target: 99, HasTarget: true}, {Stall: 100}} {
		limited := func(game *hill, journal *diary, workers int) tuner.Search {
			search := newSearch(game, journal, workers)
			search.Budget, search.Optimizer = budget, &averager{climber{Centre: tuner.NewProblem(search.Space).Start}}
			return search
		}
		unbroken, whole := newHill(), &diary{}
		want := mustRun(t, limited(unbroken, whole, 1), tuner.Saved{})

		journal, played := &diary{}, 0
		for breaks := 0; journal.Result == nil; breaks++ {
			ctx, cancel := context.WithCancel(t.Context())
			game := newHill()
			game.onGame = func() {
				if len(game.games) > 5+breaks%9 {
					cancel()
				}
			}
			if _, err := tuner.Run(ctx, limited(game, journal, 1+breaks%3), journal.Saved); err != nil && !errors.Is(err, context.Canceled) {
				t.Fatal(err)
			}
			cancel()
			played += len(game.games)
		}
		if want.Ended == tuner.EndedByGames || !reflect.DeepEqual(*journal.Result, want) || played != len(unbroken.games) {
			t.Errorf("got %+v in %d games, want %+v in %d", *journal.Result, played, want, len(unbroken.games))
		}
		if got := journal.Checkpoint.Answer; got != whole.Checkpoint.Answer {
			t.Errorf("the trend is %+v, want %+v", got, whole.Checkpoint.Answer)
		}
	}
}

func TestTheTrendFollowsTheAnswer(t *testing.T) {
	budget := tuner.Budget{Games: 40_000}
	_, journal := drift{quality: level(5), noisy: normal, size: 4}.run(t, 1, budget)
	squares, late := 0.0, journal.generations[5000:]
	for _, generation := range late {
		miss := generation.AnswerTrend - 5
		squares += miss * miss / float64(len(late))
	}
	if math.Sqrt(squares) > 0.15 {
		t.Errorf("with a noise of 1 in each score, the trend strays by %v", math.Sqrt(squares))
	}

	converging := func(games float64) float64 { return math.Exp(-games / 100) }
	_, journal = drift{quality: converging, noisy: noiseless, size: 4}.run(t, 1, tuner.Budget{Games: 2000})
	last := journal.generations[499]
	if last.AnswerGames != 1 || last.AnswerScore != converging(1996) || journal.Checkpoint.Answer.Mean > 2*last.AnswerScore {
		t.Errorf("the trend lags at %v behind %+v", journal.Checkpoint.Answer, last.Overview)
	}
}

func TestAnAnswerThatIsNoCandidatePlaysUnderThreePerCentOfTheGames(t *testing.T) {
	for _, c := range []struct{ size, games int }{{4, 100}, {4, 3000}, {100, 1000}, {250, 30_000}} {
		_, journal := drift{quality: rising, noisy: noiseless, size: c.size, hidden: true}.run(t, 1, tuner.Budget{Games: c.games})
		own := 0
		for i, generation := range journal.generations[1:] {
			want := rising(journal.generations[i].Recommended[0])
			if own += generation.AnswerGames; generation.AnswerGames > 0 && math.Abs(generation.AnswerScore-want) > 1e-12 {
				t.Errorf("%+v: generation %d scores the answer at %v, want %v", c, generation.Number, generation.AnswerScore, want)
			}
		}
		at := journal.Checkpoint
		if own != at.Games-c.size*at.Generation || 100*own > 3*at.Games || 100*own < 2*at.Games {
			t.Errorf("%+v: the answer played %d of %d games", c, own, at.Games)
		}
		if want := rising(at.Recommended[0]); math.Abs(at.Answer.Mean-want) > 0.3*(want+1) {
			t.Errorf("%+v: the trend is at %v, and the answer at %v", c, at.Answer.Mean, want)
		}
	}
}

func TestTheAnswerPlaysTheHoldOutsOpponentAndNotThePool(t *testing.T) {
	game, journal := newHill(), &diary{}
	game.info.Opponent = heuristics.OpponentPool
	search := newSearch(game, journal, 1)
	search.Opponent = search.Space.Starts()
	mustRun(t, search, tuner.Saved{})
	own, alone := 0, 0
	for _, generation := range journal.generations[1:] {
		own += generation.AnswerGames
	}
	for _, job := range game.games[gamesPerGeneration:journal.Checkpoint.Games] {
		if len(job.Opponents) == 1 {
			alone++
		}
	}
	if own == 0 || own != alone {
		t.Errorf("the answer played %d games, and %d were against the fixed opponent alone", own, alone)
	}
}

// assessor finds no effect of any axis but its first.
type assessor struct {
	drift
	start []float64
}

func (a *assessor) Ask(tuner.Turn) [][]float64 { return [][]float64{a.start} }
func (a *assessor) Recommend() []float64       { return a.start }
func (a *assessor) Undetermined() []bool       { return []bool{false, true, true, true} }

func TestUndeterminedAxesAreNamedByTheirActiveWeights(t *testing.T) {
	a := &assessor{drift: drift{quality: level(0), noisy: normal}}
	search := a.search(1, tuner.Budget{Games: 3}, &diary{})
	search.Space = slices.Concat(
		heuristics.Space{{Name: "x", Max: 1}, {Name: "pinned", Fixed: true}},
		heuristics.Table{Name: "T", Shape: [3]int{2}}.Cells(heuristics.Weight{Max: 1, Tie: 1}),
		heuristics.Space{{Name: "off", Max: 1, When: "x > 0.5"}, {Name: "mode", Choices: heuristics.ChoicesOf("a", "b")}},
	)
	a.start, search.Optimizer = tuner.NewProblem(search.Space).Start, a
	if got := mustRun(t, search, tuner.Saved{}).Undetermined; !slices.Equal(got, []string{"T[0]", "T[1]", "mode"}) {
		t.Errorf("got %q", got)
	}
}

func TestUndeterminedCellsAreNamedOnceForEachValue(t *testing.T) {
	space := slices.Concat(heuristics.Table{Name: "T", Shape: [3]int{4}}.Cells(heuristics.Weight{}), heuristics.Space{{Name: "a"}, {Name: "b"}, {Name: "c"}})
	space[0].Tie, space[1].Tie, space[3].Fixed = 1, 1, true
	for names, want := range map[string]string{
		"T[0] T[1] a":          "T[0], a",
		"T[0] T[1] T[2] a":     "T, a",
		"T[0] T[1] T[2] a b c": "T, a, and 2 more",
	} {
		if got := tuner.DescribeUndetermined(space, strings.Fields(names), 2); got != "The search has not pinned down the best value of "+want+"." {
			t.Errorf("%s: got %q", names, got)
		}
	}
}
