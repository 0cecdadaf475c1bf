package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/heurtune/heurtune/cmd/heurtune/internal/show"
	"github.com/heurtune/heurtune/tuner"
	"github.com/heurtune/heurtune/tuner/runs"
)

// driver takes a run to its end, for tune and resume alike.
type driver struct {
	streams
	workers *int
	asJSON  *bool
}

func newDriver(cmd *cobra.Command, s streams) driver {
	return driver{streams: s, workers: addWorkersFlag(cmd, 1), asJSON: addJSONFlag(cmd)}
}

// evaluator plays a run's games until it is closed.
type evaluator interface {
	tuner.Evaluator
	Close() error
}

func (d driver) newEvaluator(run *runs.Run) evaluator {
	return tuner.NewPool(run.Game(), *d.workers)
}

func (d driver) drive(ctx context.Context, folder string, open func() (*runs.Run, error)) error {
	run, err := open()
	if err != nil {
		return err
	}
	if run.Finished() {
		fmt.Fprintf(d.log, "%s is finished; a larger budget extends it, as in --set budget.games=N\n", folder)
		_, err = run.Complete(ctx, nil, runs.Observer{})
	} else {
		err = d.play(ctx, folder, run)
	}
	if err = errors.Join(err, run.Close()); err != nil {
		if ctx.Err() != nil {
			fmt.Fprintf(d.log, "Interrupted. To continue: heurtune resume %s\n", show.Argument(folder))
		}
		return err
	}
	return d.printStatus(folder, *d.asJSON)
}

func (d driver) play(ctx context.Context, folder string, run *runs.Run) error {
	evaluator, config := d.newEvaluator(run), run.Config()
	fmt.Fprintf(d.log, "Tuning %d weights of %s in %s; budget: %s\n",
		len(config.Space.Tuned()), config.Game, folder, show.Budget(config.Budget))
	display := show.StartRun(d.log, show.Plan{
		Budget: config.Budget, Holdout: config.Holdout, Metric: run.Game().Info().Metric, Workers: evaluator.Workers,
		FailureLog: filepath.Join(folder, runs.FailuresFileName),
	})
	_, err := run.Complete(ctx, evaluator, runs.Observer{OnProgress: display.Update, OnFailure: display.Failure})
	display.Stop()
	return errors.Join(err, evaluator.Close())
}
