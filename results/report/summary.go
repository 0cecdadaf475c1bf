package report

import (
	"fmt"
	"slices"
	"time"

	"github.com/heurtune/heurtune/tuner"
	"github.com/heurtune/heurtune/tuner/stats"
)

// summary is the top of the page.
type summary struct {
	Name, State, Facts string
	Metric             string
	Minimize           bool
	// The rest but the last two is empty until the run has a result.
	HeldOut      string
	Scores       []scoreCard
	Verdict      tuner.Verdict
	Conclusion   string
	Exact        bool
	Ended        string
	Warnings     []string
	Undetermined string
}

type scoreCard struct {
	Name, Mean, Low, High string
	// Match is the Elo and the record. Unplayed says that the weights are the opponent's.
	Match    string
	Unplayed bool
}

func (p Page) summary(boundsWarning string) summary {
	s := summary{
		Name: p.Config.Name, State: p.State, Metric: p.Info.Metric, Minimize: p.Info.Minimize,
		Facts: fmt.Sprintf("game %s · method %s · generation %s · %s games · %v", p.Config.Game, p.Config.Method,
			count(p.Checkpoint.Generation), count(p.Checkpoint.Games), p.Elapsed.Round(100*time.Millisecond)),
	}
	if p.Config.StartFrom != "" {
		s.Facts += " · started from " + p.Config.StartFrom
	}
	const mostNamed = 40
	s.Undetermined = tuner.DescribeUndetermined(p.Config.Space, p.Checkpoint.UndeterminedNames(p.Config.Space), mostNamed)
	if r := p.Result; r != nil {
		s.Exact, s.Ended = r.Deterministic, r.Ended.Sentence()
		s.HeldOut, s.Verdict, s.Conclusion = count(r.Tuned.Games), r.Gain.Verdict, r.Conclusion()
		s.Scores = []scoreCard{newScoreCard("start", r.Start.Estimate), newScoreCard("tuned", r.Tuned.Estimate), newScoreCard("change", r.Gain.Estimate)}
		for i, score := range []tuner.Score{r.Start, r.Tuned} {
			if s.Scores[i].Unplayed = score.Games == 0; score.Match != nil {
				s.Scores[i].Match = score.Describe()
			}
		}
		if r.Gain.Mean > 0 {
			s.Scores[2].Mean = "+" + s.Scores[2].Mean
		}
		s.Warnings = append(s.Warnings, r.Warnings...)
	}
	if boundsWarning != "" && !slices.Contains(s.Warnings, boundsWarning) { // a result has it already
		s.Warnings = append(s.Warnings, boundsWarning)
	}
	return s
}

// StartPlayed is for a summary that has scores.
func (s summary) StartPlayed() bool { return !s.Scores[0].Unplayed }

func newScoreCard(name string, estimate stats.Estimate) scoreCard {
	mean, low, high := estimate.Rounded()
	return scoreCard{Name: name, Mean: mean, Low: low, High: high}
}

func count(n int) string { return stats.Fixed(float64(n), 0) }
