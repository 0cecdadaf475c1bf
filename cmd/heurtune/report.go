package main

import (
	"cmp"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/heurtune/heurtune/cmd/heurtune/internal/show"
	"github.com/heurtune/heurtune/configs/textfile"
	"github.com/heurtune/heurtune/results/report"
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
	output := addPathFlag(cmd, "output", "o", "the `FILE` to write, or - for standard output (default: RUN/report.html)")
	measure := cmd.Flags().Bool("importance", false, "measure what each weight is worth, by putting it back to its start value")
	games, seed, workers := addGamesFlag(cmd, "holdout.games, for each weight"), addSeedFlag(cmd), addWorkersFlag(cmd, 1)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		switch {
		case !*measure && (*games > 0 || cmd.Flags().Changed("seed")):
			return usagef("--games and --seed have no effect without --importance")
		case *games == 1:
			return usagef("--importance needs 2 games at least for an interval")
		}
		status, err := s.inspect(runFolder(args[0]))
		if err != nil {
			return err
		}
		path := cmp.Or(*output, filepath.Join(status.Folder, runs.ReportFileName))
		if err := checkReportPath(path); err != nil {
			return err
		}
		var importance *report.Importance
		if *measure {
			bar := show.StartMatch(s.log)
			importance, err = status.Importance(cmd.Context(), runs.MatchOptions{Games: *games, Seed: *seed, Workers: *workers, OnProgress: bar.Set})
			if bar.Stop(); err != nil {
				return err
			}
		}
		html, err := status.Report(cmd.Context(), importance)
		if err != nil {
			return err
		}
		return s.writeReport(path, html)
	}
	return cmd
}

// checkReportPath comes before any game is played. A report replaces only a
// page or an empty file, so that a slip cannot cost a run, weights or a config.
func checkReportPath(path string) error {
	if path == "-" {
		return nil
	}
	entry, err := os.Stat(path)
	switch {
	case err != nil:
		if _, err := os.Stat(filepath.Dir(path)); err != nil {
			return fmt.Errorf("cannot write %s: %w", path, withoutPath(err))
		}
	case entry.IsDir():
		return usagef("%s is a folder; -o takes the name of a file", path)
	case entry.Mode().IsRegular() && entry.Size() > 0 && !isPage(path):
		return usagef("%s is not an HTML page, and the report would destroy it; choose another file", path)
	}
	return nil
}

func isPage(path string) bool {
	if target, err := filepath.EvalSymlinks(path); err == nil && strings.EqualFold(filepath.Ext(target), ".html") {
		return true
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	start, _ := io.ReadAll(io.LimitReader(file, 512))
	return strings.HasPrefix(http.DetectContentType(start), "text/html")
}

func (s streams) writeReport(path string, html []byte) error {
	if path == "-" {
		_, err := s.out.Write(html)
		return err
	}
	if err := textfile.Write(path, html); err != nil {
		return err
	}
	_, err := fmt.Fprintln(s.out, path)
	return err
}
