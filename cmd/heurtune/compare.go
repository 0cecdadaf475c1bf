package main

import (
	"cmp"
	"slices"

	"github.com/spf13/cobra"

	"github.com/heurtune/heurtune/cmd/heurtune/internal/show"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/tuner"
	"github.com/heurtune/heurtune/tuner/runs"
)

const mostCompared, longestSPRT = 100, 100_000

func newCompareCommand(s streams) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "compare CONFIG WEIGHTS...",
		Short: "Score several sets of weights on the same games",
		Long: `Score several sets of weights on the same games, and judge each against the
first. "start" names the config's start weights, which also come first when only
one set is given.

With --sprt, the second of two sets plays against the first until a sequential
test with error rates of 5% accepts one of two Elo differences.`,
		Example: `  heurtune compare 2048 results/runs/2048
  heurtune compare 2048 tuned:2048 mine.json start --games 50000
  heurtune compare bot.yaml start results/runs/bot --sprt 0,5`,
		Args: arguments(2, 1+mostCompared),
		ValidArgsFunction: func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
			if len(args) == 0 {
				return completeConfig(cmd, args, typed)
			}
			return completeWeights(cmd, args, typed)
		},
	}
	sets, games := addSetFlag(cmd), addGamesFlag(cmd, "holdout.games, or 100000 with --sprt")
	seed, workers, asJSON := addSeedFlag(cmd), addWorkersFlag(cmd, 1), addJSONFlag(cmd)
	elo := cmd.Flags().Float64Slice("sprt", nil, "test whether the second weights lead the first by `ELO0,ELO1`")
	cmd.Flag("sprt").DefValue = "" // Help would show an empty list.
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		subject, err := s.load(args[0], *sets)
		if err != nil {
			return err
		}
		names, options := args[1:], runs.MatchOptions{Games: *games, Seed: *seed, Workers: *workers}
		if len(names) == 1 {
			names = []string{"start", names[0]}
		}
		sequential := cmd.Flag("sprt").Changed
		weights, err := subject.comparedWeights(names, sequential)
		if err != nil {
			return err
		}
		if sequential {
			if subject, err = subject.forDuel(args[0], *sets, names, *elo); err != nil {
				return err
			}
			options.SPRT, options.Games = (*[2]float64)(*elo), cmp.Or(*games, longestSPRT)
		}
		played, err := subject.compare(cmd.Context(), options, weights...)
		if err != nil {
			return err
		}
		if *asJSON {
			return writeJSON(s.out, newComparisonJSON(names, played))
		}
		if played.SPRT != nil {
			show.Sequential(s.out, subject.info, names, played.Scores[1], *played.SPRT)
		} else {
			show.Comparison(s.out, subject.info, names, played.Scores, played.Differences)
		}
		return nil
	}
	return cmd
}

func (s subject) comparedWeights(names []string, sequential bool) (weights [][]float64, err error) {
	weights = make([][]float64, len(names))
	for i, name := range names {
		if sequential && i == 0 && name == heuristics.OpponentDefaults {
			name = "start" // The game ignores these weights.
		}
		if weights[i], err = s.weights(name); err != nil {
			return nil, err
		}
		if name != names[0] && names[0] != heuristics.OpponentDefaults && slices.Equal(weights[i], weights[0]) {
			s.warn(name + " has the same weights as " + names[0] + `. If export --into has changed the start, "export RUN --generation 0" gives the old one`)
		}
	}
	return weights, nil
}

// forDuel checks the arguments of a sequential test, and returns the subject with
// an opponent that plays with the first weights.
func (s subject) forDuel(source string, sets, names []string, elo []float64) (subject, error) {
	const mostElo = 1000
	switch {
	case len(elo) != 2 || !(-mostElo <= elo[0] && elo[0] < elo[1] && elo[1] <= mostElo):
		return s, usagef("--sprt takes two Elo differences within ±%d, the lower first, such as 0,5", mostElo)
	case len(names) != 2:
		return s, usagef("--sprt compares two sets of weights, not %d", len(names))
	case s.info.Pair == nil:
		return s, usagef("--sprt needs a match, and %s has no player.opponent", source)
	}
	opponent := heuristics.OpponentStart
	if names[0] == heuristics.OpponentDefaults {
		opponent = names[0]
	}
	config, err := runs.Load(source, append(sets, "player.opponent="+opponent))
	if err != nil {
		return s, usagef("--sprt needs an opponent that plays as %s does, which this config cannot have: %v", names[0], err)
	}
	config.Warnings = nil // They have been shown.
	return s.newSubject(config, nil)
}

type comparisonJSON struct {
	Scores  []comparedJSON `json:"scores"`
	SPRT    *tuner.SPRT    `json:"sprt,omitempty"`
	Seconds float64        `json:"seconds"`
}

type comparedJSON struct {
	Weights string `json:"weights"`
	tuner.Score
	Difference *tuner.Difference `json:"difference,omitempty"` // from the first
}

func newComparisonJSON(names []string, played runs.Comparison) comparisonJSON {
	out := comparisonJSON{SPRT: played.SPRT, Seconds: played.Elapsed.Seconds()}
	for i, name := range names {
		compared := comparedJSON{Weights: name, Score: played.Scores[i]}
		if i > 0 {
			compared.Difference = &played.Differences[i-1]
		}
		out.Scores = append(out.Scores, compared)
	}
	return out
}
