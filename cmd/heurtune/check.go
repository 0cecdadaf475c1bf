package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/heurtune/heurtune/cmd/heurtune/internal/show"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/tuner"
	"github.com/heurtune/heurtune/tuner/runs"
	"github.com/heurtune/heurtune/tuner/stats"
)

func newCheckCommand(s streams) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check CONFIG",
		Short: "Try a config without starting a run",
		Long: `Check a config, and play a few games with the start weights and with others: to
time them, to measure their noise, and to see whether the same seed gives the
same score and whether the weights matter.`,
		Example:           "  heurtune check bot.yaml",
		Args:              arguments(1, 1),
		ValidArgsFunction: completeConfig,
	}
	sets, games := addSetFlag(cmd), addGamesFlag(cmd, "as many as take about a second")
	workers, asJSON := addWorkersFlag(cmd, 1), addJSONFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		subject, err := s.loadTunable(args[0], *sets)
		if err != nil {
			return err
		}
		if *games == 1 || *games > mostChecked {
			return usagef("check measures noise on 2 to %d games; eval plays any number", mostChecked)
		}
		heard := noteSilence(subject.config, s.warn)
		defer heard()
		found, err := runs.Check(cmd.Context(), subject.config, runs.MatchOptions{Games: *games, Workers: *workers, OnProgress: func(int, int) { heard() }})
		if err != nil {
			return err
		}
		if *asJSON {
			err = writeJSON(s.out, found)
		} else {
			subject.printFindings(found)
		}
		for _, warning := range found.Warnings {
			s.warn(warning)
		}
		return err
	}
	return cmd
}

const mostChecked = 100_000

func (s subject) printFindings(found tuner.Findings) {
	repeatable := "yes"
	if found.KeepsOldWeights {
		repeatable = "NO: not after other weights, so tuning would be misled"
	} else if !found.Repeatable {
		repeatable = "NO: tuning needs more games, and a resumed run will not repeat exactly"
	}
	matter := "yes"
	if !found.WeightsMatter {
		matter = "NO"
	} else if !found.Repeatable && !found.KeepsOldWeights {
		matter = "unknown, since scores do not repeat"
	}
	duration := "unknown, with no budget in games or time"
	if found.RunSeconds > 0 {
		duration = fmt.Sprintf("about %s with %s; longer if better weights play longer games",
			show.Seconds(found.RunSeconds), show.Plural(found.Workers, "worker"))
	}
	show.Paragraph(s.out, fmt.Sprintf("%s is valid: %s to tune with %s; budget: %s",
		s.config.Name, show.TunedWeights(found.Weights, s.config.Game), s.config.Method, show.Budget(s.config.Budget)))
	others := "other weights, other score"
	if len(found.Edits) > 0 {
		others = "the edits change the score"
		show.Paragraph(s.out, "Each candidate gets a copy of "+s.config.Folder+", with its weights written here:")
		show.Table(s.out, editRows(found.Edits, s.config.Space))
		fmt.Fprintln(s.out)
	}
	rows := [][]string{
		{"start " + s.info.Metric, fmt.Sprintf("%s over %s games", show.Estimate(found.Estimate, found.Games), show.Count(found.Games))},
		{"noise", "standard deviation " + stats.Number(found.Deviation)},
		{"same seed, same score", repeatable},
		{others, matter},
	}
	if found.Match != nil {
		rows = slices.Insert(rows, 1, []string{"", found.Describe()})
	}
	if s.info.Builds {
		rows = append(rows, []string{"a build takes", show.Seconds(found.BuildSeconds)})
	}
	show.Table(s.out, append(rows, [][]string{
		{"start-up takes", show.Seconds(found.StartupSeconds)},
		{"a game takes", show.Seconds(found.GameSeconds)},
		{"the run takes", duration},
	}...))
}

// editRows gives the cells of a table one row, and marks what is not tuned.
func editRows(edits []heuristics.Edit, space heuristics.Space) [][]string {
	fixed := map[string]string{}
	for _, w := range space {
		if w.Fixed {
			fixed[w.Name] = w.Literal(w.Start).Text
		}
	}
	isTuned := func(edit heuristics.Edit) bool { _, ok := fixed[edit.Weight]; return !ok }
	const mostShown = 4
	rows := [][]string{{"place", "name", "now"}}
	for len(edits) > 0 {
		first, count := edits[0], 1
		for first.Table != "" && count < len(edits) && edits[count].Table == first.Table && edits[count].File == first.File {
			count++
		}
		var texts []string
		for _, edit := range edits[:min(count, mostShown)] {
			texts = append(texts, edit.Text)
		}
		place, text := fmt.Sprintf("%s:%d", first.File, first.Line), strings.Join(texts, ", ")
		if last := edits[count-1].Line; last > first.Line {
			place += fmt.Sprintf("-%d", last)
		}
		if count > mostShown {
			text += fmt.Sprintf(", ... (%d numbers)", count)
		}
		switch {
		case slices.ContainsFunc(edits[:count], isTuned):
		case count == 1:
			text += " (fixed at " + fixed[first.Weight] + ")"
		default:
			text += " (fixed)"
		}
		rows, edits = append(rows, []string{place, cmp.Or(first.Table, first.Name, first.Weight), text}), edits[count:]
	}
	return rows
}
