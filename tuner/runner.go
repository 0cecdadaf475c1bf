package tuner

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/heurtune/heurtune/heuristics"
)

// gameRunner fills lists of outcomes: from notes where it can, and else by
// having the games played.
type gameRunner struct {
	evaluator Evaluator
	// notes are games already played, by key, oldest first. noted counts them.
	notes map[uint64][]Note
	noted int
	// readNotes is as in Saved, and its notes are older than the others.
	readNotes func(key uint64) ([]Note, error)
	// played hears of each game as it finishes. counted hears how many outcomes
	// a list has gained, from play or from notes.
	played  func(Note)
	counted func(games int)
}

// remember keeps notes for lists to come.
func (r *gameRunner) remember(notes ...Note) {
	if r.notes == nil {
		r.notes = map[uint64][]Note{}
	}
	for _, note := range notes {
		r.notes[note.Key], r.noted = append(r.notes[note.Key], note), r.noted+len(note.Outcomes)
	}
}

func (r *gameRunner) forgetAll() { r.notes, r.noted, r.readNotes = nil, 0, nil }

// forgetFailures has failed games played again if they are asked for.
func (r *gameRunner) forgetFailures() {
	for _, notes := range r.notes {
		cutAtFailures(notes)
	}
	if read := r.readNotes; read != nil {
		r.readNotes = func(key uint64) ([]Note, error) {
			notes, err := read(key)
			cutAtFailures(notes)
			return notes, err
		}
	}
}

func cutAtFailures(notes []Note) {
	for i := range notes {
		if at := slices.IndexFunc(notes[i].Outcomes, failed); at >= 0 {
			notes[i].Outcomes = notes[i].Outcomes[:at]
		}
	}
}

// fill plays until each list is complete or given up. It returns early, without
// an error, when a vital list is given up.
func (r *gameRunner) fill(ctx context.Context, lists ...*outcomeList) error {
	for {
		var open []*outcomeList
		for _, l := range lists {
			if err := r.recall(l); err != nil || l.vital && l.failure != nil {
				return err
			}
			if l.open() {
				open = append(open, l)
			}
		}
		if len(open) == 0 {
			return nil
		}
		// A program that cannot play at all should not be tried with every candidate.
		if at := slices.IndexFunc(open, (*outcomeList).holdsUpOthers); at >= 0 {
			open = open[at : at+1]
		}
		if err := r.playRound(ctx, open); err != nil {
			return err
		}
	}
}

func (l *outcomeList) holdsUpOthers() bool { return l.vital && l.suspicion > 0 }

// recall prefers newer notes: a game is noted twice only if it was played
// again after a failure. It repeats while the review asks for further games.
func (r *gameRunner) recall(l *outcomeList) error {
	if !l.open() {
		return nil
	}
	notes := r.notes[l.key]
	if r.readNotes != nil {
		older, err := r.readNotes(l.key)
		if err != nil {
			return err
		}
		notes = append(older, notes...)
	}
	for length := -1; length != len(l.outcomes); l.review() {
		length = len(l.outcomes)
		for _, note := range slices.Backward(notes) {
			r.counted(l.enter(note.First, note.Outcomes))
		}
	}
	return nil
}

// playRound asks once for every missing game. Those after a failure may stay missing.
func (r *gameRunner) playRound(ctx context.Context, lists []*outcomeList) error {
	jobs, gaps := jobsFor(lists)
	round, stop := context.WithCancel(ctx)
	defer stop()
	delivered := 0
	// Many short jobs of one list that all fail are not worth finishing.
	const mostInARow = 16
	failedInARow := map[*outcomeList]int{}
	err := r.evaluator.Evaluate(round, jobs, func(piece Piece) {
		l, first := gaps[piece.Job].list, gaps[piece.Job].start+piece.First
		rejectWildScores(piece.Outcomes, jobs[piece.Job].Seeds[piece.First:])
		// Games after a failed one may not have been played.
		at := slices.IndexFunc(piece.Outcomes, failed)
		if at != 0 {
			delete(failedInARow, l)
		}
		if at >= 0 {
			piece.Outcomes = piece.Outcomes[:at+1]
			failedInARow[l]++
		}
		delivered += len(piece.Outcomes)
		r.played(Note{Key: l.key, First: first, Outcomes: piece.Outcomes})
		r.counted(l.enter(first, piece.Outcomes))
		if l.review(); l.vital && l.failure != nil || l.holdsUpOthers() && len(lists) > 1 || failedInARow[l] > mostInARow {
			stop()
		}
	})
	switch {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case round.Err() != nil:
		return nil
	case err == nil && delivered == 0:
		return errors.New("some games were neither played nor failed")
	}
	return err
}

// rejectWildScores keeps from the optimizer what a Go user's Game may let through.
func rejectWildScores(outcomes []heuristics.Outcome, seeds []uint64) {
	for i, outcome := range outcomes {
		if !failed(outcome) && !(math.Abs(outcome.Score) <= heuristics.MaxScore) {
			outcomes[i] = heuristics.Outcome{Failure: &heuristics.Failure{Seed: seeds[i], Reason: fmt.Sprint("the score is ", outcome.Score), Rejected: true}}
		}
	}
}

// gap is where a job's outcomes belong.
type gap struct {
	list  *outcomeList
	start int
}

func jobsFor(lists []*outcomeList) (jobs []heuristics.Job, gaps []gap) {
	var seeds []uint64
	for i, l := range lists {
		if len(seeds) < len(l.outcomes) || i > 0 && l.seeds != lists[i-1].seeds {
			seeds = l.seeds.first(len(l.outcomes))
		}
		for start, end := range l.gaps {
			jobs = append(jobs, heuristics.Job{Weights: l.weights, Opponents: l.opponents, Seeds: seeds[start:end]})
			gaps = append(gaps, gap{l, start})
		}
	}
	return jobs, gaps
}
