package tuner

import (
	"fmt"
	"slices"

	"github.com/heurtune/heurtune/heuristics"
)

// FailureError is a failed game that a run or a match cannot do without.
type FailureError struct {
	Who     string // such as "the start weights"
	Failure *heuristics.Failure
}

func (e *FailureError) Error() string { return fmt.Sprintf("%s failed: %v", e.Who, e.Failure) }

// Unwrap returns the Failure.
func (e *FailureError) Unwrap() error { return e.Failure }

// checkFailures stops a run that can learn nothing: the whole generation
// failed, or nine in ten of all candidates so far.
func (r *run) checkFailures(generation Generation) error {
	const fewestToJudge = 20
	failures, candidates := generation.Failures, len(generation.Candidates)
	if failures < candidates {
		failures, candidates = failures+r.checkpoint.Failures, candidates+r.checkpoint.Candidates
		if generation.Failures == 0 || candidates < fewestToJudge || 10*failures < 9*candidates {
			return nil
		}
	}
	r.reportFailures(generation)
	first := slices.IndexFunc(generation.Candidates, func(c Candidate) bool { return c.Failure != nil })
	return &FailureError{
		Who:     fmt.Sprintf("%d of %d candidates", failures, candidates),
		Failure: generation.Candidates[first].Failure,
	}
}

func (r *run) reportFailures(generation Generation) {
	for _, candidate := range generation.Candidates {
		if candidate.Failure != nil && r.OnFailure != nil {
			r.OnFailure(generation.Number, candidate)
		}
	}
}

// failureWarnings tells how failures have shaped the search.
func (c Checkpoint) failureWarnings() (warnings []string) {
	if c.Failures > 0 {
		warnings = append(warnings, fmt.Sprintf("%d of %d candidates failed, and were ranked last", c.Failures, c.Candidates))
	}
	if c.Timeouts > 0 {
		warnings = append(warnings, fmt.Sprintf("%d of %d candidates timed out. Better weights often play longer games, "+
			"so timeouts bias the search: consider a longer program.timeout", c.Timeouts, c.Candidates))
	}
	return warnings
}

func countTimeouts(candidates []Candidate) (timeouts int) {
	for _, candidate := range candidates {
		if candidate.Failure != nil && candidate.Failure.Timeout {
			timeouts++
		}
	}
	return timeouts
}

func hasFailures(notes []Note) bool {
	return slices.ContainsFunc(notes, func(note Note) bool { return slices.ContainsFunc(note.Outcomes, failed) })
}
