package runs

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"github.com/heurtune/heurtune/configs"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/store"
	"github.com/heurtune/heurtune/tuner"
)

// Observer hears how a run goes, as [tuner.Search] describes. Each may be nil.
type Observer struct {
	OnProgress func(tuner.Progress)
	OnFailure  func(generation int, candidate tuner.Candidate)
	OnLostGame func(tuner.LostGame)
}

// Complete plays the run to its end, and leaves the weights and the report in
// its folder. Call it once. If ctx ends first, it returns the cause, and the
// run can be resumed. A finished run needs no evaluator.
func (r *Run) Complete(ctx context.Context, evaluator tuner.Evaluator, observer Observer) (tuner.Result, error) {
	if r.Finished() {
		return *r.saved.Result, r.writeOutputs(ctx, *r.saved.Result, r.saved.Elapsed, keepExisting)
	}
	search, log := newSearch(r.config, r.game, r.optimizer), failureLog{path: filepath.Join(r.folder, FailuresFileName)}
	search.Finish, search.RetryFailures = r.writer.Header().Finishing, r.retryFailures
	search.Evaluator, search.OnProgress = evaluator, observer.OnProgress
	search.Journal = journal{r.writer, func(result tuner.Result, elapsed time.Duration) error {
		return r.writeOutputs(context.WithoutCancel(ctx), result, elapsed, replaceExisting)
	}}
	search.OnFailure = func(generation int, candidate tuner.Candidate) {
		log.add(failureLine{generation, candidate.Failure, causeWeights, r.config.Space.Typed(candidate.Weights)})
		if observer.OnFailure != nil {
			observer.OnFailure(generation, candidate)
		}
	}
	search.OnLostGame = func(lost tuner.LostGame) {
		cause := causeChance
		if lost.BadSeed {
			cause = causeSeed
		} else if lost.Forfeit {
			cause = causeForfeit
		}
		log.add(failureLine{lost.Generation, lost.Failure, cause, r.config.Space.Typed(lost.Weights)})
		if observer.OnLostGame != nil {
			observer.OnLostGame(lost)
		}
	}
	if r.game.Info().Deterministic {
		search.Fingerprint = fmt.Sprint(r.writer.Header().Fingerprint) // which sorts the files
		if err := r.loadPlayed(); err != nil {
			return tuner.Result{}, err
		}
	}
	result, err := tuner.Run(ctx, search, r.saved)
	return result, errors.Join(err, log.close())
}

// loadPlayed reads the score of every setting that a deterministic run has played.
func (r *Run) loadPlayed() error {
	for generation, err := range store.Generations(r.folder, 1, r.saved.Checkpoint.Generation) {
		if err != nil {
			return err
		}
		for _, candidate := range generation.Candidates {
			candidate.Weights = nil
			r.saved.Played = append(r.saved.Played, candidate)
		}
	}
	return nil
}

func newSearch(config configs.Config, game heuristics.Game, optimizer tuner.Optimizer) tuner.Search {
	return tuner.Search{
		Game: game, Space: config.Space, Opponent: config.Opponent, Seed: config.Seed,
		Budget: config.Budget, Holdout: config.Holdout, Optimizer: optimizer,
	}
}

// journal writes the output files before the result, so that a run killed at
// any moment, or short of space, is never finished with stale files beside it.
type journal struct {
	*store.Writer
	writeOutputs func(tuner.Result, time.Duration) error
}

func (j journal) Finish(result tuner.Result, elapsed time.Duration) error {
	if err := j.writeOutputs(result, elapsed); err != nil {
		return err
	}
	return j.Writer.Finish(result, elapsed)
}
