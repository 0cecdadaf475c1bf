package main

import (
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/heurtune/heurtune/cmd/heurtune/internal/show"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/tuner/stats"
)

func newCheckCommand(s streams) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check CONFIG",
		Short: "Try a config without starting a run",
		Long: `Check a config, and play a few games twice with the start weights: to time
them, measure their noise, and see whether the same seed gives the same score.`,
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
		found, err := subject.check(cmd.Context(), *games, *workers)
		if err != nil {
			return err
		}
		if *asJSON {
			return writeJSON(s.out, found)
		}
		subject.printFindings(found)
		return nil
	}
	return cmd
}

const mostChecked = 100_000

// findings is what a few games tell of a run to come.
type findings struct {
	Weights int `json:"weights"` // those that are tuned
	Games   int `json:"games"`
	stats.Estimate
	Deviation   float64 `json:"stddev"`
	Repeatable  bool    `json:"repeatable"`
	Workers     int     `json:"workers"`
	GameSeconds float64 `json:"game_seconds"` // on one worker
	// RunSeconds is 0 if only a number of generations limits the run.
	RunSeconds float64 `json:"run_seconds,omitempty"`
}

func (s subject) check(ctx context.Context, games, workers int) (findings, error) {
	outcomes, took, err := s.sample(ctx, games, workers)
	if err != nil {
		return findings{}, err
	}
	// Another order, on other processes, exposes state that leaks between games.
	job := s.match(s.config.Seed, len(outcomes)).Job(s.config.Space.Starts())
	slices.Reverse(job.Seeds)
	began := time.Now()
	again, err := s.outcomes(ctx, job, workers)
	if err != nil {
		return findings{}, err
	}
	took = min(took, time.Since(began)) // the first games also fill caches and tables
	slices.Reverse(again)

	var scores stats.Sample
	for _, outcome := range outcomes {
		scores.Add(outcome.Score)
	}
	n := float64(len(outcomes))
	found := findings{
		Weights: len(s.config.Space.Tuned()), Games: len(outcomes), Estimate: scores.Estimate(),
		Repeatable: slices.Equal(outcomes, again), Workers: workers,
		GameSeconds: took.Seconds() * float64(min(workers, len(outcomes))) / n,
	}
	found.Deviation = found.Stderr * math.Sqrt(n)
	found.RunSeconds = s.runSeconds(found.GameSeconds / float64(workers))
	return found, nil
}

// sample plays the given number of games, or for 0 more and more of them until
// start-up costs no longer dominate.
func (s subject) sample(ctx context.Context, games, workers int) ([]heuristics.Outcome, time.Duration, error) {
	const enoughTime, enoughGames = 500 * time.Millisecond, 2000
	n := games
	if n == 0 {
		n = max(4, workers)
	}
	for ; ; n *= 4 {
		began := time.Now()
		outcomes, err := s.outcomes(ctx, s.match(s.config.Seed, n).Job(s.config.Space.Starts()), workers)
		if took := time.Since(began); err != nil || games > 0 || took > enoughTime || n > enoughGames {
			return outcomes, took, err
		}
	}
}

func (s subject) runSeconds(perGame float64) float64 {
	budget := s.config.Budget
	byGames := perGame * float64(budget.Games+2*s.config.Holdout)
	if budget.Games == 0 || budget.Time > 0 && budget.Time.Seconds() < byGames {
		return budget.Time.Seconds()
	}
	return byGames
}

func (s subject) printFindings(found findings) {
	repeatable := "yes"
	if !found.Repeatable {
		repeatable = "NO: tuning needs more games, and a resumed run will not repeat exactly"
	}
	duration := "unknown, with a budget in generations"
	if found.RunSeconds > 0 {
		duration = fmt.Sprintf("about %s with %s; longer if better weights play longer games",
			show.Seconds(found.RunSeconds), show.Plural(found.Workers, "worker"))
	}
	show.Paragraph(s.out, fmt.Sprintf("%s is valid: %s of %s to tune with %s; budget: %s",
		s.config.Name, show.Plural(found.Weights, "weight"), s.config.Game, s.config.Method, show.Budget(s.config.Budget)))
	show.Table(s.out, [][]string{
		{"start " + s.info.Metric, fmt.Sprintf("%s over %s games", show.Estimate(found.Estimate, found.Games), show.Count(found.Games))},
		{"noise", "standard deviation " + stats.Number(found.Deviation)},
		{"same seed, same score", repeatable},
		{"a game takes", show.Seconds(found.GameSeconds)},
		{"the run takes", duration},
	})
	if found.Deviation == 0 && s.info.Opponent == "" { // against themselves, weights can only draw
		s.warn("every seed gave the same score; if the game involves chance, make sure that it uses the seed")
	}
}
