package main

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/heurtune/heurtune/tuner/stats"
)

// printTable writes the study as Markdown, with the highest median of each row in bold.
func printTable(w io.Writer, rows []row) {
	header := []string{"Problem", "Games"}
	for _, c := range contenders {
		header = append(header, c.name)
	}
	header = append(header, "ga against the best peer", "Share of its games")
	printCells(w, header)
	fmt.Fprintf(w, "|---%s|---|--:|\n", strings.Repeat("|--:", len(contenders)+1))
	verdicts, halved := map[string]int{}, 0
	for _, r := range rows {
		cells := []string{r.label(), stats.Fixed(float64(r.budget), 0)}
		for _, median := range r.medians {
			cell := stats.Number(median)
			if median == slices.Max(r.medians) {
				cell = "**" + cell + "**"
			}
			cells = append(cells, cell)
		}
		printCells(w, append(cells, r.verdict(), r.shareText()))
		if verdicts[r.verdict()]++; r.share <= 0.5 {
			halved++
		}
	}
	fmt.Fprintf(w, "\nOf %d: %v; half the games or fewer in %d.\n", len(rows), verdicts, halved)
}

func printCells(w io.Writer, cells []string) { fmt.Fprintf(w, "| %s |\n", strings.Join(cells, " | ")) }

func (r row) label() string {
	if r.problem.unseen {
		return r.problem.name + " †"
	}
	return r.problem.name
}

func (r row) verdict() string {
	verdict := "behind"
	switch {
	case r.ahead():
		verdict = "ahead"
	case r.medians[0] == r.medians[r.best]:
		verdict = "level"
	}
	if r.significant() {
		return verdict + ", significantly"
	}
	return verdict
}

func (r row) shareText() string {
	switch {
	case math.IsInf(r.share, 1):
		return "> 1"
	case r.share <= stages[0]:
		return fmt.Sprintf("≤ %.2f", math.Ceil(100*stages[0])/100)
	default:
		return fmt.Sprintf("%.2f", r.share)
	}
}
