package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/heurtune/heurtune/cmd/heurtune/internal/show"
	"github.com/heurtune/heurtune/tuner"
	"github.com/heurtune/heurtune/tuner/runs"
)

func newEvalCommand(s streams) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "eval CONFIG",
		Short: "Score weights on fresh games",
		Long:  "Score weights on games that no search and no hold-out ever plays.",
		Example: `  heurtune eval 2048 --games 10000 --seed 7
  heurtune eval 2048 --weights results/runs/2048 --set player.depth=2 --games 200`,
		Args:              arguments(1, 1),
		ValidArgsFunction: completeConfig,
	}
	sets, reference, games := addSetFlag(cmd), addWeightsFlag(cmd), addGamesFlag(cmd, "holdout.games")
	seed, workers, asJSON := addSeedFlag(cmd), addWorkersFlag(cmd, 1), addJSONFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		subject, weights, err := s.loadWithWeights(args[0], *sets, *reference)
		if err != nil {
			return err
		}
		played, err := subject.compare(cmd.Context(), runs.MatchOptions{Games: *games, Seed: *seed, Workers: *workers}, weights)
		if err != nil {
			return err
		}
		score := played.Scores[0]
		if *asJSON {
			return writeJSON(s.out, struct {
				tuner.Score
				Seconds float64 `json:"seconds"`
			}{score, played.Elapsed.Seconds()})
		}
		show.Score(s.out, subject.info, score)
		fmt.Fprintf(s.out, "\n%s\n", show.Speed(score.Games, score.Moves, played.Elapsed.Seconds()))
		return nil
	}
	return cmd
}
