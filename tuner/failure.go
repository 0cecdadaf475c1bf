package tuner

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/heurtune/heurtune/heuristics"
)

// FailureError is the failure of weights that a run or a match cannot do without.
type FailureError struct {
	Who     string // such as "the start weights"
	Failure *heuristics.Failure
}

func (e *FailureError) Error() string { return fmt.Sprintf("%s failed: %v", e.Who, e.Failure) }

// Unwrap returns the Failure.
func (e *FailureError) Unwrap() error { return e.Failure }

// LostGame is a failed game that was not held against its weights.
type LostGame struct {
	// Generation is the search's last one for a held-out game, and 0 in a match.
	Generation int
	Weights    []float64
	Failure    *heuristics.Failure
	// BadSeed says that all weights failed on this seed, and not just these by chance.
	BadSeed bool
	// Forfeit says that Failure is the game's [heuristics.Outcome.Forfeit], and that its score counts.
	Forfeit bool
}

// lostGames yields the failed and the forfeited games of lists that have survived them.
func lostGames(survivors []*outcomeList) iter.Seq[LostGame] {
	return func(yield func(LostGame) bool) {
		for _, l := range survivors {
			for _, at := range l.failedAt {
				if !yield(LostGame{Weights: l.weights, Failure: l.outcomes[at].Failure, BadSeed: badSeed(survivors, at)}) {
					return
				}
			}
			for i := range l.outcomes[:min(l.reviewed, l.asked)] {
				if forfeit := l.outcomes[i].Forfeit; forfeit != nil && !yield(LostGame{Weights: l.weights, Failure: forfeit, Forfeit: true}) {
					return
				}
			}
		}
	}
}

// checkFailures stops a run that can learn nothing: the whole generation
// failed, or nine in ten of all candidates so far. A deterministic generation
// lists only its new settings, which may well all fail.
func (r *run) checkFailures(generation Generation) error {
	const fewestToJudge = 20
	failures, candidates := generation.Failures, len(generation.Candidates)
	if failures < candidates || r.info.Deterministic {
		failures, candidates = failures+r.checkpoint.Failures, candidates+r.checkpoint.Candidates
		if generation.Failures == 0 || candidates < fewestToJudge || 10*failures < 9*candidates {
			return nil
		}
	}
	first := slices.IndexFunc(generation.Candidates, func(c Candidate) bool { return c.Failure != nil })
	return &FailureError{
		Who:     fmt.Sprintf("%d of %d candidates", failures, candidates),
		Failure: generation.Candidates[first].Failure,
	}
}

func (r *run) reportFailures(generation Generation) {
	for _, candidate := range generation.Candidates {
		if candidate.Failure != nil {
			r.OnFailure(generation.Number, candidate)
		}
	}
}

func (c *Checkpoint) countFailures(generation Generation) {
	c.Failures += generation.Failures
	for _, candidate := range generation.Candidates {
		if candidate.Failure != nil && candidate.Failure.Timeout {
			c.Timeouts++
		}
	}
}

// lose counts and reports a game of the generation under way.
func (r *run) lose(next *Checkpoint, game LostGame) {
	if game.Forfeit {
		next.Forfeits++
	} else if next.LostGames++; game.Failure.Timeout {
		next.LostToTimeouts++
	}
	game.Generation = next.Generation
	r.OnLostGame(game)
}

// failureWarnings tells how failures have shaped the search.
func (c Checkpoint) failureWarnings() (warnings []string) {
	var timedOut []string
	if c.Failures > 0 {
		warnings = append(warnings, fmt.Sprintf("%d of %d candidates failed, and were ranked last", c.Failures, c.Candidates))
	}
	if c.LostGames > 0 {
		warnings = append(warnings, fmt.Sprintf("%d of the search's %d games failed on a bad seed or by chance, which cost only those games", c.LostGames, c.Games))
	}
	if c.Forfeits > 0 {
		warnings = append(warnings, fmt.Sprintf("in %d of the search's %d games a side lost by a crash, an illegal move or the clock", c.Forfeits, c.Games))
	}
	if c.Timeouts > 0 {
		timedOut = append(timedOut, fmt.Sprintf("%d of %d candidates", c.Timeouts, c.Candidates))
	}
	if c.LostToTimeouts > 0 {
		timedOut = append(timedOut, fmt.Sprintf("%d of the lost games", c.LostToTimeouts))
	}
	if timedOut != nil {
		warnings = append(warnings, strings.Join(timedOut, " and ")+" timed out. Better weights often play longer games, "+
			"so timeouts bias the search: consider a longer program.timeout")
	}
	return warnings
}

func hasFailures(notes []Note) bool {
	return slices.ContainsFunc(notes, func(note Note) bool { return slices.ContainsFunc(note.Outcomes, failed) })
}
