package main

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/heurtune/heurtune/cmd/heurtune/internal/show"
	"github.com/heurtune/heurtune/configs/textfile"
	"github.com/heurtune/heurtune/results/report"
	"github.com/heurtune/heurtune/store"
	"github.com/heurtune/heurtune/tuner"
	"github.com/heurtune/heurtune/tuner/runs"
)

func newReportCommand(s streams) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "report RUN",
		Short: "Write a run's report as one HTML file",
		Long: `Write a run's report as one HTML file that needs no network, and print its path.
A run writes one itself when it ends; this works on a run under way too.`,
		Example: `  heurtune report results/runs/2048
  heurtune report results/runs/2048 --importance --games 2000 -o why.html`,
		Args:              arguments(1, 1),
		ValidArgsFunction: completeRun,
	}
	output := cmd.Flags().StringP("output", "o", "", "the `FILE` to write, or - for standard output (default: RUN/report.html)")
	measure := cmd.Flags().Bool("importance", false, "measure what each weight is worth, by putting it back to its start value")
	games, seed, workers := addGamesFlag(cmd, "holdout.games, for each weight"), addSeedFlag(cmd), addWorkersFlag(cmd, 1)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		status, err := runs.Inspect(args[0])
		if err != nil {
			return err
		}
		var importance *report.Importance
		if *measure {
			match := tuner.Match{Seed: *seed, Games: cmp.Or(*games, status.Config.Holdout)}
			if importance, err = s.measureImportance(cmd.Context(), status, match, *workers); err != nil {
				return err
			}
		}
		html, err := status.Report(cmd.Context(), importance)
		if err != nil {
			return err
		}
		return s.writeReport(cmp.Or(*output, filepath.Join(args[0], runs.ReportFileName)), html)
	}
	return cmd
}

func (s streams) measureImportance(ctx context.Context, status runs.Status, match tuner.Match, workers int) (*report.Importance, error) {
	bar := show.StartMatch(s.log, match.Games*(1+len(status.Config.Space.Tuned())))
	defer bar.Stop()
	match.OnGames = bar.Add
	return status.Importance(ctx, match, workers)
}

func (s streams) writeReport(path string, html []byte) error {
	if path == "-" {
		_, err := s.out.Write(html)
		return err
	}
	if filepath.Base(path) == store.FileName {
		return usagef("%s is a run's database, and the report would destroy it", path)
	}
	if err := textfile.Write(path, html); err != nil {
		return err
	}
	_, err := fmt.Fprintln(s.out, path)
	return err
}
