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
func Result(w io.Writer, info heuristics.Info, result tuner.Result) {
	const mostNamed = 3
	fmt.Fprintln(w)
	heading := fmt.Sprintf("On %s held-out games", Count(result.Tuned.Games))
	if info.Deterministic {
		heading = exactHeading
	}
	Paragraph(w, heading+goalNote(info)+":")
	scoreTable(w, info, [][]string{
		estimateRow("start", result.Start.Estimate, result.Start.Games),
		estimateRow("tuned", result.Tuned.Estimate, result.Tuned.Games),
		estimateRow("change", result.Gain.Estimate, result.Tuned.Games),
	})
	for _, sentence := range []string{result.Conclusion(), result.Ended.Sentence(), tuner.DescribeUndetermined(result.Undetermined, mostNamed)} {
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
	details(w, []string{""}, []tuner.Score{score})
}

// Comparison writes each set's score, and each later set's difference from the first.
func Comparison(w io.Writer, info heuristics.Info, names []string, scores []tuner.Score, differences []tuner.Difference) {
	heading, alike := "On the same "+Plural(scores[0].Games, "game"), "is not significantly different from"
	if info.Deterministic {
		heading, alike = exactHeading, "scores the same as"
	}
	Paragraph(w, heading+goalNote(info)+":")
	var rows [][]string
	for i, name := range names {
		rows = append(rows, estimateRow(name, scores[i].Estimate, scores[i].Games))
	}
	scoreTable(w, info, rows)
	fmt.Fprintln(w)
	for i, difference := range differences {
		verdict := map[tuner.Verdict]string{
			tuner.Better: "is better than", tuner.Worse: "is worse than", tuner.Unclear: alike,
		}[difference.Verdict]
		Paragraph(w, fmt.Sprintf("%s %s %s: the difference is %s.", names[i+1], verdict, names[0], describe(info, difference.Estimate, scores[0].Games)))
	}
	details(w, names, scores)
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
	rows = slices.Insert(rows, 0, []string{"", info.Metric, "95% interval"})
	if info.Deterministic {
		for i, row := range rows {
			rows[i] = row[:2]
		}
	}
	Table(w, rows)
}

func estimateRow(name string, e stats.Estimate, games int) []string {
	if games == 1 {
		return []string{name, stats.Number(e.Mean), "unknown"}
	}
	mean, low, high := e.Rounded()
	return []string{name, mean, low + " to " + high}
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
			set(measure.Label, column, measurement(measure))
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
