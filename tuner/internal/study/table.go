package main

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/heurtune/heurtune/tuner/stats"
)

// text returns the suite's results as Markdown.
func (s suite) text(done *ledger) string {
	rows := s.rows(done)
	if s.tallied {
		return tally(rows)
	}
	var names []string
	for _, c := range s.contenders {
		names = append(names, c.name)
	}
	names = slices.Compact(names)
	last := []column{{names[0] + " against the best peer", func(r row) string { return string(r.verdict()) }}}
	if s.extra.title != "" {
		last = append(last, s.extra)
	}
	header := append([]string{"Problem", "Games"}, names...)
	for _, c := range last {
		header = append(header, c.title)
	}
	text := count(names[0], rows) + "\n" + line(header...) + "|---" + strings.Repeat("|--:", len(names)+1) + strings.Repeat("|---", len(last)) + "|\n"
	for _, r := range rows {
		cells := []string{r.problem.name, whole(r.budget)}
		for _, name := range names {
			cells = append(cells, s.cell(r, name))
		}
		for _, c := range last {
			if cells = append(cells, ""); r.verdict() != unplayed {
				cells[len(cells)-1] = c.text(r)
			}
		}
		text += line(cells...)
	}
	return text
}

// cell is a tuner's median, in bold if it is the row's best.
func (s suite) cell(r row, name string) string {
	e, played := r.entries[name]
	if !played {
		return ""
	}
	text := s.number(e)
	// Comparing the texts treats alike what a reader sees alike.
	if best := slices.MaxFunc(slices.Collect(maps.Values(r.entries)), byMedian); s.number(best) == text {
		text = "**" + text + "**"
	}
	if e.Setting != "" {
		text += " (" + e.Setting + ")"
	}
	return text
}

func byMedian(a, b entry) int { return cmp.Compare(a.median(), b.median()) }

func (s suite) number(e entry) string {
	if s.losses {
		return fmt.Sprintf("%.3g", math.Abs(e.median()))
	}
	return stats.Number(e.median())
}

func count(ours string, rows []row) string {
	n := verdicts(rows)
	return fmt.Sprintf("Of %d rows, `%s` is ahead of the best peer in %d (significantly in %d), level in %d, and behind in %d (significantly in %d).\n",
		len(rows), ours, n[ahead]+n[farAhead], n[farAhead], n[level], n[behind]+n[farBehind], n[farBehind])
}

func verdicts(rows []row) map[verdict]int {
	counts := map[verdict]int{}
	for _, r := range rows {
		counts[r.verdict()]++
	}
	return counts
}

// tally counts the verdicts for each number of weights and each budget.
func tally(rows []row) string {
	text := line("Weights", "Evaluations", "Won", "Tied", "Lost", "Lost on") + "|--:|--:|--:|--:|--:|---|\n"
	add := func(weights, budget, lost string, rows []row) {
		n := verdicts(rows)
		text += line(weights, budget, whole(n[farAhead]), whole(n[ahead]+n[level]+n[behind]), whole(n[farBehind]), lost)
	}
	groups := map[[2]int][]row{}
	for _, r := range rows {
		group := [2]int{len(r.problem.space), r.budget}
		groups[group] = append(groups[group], r)
	}
	for _, group := range slices.SortedFunc(maps.Keys(groups), func(a, b [2]int) int { return slices.Compare(a[:], b[:]) }) {
		var lost []string
		for _, r := range groups[group] {
			if function, _, _ := strings.Cut(r.problem.name, "-"); r.verdict() == farBehind {
				lost = append(lost, function)
			}
		}
		add(whole(group[0]), whole(group[1]), strings.Join(lost, ", "), groups[group])
	}
	add("All", "", "", rows)
	return text
}

// changes lists the entries that differ significantly from earlier ones.
func changes(before map[key]entry, done *ledger) string {
	var lines []string
	for k, earlier := range before {
		if v := judge(done.entries[k], earlier); v == farAhead || v == farBehind {
			lines = append(lines, fmt.Sprintf("- %s: %v: from %.5g to %.5g\n", v, k, earlier.median(), done.entries[k].median()))
		}
	}
	slices.Sort(lines)
	return "## Against the earlier results\n\n" + strings.Join(lines, "")
}

func line(cells ...string) string { return "| " + strings.Join(cells, " | ") + " |\n" }

func whole(n int) string { return stats.Fixed(float64(n), 0) }

func (r row) shareText() string {
	switch share := r.share(); {
	case math.IsInf(share, 1):
		return "> 1"
	case share <= stages[0]:
		return fmt.Sprintf("≤ %.2f", math.Ceil(100*stages[0])/100)
	default:
		return fmt.Sprintf("%.2f", share)
	}
}

// ratioText divides the default's loss by the best peer's.
func (r row) ratioText() string {
	if r.verdict() == level {
		return "1"
	}
	ratio := math.Abs(r.ours.median() / r.best.median())
	if math.IsInf(ratio, 1) {
		return "∞"
	}
	return stats.Fixed(ratio, stats.Decimals(ratio, 2))
}
