package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/option"
)

func newPlayCommand(s streams) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "play CONFIG",
		Short: "Show one game, move by move",
		Long:  "Show one game, move by move: the first that eval plays with the same seed.",
		Example: `  heurtune play 2048 --weights tuned:2048 --seed 7
  heurtune play sanguosha --seed 3`,
		Args:              arguments(1, 1),
		ValidArgsFunction: completeConfig,
	}
	sets, reference, seed, asJSON := addSetFlag(cmd), addWeightsFlag(cmd), addSeedFlag(cmd), addJSONFlag(cmd)
	workers := addWorkersFlag(cmd, 1)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		subject, weights, err := s.loadWithWeights(args[0], *sets, *reference)
		if err != nil {
			return err
		}
		job := subject.match(*seed, 1).Job(weights)
		if replayer, ok := subject.game.(heuristics.Replayer); ok {
			return s.replay(cmd.Context(), replayer, job, *asJSON)
		}
		outcomes, err := subject.outcomes(cmd.Context(), job, *workers)
		if err != nil {
			return err
		}
		if *asJSON {
			return writeJSON(s.out, struct {
				Seed  uint64  `json:"seed"`
				Score float64 `json:"score"`
			}{job.Seeds[0], outcomes[0].Score})
		}
		fmt.Fprintf(s.out, "The program played seed %d: %s %s\n", job.Seeds[0], subject.info.Metric, option.FormatNumber(outcomes[0].Score))
		return nil
	}
	return cmd
}

func (s streams) replay(ctx context.Context, replayer heuristics.Replayer, job heuristics.Job, asJSON bool) error {
	out := bufio.NewWriter(s.out)
	_, err := replayer.Replay(ctx, job, func(step heuristics.Step) error {
		line := step.Text
		if asJSON {
			line = string(step.JSON)
		} else if step.Board != nil {
			line += "\n"
		}
		_, err := fmt.Fprintln(out, line)
		return err
	})
	return errors.Join(err, out.Flush())
}
