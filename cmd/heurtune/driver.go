package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/heurtune/heurtune/cmd/heurtune/internal/show"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/tuner"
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
	source, err := d.cluster.open(ctx, d.log, *d.workers)
	if err != nil {
		return err
	}
	run, err := open()
	if err != nil {
		return errors.Join(err, source.close())
	}
	for _, notice := range run.Notices() {
		fmt.Fprintln(d.log, notice)
	}
	if run.Finished() {
		var result tuner.Result
		result, err = run.Complete(ctx, nil, runs.Observer{})
		fmt.Fprintf(d.log, "%s is finished; %s\n", folder, howToExtend(result.Ended, run.Config().Budget))
	} else {
		err = d.play(ctx, folder, run, source)
	}
	err = errors.Join(err, source.close(), run.Close())
	status, statusErr := run.Status()
	var failure *tuner.FailureError
	switch {
	case err == nil && statusErr == nil:
		return d.printStatus(status, *d.asJSON)
	case ctx.Err() != nil:
		fmt.Fprintf(d.log, "Interrupted. To continue: heurtune resume %s\n", show.Argument(folder))
	case errors.As(err, &failure) && statusErr == nil:
		return fmt.Errorf("%w\n%s", err, howToGoOn(status, failure.Failure.Timeout))
	}
	return cmp.Or(err, statusErr)
}

func howToExtend(ended tuner.Ending, budget tuner.Budget) string {
	switch ended {
	case tuner.EndedByTarget:
		return "a harder target extends it, and so does --set budget.target=none"
	case tuner.EndedByStall:
		return "a larger budget.stall extends it, and so does --set budget.stall=0"
	case tuner.EndedExhausted:
		return "its search finds no new setting to play"
	default:
		return fmt.Sprintf("a budget larger than %s extends it, as in --set budget.games=N", show.Budget(budget))
	}
}

// howToGoOn follows the failure that stopped a run.
func howToGoOn(status runs.Status, timedOut bool) string {
	run := show.Argument(status.Folder)
	advice := "Mend the program, and go on with: heurtune resume " + run + " --accept-changes"
	if timedOut {
		advice = "If the program needs more time, go on with: heurtune resume " + run + " --set program.timeout=TIME"
	}
	if status.Checkpoint.Generation == 0 {
		return advice + "\nNo weights were tuned yet, so you can also change the config and tune again."
	}
	return fmt.Sprintf("%s\nThe best weights so far, of generation %d: heurtune export %s", advice, status.Checkpoint.Generation, run)
}

func (d driver) play(ctx context.Context, folder string, run *runs.Run, source *evaluatorSource) error {
	config := run.Config()
	fmt.Fprintf(d.log, "Tuning %s in %s; budget: %s\n",
		show.TunedWeights(len(config.Space.Tuned()), config.Game), folder, show.Budget(config.Budget))
	evaluator, err := source.evaluator(run)
	if err != nil {
		return err
	}
	holdout := tuner.Search{Game: run.Game(), Space: config.Space, Opponent: config.Opponent, Holdout: config.Holdout}.HoldoutGames()
	display := show.StartRun(d.log, show.Plan{
		Budget: config.Budget, HoldoutGames: holdout, Metric: run.Game().Info().Metric, Workers: evaluator.Workers,
		SelfPlay: run.Game().Info().Opponent == heuristics.OpponentSelf, FailureLog: filepath.Join(folder, runs.FailuresFileName),
	})
	source.display.Store(display)
	heard, before := func() {}, -1
	if source.coordinator == nil { // a cluster says what it waits for itself
		heard = noteSilence(config, func(line string) { display.Notice("warning: " + line) })
	}
	onProgress := func(progress tuner.Progress) {
		if games := progress.Games + progress.HoldoutGames; before >= 0 && games != before {
			heard()
		} else {
			before = games
		}
		display.Update(progress)
	}
	_, err = run.Complete(ctx, evaluator, runs.Observer{OnProgress: onProgress, OnFailure: display.Failure, OnLostGame: display.LostGame})
	heard()
	display.Stop()
	return err
}
