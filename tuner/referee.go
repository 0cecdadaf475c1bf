package tuner

import (
	"context"
	"errors"
	"slices"

	"github.com/heurtune/heurtune/heuristics"
)

// referee fills sheets: from notes where it can, else by having games played.
type referee struct {
	evaluator Evaluator
	// notes are games already played, by key, oldest first.
	notes map[uint64][]Note
	// played hears of games as they finish, and counted of all that enter a
	// sheet, recalled ones too.
	played  func(Note)
	counted func(games int)
}

// remember keeps notes for sheets to come.
func (r *referee) remember(notes ...Note) {
	if r.notes == nil {
		r.notes = map[uint64][]Note{}
	}
	for _, note := range notes {
		r.notes[note.Key] = append(r.notes[note.Key], note)
	}
}

// forgetFailures has failed games played again if they are asked for.
func (r *referee) forgetFailures() {
	for _, notes := range r.notes {
		for i := range notes {
			if at := slices.IndexFunc(notes[i].Outcomes, failed); at >= 0 {
				notes[i].Outcomes = notes[i].Outcomes[:at]
			}
		}
	}
}

// fill completes each sheet that has no failure, unless it then gets one. It
// returns early, without an error, when a vital sheet fails.
func (r *referee) fill(ctx context.Context, t table, sheets ...*sheet) error {
	longest := 0
	for _, s := range sheets {
		r.recall(s)
		if s.vital && s.failure != nil {
			return nil
		}
		longest = max(longest, len(s.outcomes))
	}
	jobs, gaps := plan(t, t.seeds.first(longest), sheets)

	round, stop := context.WithCancel(ctx)
	defer stop()
	err := r.evaluator.Evaluate(round, jobs, func(piece Piece) {
		gap := gaps[piece.Job]
		// Games after a failed one may not have been played.
		if at := slices.IndexFunc(piece.Outcomes, failed); at >= 0 {
			piece.Outcomes = piece.Outcomes[:at+1]
		}
		note := Note{Key: gap.sheet.key, First: gap.start + piece.First, Outcomes: piece.Outcomes}
		r.played(note)
		r.counted(gap.sheet.enter(note.First, note.Outcomes))
		if gap.sheet.vital && gap.sheet.failure != nil {
			stop()
		}
	})
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if round.Err() != nil {
		return nil
	}
	if err == nil && slices.ContainsFunc(sheets, (*sheet).incomplete) {
		return errors.New("some games were neither played nor failed") // they must not pass for scores of 0
	}
	return err
}

// recall prefers newer notes: a game is noted twice only if it was played
// again after a failure.
func (r *referee) recall(s *sheet) {
	for _, note := range slices.Backward(r.notes[s.key]) {
		r.counted(s.enter(note.First, note.Outcomes))
	}
}

// gap is where a job's outcomes belong.
type gap struct {
	sheet *sheet
	start int
}

func plan(t table, seeds []uint64, sheets []*sheet) (jobs []heuristics.Job, gaps []gap) {
	for _, s := range sheets {
		if s.failure != nil {
			continue
		}
		for start, end := range s.gaps {
			jobs = append(jobs, heuristics.Job{Weights: s.weights, Opponents: t.opponents, Seeds: seeds[start:end]})
			gaps = append(gaps, gap{s, start})
		}
	}
	return jobs, gaps
}
