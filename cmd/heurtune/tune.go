package main

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/heurtune/heurtune/cmd/heurtune/internal/show"
	"github.com/heurtune/heurtune/store"
	"github.com/heurtune/heurtune/tuner/runs"
)

var defaultRunsFolder = filepath.Join("results", "runs")

func newTuneCommand(s streams) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "tune CONFIG",
		Short: "Search for better weights",
		Long: `Search for better weights, then score them beside the start weights on games
that the search never saw. Every generation is stored, so a run that is stopped
in any way can be resumed. An existing run is never overwritten.`,
		Example: `  heurtune tune 2048
  heurtune tune bot.yaml --set budget.time=2h --out runs/overnight`,
		Args:              arguments(1, 1),
		ValidArgsFunction: completeConfig,
	}
	sets, driver := addSetFlag(cmd), newDriver(cmd, s)
	out := addPathFlag(cmd, "out", "", "the `RUN` folder (default: results/runs/NAME)")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		subject, err := s.loadTunable(args[0], *sets)
		if err != nil {
			return err
		}
		folder := cmp.Or(*out, filepath.Join(defaultRunsFolder, subject.config.Name))
		return driver.drive(cmd.Context(), folder, func() (*runs.Run, error) {
			run, err := runs.Create(folder, subject.config)
			if errors.Is(err, store.ErrExists) {
				err = fmt.Errorf("%s holds a run already: continue it with 'heurtune resume %s', or choose another folder with --out",
					folder, show.Argument(folder))
			}
			return run, err
		})
	}
	return cmd
}
