package tuner

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/tuner/stats"
)

// Match is a list of games to score weights on. Its seeds are never those of a
// search or a hold-out, whatever Seed is.
type Match struct {
	Game      heuristics.Game
	Evaluator Evaluator
	// Opponent is the opponent's values, if the game has an opponent.
	Opponent []float64
	Seed     uint64
	Games    int
	// OnGames hears of games as they finish. It may be nil.
	OnGames func(games int)
	// OnLostGame hears of each game that fails on a bad seed or by chance. The
	// scores then leave its seed out. If it is nil, any failed game ends the match.
	OnLostGame func(LostGame)
}

// Job returns the match's games for one set of weights.
func (m Match) Job(weights []float64) heuristics.Job {
	return heuristics.Job{Weights: weights, Opponents: opponents(m.Opponent), Seeds: m.seeds().first(m.Games)}
}

func (m Match) seeds() seedList { return newSeedList(m.Seed, 0, forMatch) }

// Compare scores each set of weights on the same games. It also returns, for
// each set after the first, its difference from the first. Weights that fail
// too often to be scored give a [*FailureError]. A deterministic game is played
// once for each set.
func Compare(ctx context.Context, match Match, weights ...[]float64) ([]Score, []Difference, error) {
	c, err := match.comparison(weights...)
	if err != nil {
		return nil, nil, err
	}
	if c.spareBaseline(); match.Game.Info().Deterministic {
		match.Games = 1
	}
	if err := c.play(ctx, match.seeds(), match.Games); err != nil {
		return nil, nil, err
	}
	scores, differences := c.results()
	return scores, differences, nil
}

func (m Match) comparison(weights ...[]float64) (*comparison, error) {
	if m.Games < 1 || m.Games > MaxGames || len(weights) == 0 {
		return nil, fmt.Errorf("a match needs weights, and from 1 to %d games", MaxGames)
	}
	runner := gameRunner{evaluator: m.Evaluator, played: func(Note) {}, counted: m.OnGames}
	if runner.counted == nil {
		runner.counted = func(int) {}
	}
	c := newComparison(m.Game, &runner, m.Opponent, weights)
	c.onLostGame = m.OnLostGame
	return c, nil
}

// comparison plays sets of weights on the same seeds, and scores them on those
// that all finished.
type comparison struct {
	game     heuristics.Game
	runner   *gameRunner
	opponent []float64
	sets     []*comparedSet
	// onLostGame is nil if no game may be lost.
	onLostGame func(LostGame)
	// enough may be nil. It is asked after each scored seed, and may end the comparison.
	enough   func() bool
	ended    bool
	forfeits int
	seeds    int // those that were played
	// culprit is the set that a [*FailureError] is about.
	culprit *comparedSet
}

type comparedSet struct {
	name    string
	weights []float64
	// level says that it is the opponent, so that its score is known without playing.
	level      bool
	tally      *tally
	difference stats.Sample // from the first set
	// all counts every failure of the set, and own only those on seeds that
	// another set finished. lost counts the games that the score lacks.
	all, own failureCount
	lost     int
}

func newComparison(game heuristics.Game, runner *gameRunner, opponent []float64, weights [][]float64) *comparison {
	c := &comparison{game: game, runner: runner, opponent: opponent}
	for i, values := range weights {
		c.sets = append(c.sets, &comparedSet{name: fmt.Sprintf("weights number %d", i+1), weights: values, tally: newTally(game.Info())})
	}
	if len(weights) == 1 {
		c.sets[0].name = "a game"
	}
	return c
}

// play goes block by block, so that memory does not grow with the games.
func (c *comparison) play(ctx context.Context, seeds seedList, games int) error {
	const gamesInBlock, fewestSeeds, mostSpareSeeds = 1 << 17, 64, 8
	block := max(gamesInBlock/max(len(c.sets), 2), fewestSeeds)
	unscored := func() bool { return c.sets[0].tally.scores.Count() == 0 }
	// If a tiny match loses all its seeds, further ones take their place.
	for !c.ended && (c.seeds < games || unscored() && c.seeds < games+mostSpareSeeds) {
		if c.enough != nil { // The games of a block after the deciding one are wasted.
			block = min(max(c.seeds/8, fewestSeeds/2), gamesInBlock)
		}
		if err := c.playBlock(ctx, newGameList(seeds.from(c.seeds), opponents(c.opponent)), max(min(block, games-c.seeds), 1)); err != nil {
			return err
		}
	}
	const mostLost = 0.1
	for _, set := range c.sets {
		if atLeast(set.all.failures, set.all.games, mostLost) < significance || set.lost > 0 && unscored() {
			return c.blame(set, set.all.example)
		}
	}
	return nil
}

