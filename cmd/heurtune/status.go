package main

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"github.com/heurtune/heurtune/cmd/heurtune/internal/show"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/tuner"
	"github.com/heurtune/heurtune/tuner/runs"
	"github.com/heurtune/heurtune/tuner/stats"
)

func newStatusCommand(s streams) *cobra.Command {
	cmd := &cobra.Command{
		Use:               "status RUN",
		Short:             "Show a run's progress or result",
		Example:           "  heurtune status results/runs/2048 --json",
		Args:              arguments(1, 1),
		ValidArgsFunction: completeRun,
	}
	asJSON := addJSONFlag(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		status, err := s.inspect(runFolder(args[0]))
		if err != nil {
			return err
		}
		return s.printStatus(status, *asJSON)
	}
	return cmd
}

// runFolder resolves a RUN argument, which may also name the run's database.
func runFolder(argument string) string {
	folder, _ := runs.Folder(argument)
	return folder
}

// inspect reads a run, and warns of damage that did not prevent that.
func (s streams) inspect(folder string) (runs.Status, error) {
	status, err := runs.Inspect(folder)
	if status.Damage != nil {
		s.warn(status.Damage.Error())
	}
	return status, err
}

func (s streams) printStatus(status runs.Status, asJSON bool) error {
	if asJSON {
		return writeJSON(s.out, newStatusJSON(status))
	}
	at, folder := status.Checkpoint, status.Folder
	show.Paragraph(s.out, fmt.Sprintf("%s: %s, generation %s, %s games in %s",
		status.Config.Name, status.State, show.Count(at.Generation), show.Count(at.Games), show.Duration(status.Elapsed)))
	if from := status.Config.StartFrom; from != "" {
		show.Paragraph(s.out, "The start weights are those of "+from+".")
	}
	if status.Result != nil {
		show.Result(s.out, status.Info, status.Config.Space, *status.Result)
		fmt.Fprintf(s.out, "\nWeights: %s\nReport:  %s\n", filepath.Join(folder, runs.WeightsFileName), filepath.Join(folder, runs.ReportFileName))
		return nil
	}
	fmt.Fprintf(s.out, "Budget: %s\n", show.Budget(status.Config.Budget))
	if at.Answer.Games > 0 {
		fmt.Fprintf(s.out, "The answer's recent %s: %s\n", status.Info.Metric, stats.Number(at.Answer.Mean))
	}
	if hasPopulationScore(status) {
		fmt.Fprintf(s.out, "Recent generations' mean %s: %s\n", status.Info.Metric, stats.Number(at.Score))
	}
	if at.Failures > 0 {
		fmt.Fprintf(s.out, "Failed: %d of %d candidates, %d by timeout; see %s\n",
			at.Failures, at.Candidates, at.Timeouts, filepath.Join(folder, runs.FailuresFileName))
	}
	if at.LostGames > 0 {
		fmt.Fprintf(s.out, "Lost to bad seeds or by chance: %s; see %s\n", show.Plural(at.LostGames, "game"), filepath.Join(folder, runs.FailuresFileName))
	}
	if at.Forfeits > 0 {
		fmt.Fprintf(s.out, "Forfeited: %s; see %s\n", show.Plural(at.Forfeits, "game"), filepath.Join(folder, runs.FailuresFileName))
	}
	if status.State == runs.Interrupted {
		fmt.Fprintf(s.out, "To continue: heurtune resume %s\n", show.Argument(folder))
	}
	return nil
}

// hasPopulationScore is false for candidates that play each other, since they are always level.
func hasPopulationScore(status runs.Status) bool {
	return status.Checkpoint.Generation > 0 && status.Info.Opponent != heuristics.OpponentSelf
}

// statusJSON is what tune, resume, status and runs print with --json.
type statusJSON struct {
	Run        string      `json:"run"`
	Name       string      `json:"name"`
	Game       string      `json:"game"`
	State      runs.State  `json:"state"`
	Generation int         `json:"generation"`
	Games      int         `json:"games"`
	Seconds    float64     `json:"seconds"`
	Created    time.Time   `json:"created"`
	Budget     budgetJSON  `json:"budget"`
	Minimize   bool        `json:"minimize"`
	Score      *float64    `json:"population_score"`
	Answer     *float64    `json:"answer_score"`
	Failures   int         `json:"failures"`
	Timeouts   int         `json:"timeouts"`
	LostGames  int         `json:"lost_games"`
	Forfeits   int         `json:"forfeits,omitempty"`
	Result     *resultJSON `json:"result,omitempty"`
}

type budgetJSON struct {
	Games       int      `json:"games,omitempty"`
	Generations int      `json:"generations,omitempty"`
	Seconds     float64  `json:"seconds,omitempty"`
	Target      *float64 `json:"target,omitempty"`
	Stall       int      `json:"stall,omitempty"`
}

type resultJSON struct {
	Weights  map[string]json.RawMessage `json:"weights"`
	Start    tuner.Score                `json:"start"`
	Tuned    tuner.Score                `json:"tuned"`
	Gain     tuner.Difference           `json:"gain"`
	Warnings []string                   `json:"warnings,omitempty"`

	Deterministic bool         `json:"deterministic,omitempty"`
	Ended         tuner.Ending `json:"ended,omitempty"`
	Undetermined  []string     `json:"undetermined"`
}

func newStatusJSON(status runs.Status) statusJSON {
	at, budget := status.Checkpoint, status.Config.Budget
	out := statusJSON{
		Run: status.Folder, Name: status.Config.Name, Game: status.Config.Game, State: status.State,
		Generation: at.Generation, Games: at.Games, Seconds: status.Elapsed.Seconds(), Created: status.Created,
		Budget:   budgetJSON{Games: budget.Games, Generations: budget.Generations, Seconds: budget.Time.Seconds(), Stall: budget.Stall},
		Minimize: status.Info.Minimize, Failures: at.Failures, Timeouts: at.Timeouts, LostGames: at.LostGames, Forfeits: at.Forfeits,
	}
	if hasPopulationScore(status) {
		out.Score = &at.Score
	}
	if at.Answer.Games > 0 {
		out.Answer = &at.Answer.Mean
	}
	if budget.HasTarget {
		out.Budget.Target = &budget.Target
	}
	if r := status.Result; r != nil {
		out.Result = &resultJSON{status.Config.Space.Typed(r.Weights), withoutHistogram(r.Start), withoutHistogram(r.Tuned), r.Gain, r.Warnings,
			r.Deterministic, r.Ended, append([]string{}, r.Undetermined...)}
	}
	return out
}
