package show

import (
	"fmt"
	"io"
	"slices"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/tuner"
	"github.com/heurtune/heurtune/tuner/stats"
)

const exactHeading = "Exact scores, since the program is deterministic"

// Result writes start against tuned, with a plain verdict.
func Result(w io.Writer, info heuristics.Info, space heuristics.Space, result tuner.Result) {
	const mostNamed = 3
	fmt.Fprintln(w)
	heading := fmt.Sprintf("On %s held-out games", Count(result.Tuned.Games))
	if info.Deterministic {
		heading = exactHeading
	}
	Paragraph(w, heading+goalNote(info)+":")
	scoreTable(w, info, [][]string{
		scoreRow("start", result.Start),
		scoreRow("tuned", result.Tuned),
		scoreRow("change", tuner.Score{Games: result.Tuned.Games, Estimate: result.Gain.Estimate}),
	})
	for _, sentence := range []string{result.Conclusion(), result.Ended.Sentence(), tuner.DescribeUndetermined(space, result.Undetermined, mostNamed)} {
		if sentence != "" {
			Paragraph(w, sentence)
		}
	}
	details(w, []string{"start", "tuned"}, []tuner.Score{result.Start, result.Tuned})
	for _, warning := range result.Warnings {
		fmt.Fprintln(w)
		Paragraph(w, "Warning: "+warning+".")
	}
}

// Score writes how one set of weights did.
func Score(w io.Writer, info heuristics.Info, score tuner.Score) {
	Paragraph(w, fmt.Sprintf("%s: %s%s", info.Metric, describe(info, score.Estimate, score.Games), goalNote(info)))
	if score.Match != nil {
		Paragraph(w, score.Describe())
	}
	details(w, []string{""}, []tuner.Score{score})
}

// Comparison writes each set's score, and each later set's difference from the first.
func Comparison(w io.Writer, info heuristics.Info, names []string, scores []tuner.Score, differences []tuner.Difference) {
	games := scores[len(scores)-1].Games
	heading, alike := "On the same "+Plural(games, "game"), "is not significantly different from"
	if info.Deterministic {
		heading, alike = exactHeading, "scores the same as"
	}
	Paragraph(w, heading+goalNote(info)+":")
	var rows [][]string
	for i, name := range names {
		rows = append(rows, scoreRow(name, scores[i]))
	}
	scoreTable(w, info, rows)
	fmt.Fprintln(w)
	for i, difference := range differences {
		verdict := map[tuner.Verdict]string{
			tuner.Better: "is better than", tuner.Worse: "is worse than", tuner.Unclear: alike,
		}[difference.Verdict]
		Paragraph(w, fmt.Sprintf("%s %s %s: the difference is %s.", names[i+1], verdict, names[0], describe(info, difference.Estimate, games)))
	}
	details(w, names, scores)
}

// Sequential writes how a sequential test of one set of weights against another ended.
func Sequential(w io.Writer, info heuristics.Info, names []string, score tuner.Score, test tuner.SPRT) {
	Paragraph(w, names[1]+" against "+names[0]+":")
	Score(w, info, score)
	verdict := "is undecided"
	if accepted := slices.Index([]string{"h0", "h1"}, test.Verdict); accepted >= 0 {
		verdict = fmt.Sprintf("accepts H%d (%v Elo rather than %v)", accepted, test.Elo[accepted], test.Elo[1-accepted])
	}
	fmt.Fprintln(w)
	Paragraph(w, fmt.Sprintf("After %s the test %s: the LLR is %.2f, with bounds of %.2f and %.2f.", Plural(test.Games, "pair"), verdict, test.LLR, test.Bounds[0], test.Bounds[1]))
}

func goalNote(info heuristics.Info) string {
	if info.Minimize {
		return " (lower is better)"
	}
	return ""
}

func describe(info heuristics.Info, e stats.Estimate, games int) string {
	if info.Deterministic {
		return stats.Number(e.Mean)
	}
	return Estimate(e, games)
}

// scoreTable leaves out the intervals where scores are exact.
func scoreTable(w io.Writer, info heuristics.Info, rows [][]string) {
	heading := []string{"", info.Metric, "95% interval", "Elo", "won/drawn/lost"}
	columns := len(rows[0])
	rows = slices.Insert(rows, 0, heading)
	for i, row := range rows {
		if rows[i] = append(row, "", "")[:columns]; info.Deterministic {
			rows[i] = slices.Delete(rows[i], 2, 3)
		}
	}
	Table(w, rows)
}

func scoreRow(name string, score tuner.Score) []string {
	mean, low, high := score.Rounded()
	row := []string{name, mean, low + " to " + high}
	switch score.Games {
	case 0:
		return []string{name, mean, "the opponent", "0", "not played"}
	case 1:
		row = []string{name, stats.Number(score.Mean), "unknown"}
	}
	if m := score.Match; m != nil {
		row = append(row, m.Rating(), Count(m.Wins)+"/"+Count(m.Draws)+"/"+Count(m.Losses))
	}
	return row
}

// details writes the measures and exact figures, with a column for each score.
func details(w io.Writer, names []string, scores []tuner.Score) {
	var rows [][]string
	set := func(label string, column int, text string) {
		at := slices.IndexFunc(rows, func(row []string) bool { return row[0] == label })
		if at < 0 {
			at, rows = len(rows), append(rows, append([]string{label}, slices.Repeat([]string{"-"}, len(scores))...))
		}
		rows[at][1+column] = text
	}
	for column, score := range scores {
		for _, measure := range score.Measures {
			if measure.Group == "" {
				set(measure.Label, column, measurement(measure))
			}
		}
		for _, figure := range score.Exact {
			set(figure.Label, column, stats.Fixed(figure.Value, 4))
		}
	}
	// A tile that nobody reaches says nothing.
	rows = slices.DeleteFunc(rows, func(row []string) bool {
		return !slices.ContainsFunc(row[1:], func(text string) bool { return text != stats.Percent(0) })
	})
	if len(rows) == 0 {
		return
	}
	if len(names) > 1 {
		rows = slices.Insert(rows, 0, append([]string{""}, names...))
	}
	fmt.Fprintln(w)
	Table(w, rows)
}

func measurement(m tuner.Measurement) string {
	if m.Rate {
		return stats.Percent(m.Mean)
	}
	return stats.Number(m.Mean)
}
