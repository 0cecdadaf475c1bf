package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/heurtune/heurtune/cmd/heurtune/internal/show"
	"github.com/heurtune/heurtune/tuner/runs"
)

// driver takes a run to its end, for tune and resume alike.
type driver struct {
	streams
	workers *int
	asJSON  *bool
	cluster *clusterFlags
}

func newDriver(cmd *cobra.Command, s streams) driver {
	return driver{streams: s, workers: addWorkersFlag(cmd, 0), asJSON: addJSONFlag(cmd), cluster: addClusterFlags(cmd)}
}

func (d driver) drive(ctx context.Context, folder string, open func() (*runs.Run, error)) error {
	venue, err := d.cluster.openVenue(ctx, d.log, *d.workers)
	if err != nil {
		return err
	}
	run, err := open()
	if err != nil {
		return errors.Join(err, venue.close())
	}
	if run.Finished() {
		fmt.Fprintf(d.log, "%s is finished; a budget larger than %s extends it, as in --set budget.games=N\n", folder, show.Budget(run.Config().Budget))
		_, err = run.Complete(ctx, nil, runs.Observer{})
	} else {
		err = d.play(ctx, folder, run, venue)
	}
	if err = errors.Join(err, venue.close(), run.Close()); err != nil {
		if ctx.Err() != nil {
			fmt.Fprintf(d.log, "Interrupted. To continue: heurtune resume %s\n", show.Argument(folder))
		}
		return err
	}
	return d.printStatus(folder, *d.asJSON)
}

func (d driver) play(ctx context.Context, folder string, run *runs.Run, venue *venue) error {
	config := run.Config()
	fmt.Fprintf(d.log, "Tuning %s of %s in %s; budget: %s\n",
		show.Plural(len(config.Space.Tuned()), "weight"), config.Game, folder, show.Budget(config.Budget))
	evaluator, err := venue.evaluator(run)
	if err != nil {
		return err
	}
	display := show.StartRun(d.log, show.Plan{
		Budget: config.Budget, Holdout: config.Holdout, Metric: run.Game().Info().Metric, Workers: evaluator.Workers,
		FailureLog: filepath.Join(folder, runs.FailuresFileName),
	})
	venue.display.Store(display)
	_, err = run.Complete(ctx, evaluator, runs.Observer{OnProgress: display.Update, OnFailure: display.Failure})
	display.Stop()
	return err
}
