package main

import (
	"github.com/spf13/cobra"

	"github.com/heurtune/heurtune/cmd/heurtune/internal/show"
	"github.com/heurtune/heurtune/tuner"
	"github.com/heurtune/heurtune/tuner/runs"
)

const mostCompared = 100

func newCompareCommand(s streams) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "compare CONFIG WEIGHTS...",
		Short: "Score several sets of weights on the same games",
		Long: `Score several sets of weights on the same games, and judge each against the
first. "start" names the config's start weights, which also come first when only
one set is given.`,
		Example: `  heurtune compare 2048 results/runs/2048
  heurtune compare 2048 tuned:2048 mine.json start --games 50000`,
		Args: arguments(2, 1+mostCompared),
		ValidArgsFunction: func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
			if len(args) == 0 {
				return completeConfig(cmd, args, typed)
			}
			return completeWeights(cmd, args, typed)
		},
	}
	sets, games := addSetFlag(cmd), addGamesFlag(cmd, "holdout.games")
	seed, workers, asJSON := addSeedFlag(cmd), addWorkersFlag(cmd, 1), addJSONFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		subject, err := s.load(args[0], *sets)
		if err != nil {
			return err
		}
		names := args[1:]
		if len(names) == 1 {
			names = []string{"start", names[0]}
		}
		weights := make([][]float64, len(names))
		for i, name := range names {
			if weights[i], err = subject.weights(name); err != nil {
				return err
			}
		}
		played, err := subject.compare(cmd.Context(), runs.MatchOptions{Games: *games, Seed: *seed, Workers: *workers}, weights...)
		if err != nil {
			return err
		}
		if *asJSON {
			return writeJSON(s.out, newComparisonJSON(names, played))
		}
		show.Comparison(s.out, subject.info, names, played.Scores, played.Differences)
		return nil
	}
	return cmd
}

type comparisonJSON struct {
	Scores  []comparedJSON `json:"scores"`
	Seconds float64        `json:"seconds"`
}

type comparedJSON struct {
	Weights string `json:"weights"`
	tuner.Score
	Difference *tuner.Difference `json:"difference,omitempty"` // from the first
}

func newComparisonJSON(names []string, played runs.Comparison) comparisonJSON {
	out := comparisonJSON{Seconds: played.Elapsed.Seconds()}
	for i, name := range names {
		compared := comparedJSON{Weights: name, Score: played.Scores[i]}
		if i > 0 {
			compared.Difference = &played.Differences[i-1]
		}
		out.Scores = append(out.Scores, compared)
	}
	return out
}