func (c *comparison) blame(set *comparedSet, failure *heuristics.Failure) error {
	c.culprit = set
	return &FailureError{Who: set.name, Failure: failure}
}

func (c *comparison) playBlock(ctx context.Context, games gameList, seeds int) error {
	tolerance := longTolerance
	if c.onLostGame == nil {
		tolerance = noTolerance
	}
	lists := make([]*outcomeList, len(c.sets))
	for i, set := range c.sets {
		lists[i] = games.newOutcomeList(set.weights, tolerance)
		lists[i].vital = true
		lists[i].ask(seeds)
	}
	if err := c.fill(ctx, lists); err != nil {
		return err
	}
	for i, l := range lists {
		if l.failure != nil {
			return c.blame(c.sets[i], l.failure)
		}
	}
	for lost := range lostGames(lists) {
		if lost.Forfeit {
			c.forfeits++
		}
		if c.onLostGame != nil { // A forfeit needs no tolerance.
			c.onLostGame(lost)
		}
	}
	c.add(lists, seeds)
	return nil
}

func (c *comparison) add(lists []*outcomeList, seeds int) {
	c.seeds += seeds
	for i, set := range c.sets {
		set.own.add(lists[i], lists)
		set.all.add(lists[i], nil)
	}
	level := heuristics.Outcome{Score: c.game.Info().Level}
	for at := 0; at < seeds && !c.ended; at++ {
		whole := true
		for i, set := range c.sets {
			if failed(lists[i].outcomes[at]) {
				set.lost, whole = set.lost+1, false
			} else if set.level {
				lists[i].outcomes[at] = level
			}
		}
		if !whole {
			continue
		}
		for i, set := range c.sets {
			set.tally.add(lists[i].outcomes[at])
			set.difference.Add(lists[i].outcomes[at].Score - lists[0].outcomes[at].Score)
		}
		c.ended = c.enough != nil && c.enough()
	}
}

func (c *comparison) results() (scores []Score, differences []Difference) {
	// Scores of 0 and 1 are no wins and losses if another set has other scores.
	winsAndLosses := !c.game.Info().Deterministic && !slices.ContainsFunc(c.sets, func(set *comparedSet) bool { return set.tally.otherScores && !set.level })
	for _, set := range c.sets {
		score := set.tally.score(winsAndLosses)
		if set.level {
			score = Score{Estimate: exactly(c.game.Info().Level), Match: &stats.Match{}}
		}
		score.LostGames = set.lost
		if appraiser, ok := c.game.(heuristics.Appraiser); ok {
			score.Exact = appraiser.Appraise(set.weights)
		}
		scores = append(scores, score)
		differences = append(differences, c.judge(&set.difference, winsAndLosses))
	}
	return scores, differences[1:]
}

// fewestDecided is how many games must tell two sets of weights apart. Equal
// weights win five games of five, or lose them, one time in sixteen.
const fewestDecided = 6

func (c *comparison) judge(sample *stats.Sample, winsAndLosses bool) Difference {
	info := c.game.Info()
	if info.Deterministic {
		return exactDifference(info, sample.Student().Mean)
	}
	difference := Difference{Estimate: sample.Student(), Verdict: Unclear}
	if mean := difference.Mean; winsAndLosses && difference.Stderr == 0 && sample.Count() > 1 {
		// A clean sweep shows no spread, but up to this share of other results could have been missed.
		missed, lowest, highest := 1-math.Pow(0.025, 1/float64(sample.Count())), -1.0, 1.0
		if c.sets[0].level {
			lowest, highest = -info.Level, 1-info.Level
		}
		difference.CI95 = [2]float64{mean + float64((lowest-mean)*missed), mean + float64((highest-mean)*missed)}
	}
	if excludesZero := difference.CI95[0] > 0 || difference.CI95[1] < 0; excludesZero && sample.Nonzero() >= fewestDecided {
		difference.Verdict = Worse
		if merit(info, difference.Mean) > 0 {
			difference.Verdict = Better
		}
	}
	return difference
}

func exactly(value float64) stats.Estimate {
	return stats.Estimate{Mean: value, CI95: [2]float64{value, value}}
}

func exactDifference(info heuristics.Info, value float64) Difference {
	difference := Difference{Estimate: exactly(value), Verdict: Unclear}
	if gain := merit(info, value); gain > 0 {
		difference.Verdict = Better
	} else if gain < 0 {
		difference.Verdict = Worse
	}
	return difference
}
