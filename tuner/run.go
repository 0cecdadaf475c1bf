// Package tuner is the run loop: it asks an Optimizer for candidates, has an
// Evaluator play them on shared seeds, keeps each generation in a Journal, and
// scores the answer on held-out seeds. Most programs want package runs, which
// puts these parts together.
package tuner

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/heurtune/heurtune/heuristics"
)

// Search is everything that a run needs.
type Search struct {
	Game heuristics.Game
	// Space has the game's weights with this run's starts and bounds.
	Space heuristics.Space
	// Opponent is the fixed opponent's values, if the game has an opponent.
	Opponent []float64
	Seed     uint64
	Budget   Budget
	// Holdout is the number of held-out games for each of start and tuned.
	Holdout int
	// Finish skips the rest of the search, and goes on to the hold-out.
	Finish bool
	// RetryFailures plays the failed games among the saved notes again.
	RetryFailures bool
	// Fingerprint stands for the files that a deterministic game depends on. A
	// setting that was played under another fingerprint counts as new.
	Fingerprint string

	Optimizer Optimizer
	Evaluator Evaluator
	Journal   Journal // may be nil

	// These may be nil. They are called one at a time, and OnProgress very often.
	// OnFailure hears of weights that are to blame for their failures, and
	// OnLostGame of every other game that failed.
	OnProgress func(Progress)
	OnFailure  func(generation int, candidate Candidate)
	OnLostGame func(LostGame)
}

// Progress is where a run stands.
type Progress struct {
	Generation int     // the last finished one
	Score      float64 // as Checkpoint.Score
	Games      int     // of the search, the generation under way included
	Answer     Trend   // as Checkpoint.Answer
	// HoldingOut says that the search is over. HoldoutGames then rises to twice
	// Search.Holdout.
	HoldingOut   bool
	HoldoutGames int
	Elapsed      time.Duration
}

type run struct {
	Search
	info       heuristics.Info
	checkpoint Checkpoint
	domain     *heuristics.Domain
	runner     gameRunner
	writer     *journalWriter
	pace       pace
	progress   Progress
	settings   map[uint64]settingOutcome // those of a deterministic game that were played, by key
	grid       func() []listedSetting    // all that it has, if they are few
	origin     time.Time                 // when the run would have begun, had it never stopped
}

// Run continues a search from what was saved, or from nothing, to its result.
// However often it is stopped and continued, and with whatever Evaluator, the
// result is the same. When ctx ends, it stores the games that are finished and
// returns the cause.
func Run(ctx context.Context, search Search, saved Saved) (Result, error) {
	if saved.Result != nil {
		return *saved.Result, nil
	}
	r, err := newRun(search, saved)
	if err != nil {
		return Result{}, err
	}
	ctx, abort := context.WithCancelCause(ctx)
	defer abort(nil)
	r.writer = startJournalWriter(r.Journal, r.elapsed, r.info.Costly, abort)

	result, err := r.complete(ctx)
	if (hasFailures(saved.Notes) || saved.ReadNotes != nil) && errors.As(err, new(*FailureError)) {
		// Noted failures may be why the run stopped before, and the user may
		// have mended their cause since.
		r.runner.forgetFailures()
		result, err = r.complete(ctx)
	}
	if writeErr := r.writer.stop(); writeErr != nil {
		return Result{}, writeErr
	}
	if err == nil {
		err = r.Journal.Finish(result, r.elapsed())
	}
	if err != nil {
		return Result{}, errors.Join(err, r.writer.flush())
	}
	return result, nil
}

func newRun(search Search, saved Saved) (r *run, err error) {
	r = &run{Search: search, info: search.Game.Info(), checkpoint: saved.Checkpoint, origin: time.Now().Add(-saved.Elapsed)}
	if r.Budget == (Budget{}) || r.Holdout < 1 {
		return nil, errors.New("a search needs a budget and a hold-out")
	}
	if r.domain = r.Space.Domain(); r.domain.Err() != nil {
		return nil, r.domain.Err()
	}
	if r.info.Deterministic && (r.info.Opponent == heuristics.OpponentPool || r.playsItself()) {
		return nil, errors.New("a game against a pool of opponents or itself cannot be deterministic, since its scores change with them")
	}
	if r.playsItself() && !r.info.Symmetric {
		return nil, errors.New("only a symmetric game can play itself")
	}
	if r.info.Deterministic {
		r.restoreSettings(saved.Played)
	}
	if r.Journal == nil {
		r.Journal = noJournal{}
	}
	if r.OnFailure == nil {
		r.OnFailure = func(int, Candidate) {}
	}
	if r.OnLostGame == nil {
		r.OnLostGame = func(LostGame) {}
	}
	r.runner = gameRunner{evaluator: r.Evaluator, readNotes: saved.ReadNotes, played: r.note, counted: r.count}
	r.runner.remember(saved.Notes...)
	if r.RetryFailures {
		r.runner.forgetFailures()
	}
	if r.checkpoint.Generation == 0 {
		r.checkpoint.Optimizer, err = r.Optimizer.MarshalBinary()
	}
	r.pace = newPace(r.checkpoint)
	return r, err
}

// complete goes from the checkpoint to the result.
func (r *run) complete(ctx context.Context) (Result, error) {
	if err := r.Optimizer.UnmarshalBinary(r.checkpoint.Optimizer); err != nil {
		return Result{}, fmt.Errorf("restoring the optimizer: %w", err)
	}
	r.reportCheckpoint()
	ended, err := r.search(ctx)
	if err != nil {
		return Result{}, err
	}
	score := r.holdOut
	if r.info.Deterministic {
		score = r.exactResult
	}
	result, err := score(ctx)
	result.Ended, result.Undetermined = ended, r.checkpoint.UndeterminedNames(r.Space)
	return result, err
}

func (r *run) search(ctx context.Context) (Ending, error) {
	for {
		if ended := r.ending(); ended != "" {
			return ended, nil
		}
		if hadRoom, err := r.playGeneration(ctx); err != nil || !hadRoom {
			return EndedByGames, err
		}
	}
}

func (r *run) elapsed() time.Duration { return time.Since(r.origin) }

// note keeps costly games in memory too, so that a second attempt at the
// hold-out need not play them again. The limit bounds the memory that this takes.
func (r *run) note(note Note) {
	const mostRemembered = 1 << 17
	r.writer.note(note)
	if r.info.Costly && r.runner.noted < mostRemembered {
		r.runner.remember(note)
	}
}

func (r *run) reportCheckpoint() {
	r.progress = Progress{Generation: r.checkpoint.Generation, Score: r.checkpoint.Score, Answer: r.checkpoint.Answer, Games: r.checkpoint.Games}
	r.count(0)
}

func (r *run) count(games int) {
	if r.progress.HoldingOut {
		r.progress.HoldoutGames += games
	} else {
		r.progress.Games += games
	}
	if r.OnProgress != nil {
		r.progress.Elapsed = r.elapsed()
		r.OnProgress(r.progress)
	}
}
