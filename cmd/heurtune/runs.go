package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/heurtune/heurtune/cmd/heurtune/internal/show"
	"github.com/heurtune/heurtune/store"
	"github.com/heurtune/heurtune/tuner/runs"
	"github.com/heurtune/heurtune/tuner/stats"
)

func newRunsCommand(s streams) *cobra.Command {
	cmd := &cobra.Command{
		Use:               "runs [DIR]",
		Short:             "List the runs in a folder (default: results/runs)",
		Example:           "  heurtune runs",
		Args:              arguments(0, 1),
		ValidArgsFunction: completeRun,
	}
	asJSON := addJSONFlag(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		parent := append(args, defaultRunsFolder)[0]
		statuses, err := s.inspectAll(parent)
		if err != nil && (len(args) > 0 || !errors.Is(err, fs.ErrNotExist)) {
			return fmt.Errorf("cannot list %s: %w", parent, withoutPath(err))
		}
		if !*asJSON {
			s.printRuns(parent, statuses)
			return nil
		}
		list := []statusJSON{}
		for _, status := range statuses {
			list = append(list, newStatusJSON(status))
		}
		return writeJSON(s.out, list)
	}
	return cmd
}

// inspectAll warns of a damaged run, which must not hide the others.
func (s streams) inspectAll(parent string) (statuses []runs.Status, err error) {
	entries, err := os.ReadDir(parent)
	folders := []string{parent} // which may be a run itself
	for _, entry := range entries {
		folders = append(folders, filepath.Join(parent, entry.Name()))
	}
	for _, folder := range folders {
		if _, err := os.Stat(filepath.Join(folder, store.FileName)); err != nil {
			continue
		}
		if status, err := s.inspect(folder); err != nil {
			s.warn(err.Error())
		} else {
			statuses = append(statuses, status)
		}
	}
	return statuses, err
}

func (s streams) printRuns(parent string, statuses []runs.Status) {
	if len(statuses) == 0 {
		fmt.Fprintf(s.out, "No runs in %s.\n", parent)
		return
	}
	rows := [][]string{{"run", "game", "state", "generation", "games", "time", "start", "tuned"}}
	for _, status := range statuses {
		start, tuned := "-", "-"
		if result := status.Result; result != nil {
			start, tuned = stats.Number(result.Start.Mean), stats.Number(result.Tuned.Mean)
			if match := result.Tuned.Match; match != nil {
				tuned += ", Elo " + match.Rating()
			}
		}
		rows = append(rows, []string{
			status.Folder, status.Config.Game, string(status.State), show.Count(status.Checkpoint.Generation),
			show.Count(status.Checkpoint.Games), show.Duration(status.Elapsed), start, tuned,
		})
	}
	show.Table(s.out, rows)
}
