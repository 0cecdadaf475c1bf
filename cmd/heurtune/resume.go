package main

import (
	"github.com/spf13/cobra"

	"github.com/heurtune/heurtune/tuner/runs"
)

func newResumeCommand(s streams) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "resume RUN",
		Short: "Continue or extend a run",
		Long: `Continue a run with its stored config, to the result that it would have had
without the break. --set takes budget.*, holdout.games and program.timeout. A
larger budget or a harder target extends a finished run.`,
		Example: `  heurtune resume results/runs/2048
  heurtune resume results/runs/2048 --set budget.games=500000
  heurtune resume results/runs/2048 --finish`,
		Args:              arguments(1, 1),
		ValidArgsFunction: completeRun,
	}
	sets, driver := addSetFlag(cmd), newDriver(cmd, s)
	finish := cmd.Flags().Bool("finish", false, "end the search now, and play the hold-out")
	accept := cmd.Flags().Bool("accept-changes", false, "go on although the external program's files have changed")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		folder := runFolder(args[0])
		return driver.drive(cmd.Context(), folder, func() (*runs.Run, error) {
			return runs.Open(folder, runs.Changes{Settings: *sets, Finish: *finish, AcceptProgram: *accept})
		})
	}
	return cmd
}
