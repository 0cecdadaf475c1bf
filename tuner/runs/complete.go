package runs

import (
	"context"
	"errors"
	"time"

	"github.com/heurtune/heurtune/store"
	"github.com/heurtune/heurtune/tuner"
)

// Observer hears how a run goes, as [tuner.Search] describes. Either may be nil.
type Observer struct {
	OnProgress func(tuner.Progress)
	OnFailure  func(generation int, candidate tuner.Candidate)
}

// Complete plays the run to its end, and leaves the weights and the report in
// its folder. Call it once. If ctx ends first, it returns the cause, and the
// run can be resumed. A finished run needs no evaluator.
func (r *Run) Complete(ctx context.Context, evaluator tuner.Evaluator, observer Observer) (tuner.Result, error) {
	if r.Finished() {
		return *r.saved.Result, r.writeOutputs(ctx, *r.saved.Result, r.saved.Elapsed, keepExisting)
	}
	var logErr error
	result, err := tuner.Run(ctx, tuner.Search{
		Game:          r.game,
		Space:         r.config.Space,
		Opponent:      r.config.Opponent,
		Seed:          r.config.Seed,
		Budget:        r.config.Budget,
		Holdout:       r.config.Holdout,
		Finish:        r.writer.Header().Finishing,
		RetryFailures: r.retryFailures,
		Optimizer:     r.optimizer,
		Evaluator:     evaluator,
		Journal: journal{r.writer, func(result tuner.Result, elapsed time.Duration) error {
			return r.writeOutputs(context.WithoutCancel(ctx), result, elapsed, replaceExisting)
		}},
		OnProgress: observer.OnProgress,
		OnFailure: func(generation int, candidate tuner.Candidate) {
			if logErr == nil {
				logErr = r.logFailure(generation, candidate)
			}
			if observer.OnFailure != nil {
				observer.OnFailure(generation, candidate)
			}
		},
	}, r.saved)
	return result, errors.Join(err, logErr)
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
