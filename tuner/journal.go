package tuner

import (
	"time"

	"github.com/heurtune/heurtune/heuristics"
)

// Journal keeps a run. Each call is one transaction, durable when it returns,
// and calls come one at a time.
type Journal interface {
	// Commit appends generations, replaces the checkpoint by that of the last
	// one, and drops the notes and any result.
	Commit(generations []Generation, checkpoint Checkpoint) error
	// Note appends outcomes of the generation or hold-out under way, and sets
	// the time spent running so far.
	Note(notes []Note, elapsed time.Duration) error
	// Finish stores the result and the time spent, and drops the notes.
	Finish(result Result, elapsed time.Duration) error
}

// Saved is what a Journal holds, as far as resuming needs it. The zero value
// is a new run.
type Saved struct {
	Checkpoint Checkpoint
	Notes      []Note
	// ReadNotes may be nil. It returns further notes with this key, oldest first,
	// until the next Commit. A long hold-out has too many to keep in memory.
	ReadNotes func(key uint64) ([]Note, error)
	// Elapsed is the latest time spent running, from any kind of write.
	Elapsed time.Duration
	Result  *Result
	// Played has the candidates of all generations, if the game is deterministic.
	// They need no Weights.
	Played []Candidate
}

// Checkpoint is the state of a search after a generation.
type Checkpoint struct {
	Generation int
	Games      int
	Elapsed    time.Duration
	// Candidates counts all that were tried; Failures those that failed, and
	// Timeouts the failures that ran out of time.
	Candidates, Failures, Timeouts int
	// LostGames counts the failed games that were not held against their
	// candidates, and LostToTimeouts those of them that ran out of time.
	LostGames, LostToTimeouts int
	// Forfeits counts the outcomes that have one.
	Forfeits int
	// FlatGenerations counts those in which all candidates scored the same on every seed.
	FlatGenerations int
	// Score is a running mean of Overview.Score over recent generations.
	Score float64
	// Answer is how the search's answers have lately scored.
	Answer Trend
	// Unfollowed counts the candidates' games since the answer last played.
	Unfollowed int
	// Recommended is the search's best estimate, and Leader those of the last
	// generation's best candidate, which are known to play without failing.
	Recommended, Leader []float64
	// BeforeFailures has what was Recommended when games first failed, and when
	// failures first became clearly more common, with the later one first.
	BeforeFailures [][]float64
	// Champions is the pool of opponents, if the game uses one.
	Champions [][]float64
	Optimizer []byte
	// Undetermined marks each weight whose best value the games leave open. It is
	// nil if there is none, or if the optimizer does not tell.
	Undetermined []bool
	Target       TargetState
	Stall        StallState
	// Idle counts the generations of a deterministic game since the optimizer
	// last had a new setting.
	Idle int
}

// Generation is the record of one generation.
type Generation struct {
	Overview
	Candidates []Candidate
}

// Overview is the part of a generation that a learning curve needs.
type Overview struct {
	Number  int           // from 1
	Games   int           // played by the end of this generation, in all
	Elapsed time.Duration // likewise
	// Score is the candidates' mean score on the seeds that all of them
	// played. No selection has touched it, so it is honest, but it shares the
	// luck of those few seeds, and describes the population, not Recommended.
	Score    float64
	Failures int
	// Recommended is the search's best estimate then, before [heuristics.HandOut].
	Recommended []float64
	// AnswerScore is the mean of the AnswerGames that the previous generation's
	// Recommended played in this one, if there are any. AnswerTrend is
	// [Checkpoint.Answer]'s mean after it, or 0 if that is unknown.
	AnswerGames              int
	AnswerScore, AnswerTrend float64
}

// Candidate is one set of weights, and how it did in its generation.
type Candidate struct {
	// Weights is nil where a large run's store has left it out.
	Weights []float64
	Games   int
	Mean    float64 // 0 if it failed
	Failure *heuristics.Failure
	// Key is a hash of Weights and [Search.Fingerprint] if the game is
	// deterministic, and else 0.
	Key uint64
}

// Note is finished games of a generation or hold-out that is not yet committed.
type Note struct {
	// Key is a hash of the job's weights, opponents and list of seeds, so that
	// a note can only ever stand in for the very games that made it.
	Key      uint64
	First    int // the index of the first outcome's seed in the list
	Outcomes []heuristics.Outcome
}
