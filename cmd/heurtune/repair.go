package main

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/heurtune/heurtune/cmd/heurtune/internal/show"
	"github.com/heurtune/heurtune/store"
	"github.com/heurtune/heurtune/tuner/runs"
)

func newRepairCommand(s streams) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "repair RUN --out NEW",
		Short: "Save what is intact of a damaged run, or back a run up",
		Long: `Copy all that is intact of a run into a new one that can be resumed, and say
what was lost. The copy of a sound run is exact, also while that run is under
way. RUN is never changed, and nothing is overwritten.`,
		Example:           "  heurtune repair results/runs/2048 --out results/runs/2048-copy",
		Args:              arguments(1, 1),
		ValidArgsFunction: completeRun,
	}
	out, asJSON := addPathFlag(cmd, "out", "", "the `NEW` run's folder"), addJSONFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *out == "" {
			return usagef("--out is missing; usage: %s", cmd.UseLine())
		}
		loss, err := runs.Repair(cmd.Context(), runFolder(args[0]), *out)
		if err != nil {
			return err
		}
		if *asJSON {
			return writeJSON(s.out, repairJSON{*out, loss.None(), loss})
		}
		printLoss(s.out, *out, loss)
		return nil
	}
	return cmd
}

type repairJSON struct {
	Run   string `json:"run"`
	Exact bool   `json:"exact"`
	store.Loss
}

func printLoss(w io.Writer, folder string, loss store.Loss) {
	fmt.Fprintf(w, "%s holds the run up to generation %d.\n", folder, loss.Generation)
	for _, line := range []struct {
		applies bool
		text    string
	}{
		{loss.None(), "Nothing was lost."},
		{len(loss.Generations) > 0, "Lost from the history: " + nameGenerations(loss.Generations...) + "."},
		{len(loss.Candidates) > 0, "Lost from the history: the candidates of " + nameGenerations(loss.Candidates...) + "."},
		{loss.Generation < loss.Reached, "Lost at the end: " + nameGenerations(store.Range{First: loss.Generation + 1, Last: loss.Reached}) + ". Any further search plays that part again."},
		{loss.Optimizer, "Lost: the optimizer's state. Any further search starts afresh from the last generation's " +
			"recommended weights, so it will not end as the original would have."},
		{loss.Notes, "Lost: some games of the generation or hold-out under way. Resuming plays them again."},
		{loss.Result, "Lost: the result. Resuming plays the hold-out again."},
		{loss.Uncertain, "The damage may hide the run's last writes, such as a generation, a result or a new budget."},
	} {
		if line.applies {
			show.Paragraph(w, line.text)
		}
	}
	fmt.Fprintf(w, "To see where it stands: heurtune status %s\n", show.Argument(folder))
}

func nameGenerations(ranges ...store.Range) string {
	if len(ranges) == 1 && ranges[0].First == ranges[0].Last {
		return fmt.Sprintf("generation %d", ranges[0].First)
	}
	parts := make([]string, len(ranges))
	for i, r := range ranges {
		if parts[i] = strconv.Itoa(r.First); r.Last > r.First {
			parts[i] += " to " + strconv.Itoa(r.Last)
		}
	}
	return "generations " + strings.Join(parts, ", ")
}
