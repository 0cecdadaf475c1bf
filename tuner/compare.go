package tuner

import (
	"context"
	"fmt"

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
}

// Job returns the match's games for one set of weights.
func (m Match) Job(weights []float64) heuristics.Job {
	return heuristics.Job{Weights: weights, Opponents: opponents(m.Opponent), Seeds: m.seeds().first(m.Games)}
}

func (m Match) seeds() seedList { return newSeedList(m.Seed, 0, forMatch) }

// Compare scores each set of weights on the same games. It also returns, for
// each set after the first, its difference from the first. A failed game is a
// [*FailureError].
func Compare(ctx context.Context, match Match, weights ...[]float64) ([]Score, []Difference, error) {
	if match.Games < 1 || match.Games > MaxGames || len(weights) == 0 {
		return nil, nil, fmt.Errorf("a match needs weights, and from 1 to %d games", MaxGames)
	}
	ref := referee{evaluator: match.Evaluator, played: func(Note) {}, counted: match.OnGames}
	if ref.counted == nil {
		ref.counted = func(int) {}
	}
	c := newComparison(match.Game, &ref, match.Opponent, weights)
	if err := c.play(ctx, match.seeds(), match.Games); err != nil {
		return nil, nil, err
	}
	scores, differences := c.results()
	return scores, differences, nil
}

// comparison plays sets of weights on the same seeds.
type comparison struct {
	game     heuristics.Game
	referee  *referee
	opponent []float64
	weights  [][]float64
	names    []string
	// mostDropped is how many seeds may be left out for all because the first
	// set fails on them.
	mostDropped, dropped int

	tallies     []*tally
	differences []stats.Sample // from the first set
}

func newComparison(game heuristics.Game, ref *referee, opponent []float64, weights [][]float64) *comparison {
	c := &comparison{game: game, referee: ref, opponent: opponent, weights: weights, differences: make([]stats.Sample, len(weights))}
	for i := range weights {
		c.tallies = append(c.tallies, newTally(game.Info().Measures))
		c.names = append(c.names, fmt.Sprintf("weights number %d", i+1))
	}
	if len(weights) == 1 {
		c.names[0] = "a game"
	}
	return c
}

// play goes block by block, so that memory does not grow with the games.
func (c *comparison) play(ctx context.Context, seeds seedList, games int) error {
	const block = 1 << 16
	for done := 0; done < games; done += block {
		if err := c.playBlock(ctx, newTable(seeds.from(done), opponents(c.opponent)), min(block, games-done)); err != nil {
			return err
		}
	}
	return nil
}

func (c *comparison) playBlock(ctx context.Context, t table, games int) error {
	first, err := c.playFirst(ctx, t, games)
	if err != nil {
		return err
	}
	c.add(0, first, first)
	for i := 1; i < len(c.weights); i++ {
		s := t.newSheet(c.weights[i])
		s.vital = true
		s.grow(games)
		for seed, outcome := range first.outcomes {
			s.known[seed] = failed(outcome)
		}
		if err := c.referee.fill(ctx, t, s); err != nil {
			return err
		}
		if s.failure != nil {
			return &FailureError{Who: c.names[i], Failure: s.failure}
		}
		c.add(i, s, first)
	}
	return nil
}

// playFirst plays on past failures for as long as their seeds may be dropped.
func (c *comparison) playFirst(ctx context.Context, t table, games int) (*sheet, error) {
	s := t.newSheet(c.weights[0])
	s.vital = true
	s.grow(games)
	for droppedBefore := c.dropped; ; s.failure = nil {
		if err := c.referee.fill(ctx, t, s); err != nil || s.failure == nil {
			return s, err
		}
		c.dropped = droppedBefore
		for _, outcome := range s.outcomes {
			if failed(outcome) {
				c.dropped++
			}
		}
		if c.dropped > c.mostDropped {
			return nil, &FailureError{Who: c.names[0], Failure: s.failure}
		}
	}
}

func (c *comparison) add(i int, s, first *sheet) {
	for seed, base := range first.outcomes {
		if !failed(base) {
			c.tallies[i].add(s.outcomes[seed])
			c.differences[i].Add(s.outcomes[seed].Score - base.Score)
		}
	}
}

func (c *comparison) results() (scores []Score, differences []Difference) {
	for i, weights := range c.weights {
		score := c.tallies[i].score()
		if appraiser, ok := c.game.(heuristics.Appraiser); ok {
			score.Exact = appraiser.Appraise(weights)
		}
		scores = append(scores, score)
		differences = append(differences, judge(c.game.Info(), &c.differences[i]))
	}
	return scores, differences[1:]
}

func judge(info heuristics.Info, sample *stats.Sample) Difference {
	// Equal weights win five games of five, or lose them, one time in sixteen.
	const fewestDecided = 6
	difference := Difference{Estimate: sample.Student(), Verdict: Unclear}
	if excludesZero := difference.CI95[0] > 0 || difference.CI95[1] < 0; excludesZero && sample.Nonzero() >= fewestDecided {
		difference.Verdict = Worse
		if merit(info, difference.Mean) > 0 {
			difference.Verdict = Better
		}
	}
	return difference
}
