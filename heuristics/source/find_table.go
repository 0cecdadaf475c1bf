package source

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/source/internal/scan"
)

// placeTable finds the array with a table's name and shape. It reports whether
// the cells are to be found one by one instead: by their recorded places, or as
// constants of their own, of which a file that has one must have them all.
func (f *finder) placeTable(table request, singles []request) (cellByCell bool) {
	first := f.space[table.Places[0]]
	switch {
	case containsFold(f.Skip, table.Name):
		return false
	case singles[table.Places[0]].address != "" && (f.configured || !table.given):
		return f.keptItsSize(table)
	}
	hasScalars := slices.ContainsFunc(table.Places, func(weight int) bool { return f.named[singles[weight].sought] != nil })
	if slices.ContainsFunc(table.Places, func(weight int) bool { return !f.space[weight].Choices.Numeric() }) {
		if !hasScalars {
			f.problemf("%s is a table of choices, and only numbers can go into an array; %s", table.Name, f.howToSkip(table.Name))
		}
		return hasScalars
	}
	sites := filter(f.candidates(table), func(s site) bool { return fits(s, table.Table) })
	subject, shape := "the table "+table.Name, describeSizes(table.Dimensions())
	if first.Table.Name == "" {
		// A built-in game names this table, so the user's file cannot be expected to.
		if subject = "the positional weights"; sites == nil && !table.given && !hasScalars {
			sites = f.shapedLike(table.Table)
		}
	}
	doubts := f.explainDoubts(sites)
	switch sites = f.choose(table, f.trusted(table, sites)); {
	case len(sites) == 1:
		f.placeCells(sites[0], table)
	case len(sites) > 1:
		f.problemf("the %s literal for %s is ambiguous, as the file has %s; %s", shape, subject, f.listSites(sites), f.howToChoose(table, sites))
	case table.given && (!f.configured || !hasScalars):
		f.problemf("found no %s literal of plain numbers called %s%s", shape, table.sought, f.explainMisfit(table))
	case !hasScalars:
		f.problemf("found no %s literal of plain numbers for %s%s; add one, name it with --name %s=%s, or use --skip %[4]s",
			shape, subject, cmp.Or(doubts, f.explainMisfit(table)), table.Name, f.likelyArray(table.Table))
	}
	return hasScalars
}

// keptItsSize checks the array in which a table's cells were recorded, since a
// new element would shift the others.
func (f *finder) keptItsSize(table request) bool {
	address, last := f.space[table.Places[0]].Place, f.space[table.Places[len(table.Places)-1]].Place
	for strings.HasSuffix(address, "]") && !strings.HasPrefix(last, address) {
		address = address[:max(strings.LastIndexByte(address, '['), 0)]
	}
	arrays := lookUp(f.addressed, address)
	if arrays == nil || slices.ContainsFunc(arrays, func(s site) bool { return len(s.Numbers()) == table.Size() && s.Cells != nil }) {
		return true
	}
	f.problemf("%s (%s) no longer has just the %d numbers that were tuned; restore it, or %s", arrays[0].Name, f.where(arrays[0]), table.Size(), f.howToSkip(table.Name))
	return false
}

// sizesOf returns a table's dimensions as a [scan.Site] has them.
func sizesOf(table heuristics.Table) []int {
	return slices.DeleteFunc(table.Dimensions(), func(length int) bool { return length == 1 })
}

// fits also takes an array whose last dimensions are written as one list, and
// the reverse: an 8x8 table fits a list of 64, and an 8x16 table 8x8 pairs.
func fits(s site, table heuristics.Table) bool {
	sizes := sizesOf(table)
	outer := max(min(len(s.Sizes), len(sizes))-1, 0)
	return s.List && len(s.Cells) == table.Size() && (len(s.Sizes) <= len(sizes) || len(sizes) == len(table.Shape)) && slices.Equal(s.Sizes[:outer], sizes[:outer])
}

// shapedLike returns the arrays that are written or declared with the table's
// shape, but no pattern of zeros and ones, which would be a piece or a board.
func (f *finder) shapedLike(table heuristics.Table) []site {
	return filter(f.sites, func(s site) bool {
		isPattern := !slices.ContainsFunc(s.Cells, func(l scan.Literal) bool { return l.Text != "0" && l.Text != "1" })
		return fits(s, table) && (!isPattern || s.Doubt.Level >= scan.Doubtful) &&
			(slices.Equal(s.Sizes, sizesOf(table)) || strings.Join(s.Shape, "x") == describeSizes(table.Dimensions()))
	})
}

func (f *finder) likelyArray(table heuristics.Table) string {
	if sites := filter(f.shapedLike(table), func(s site) bool { return s.Doubt.Level < scan.Doubtful }); len(sites) == 1 {
		return sites[0].Name
	}
	return "NAME"
}

// explainMisfit says what is wrong with the first site that has the table's name.
func (f *finder) explainMisfit(table request) string {
	sites := f.candidates(table)
	if sites == nil {
		return ""
	}
	s := sites[0]
	what := strings.Replace(s.Obstacle, "a plain number", "a regular array of them", 1)
	switch {
	case len(s.Cells) == 1:
		what = "is one number"
	case len(s.Sizes) == 1:
		what = fmt.Sprintf("has %d numbers, not %d", len(s.Cells), table.Size())
	case s.Cells != nil:
		what = "is " + describeSizes(s.Sizes)
	}
	return fmt.Sprintf(" (%.60s on %s %s)", s.Name, f.where(s), what)
}

func describeSizes(sizes []int) string {
	if len(sizes) == 1 {
		return strconv.Itoa(sizes[0]) + "-element"
	}
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(sizes), "[]"), " ", "x")
}

func (f *finder) placeCells(array site, table request) {
	written := table.Table
	written.Name = array.Name
	for i, cell := range array.Numbers() {
		if weight := table.Places[i]; !containsFold(f.Skip, f.space[weight].Name) {
			cell.Name = written.CellName(i)
			f.addNumber(weight, site{cell, array.file})
		}
	}
}
