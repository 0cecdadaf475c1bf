package tuner

import (
	"context"

	"github.com/heurtune/heurtune/heuristics"
)

// Evaluator gets games played, here or elsewhere.
type Evaluator interface {
	// Evaluate plays every game of jobs and passes each outcome to deliver
	// exactly once, in pieces, in any order, one call at a time, and never
	// after it returns. Once a game of a job has failed, the job's other games
	// may be left out. If it returns an error, what it delivered still holds.
	Evaluate(ctx context.Context, jobs []heuristics.Job, deliver func(Piece)) error
	// Workers returns how many games can be played at once just now. It is
	// safe to call during Evaluate.
	Workers() int
}

// Piece is the outcomes of consecutive seeds of one job. Its receiver may keep it.
type Piece struct {
	Job      int // the job's index
	First    int // the index of the first outcome's seed in the job
	Outcomes []heuristics.Outcome
}
