package export

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/results"
	"github.com/heurtune/heurtune/results/export/internal/scan"
)

// placeTable finds the array with a table's name and shape. whole is the table's
// place in f.weights. It reports whether the cells have constants of their own;
// a file that has one must have them all.
func (f *finder) placeTable(table heuristics.Group, whole int) (hasScalars bool) {
	if f.skipped(whole) {
		return false
	}
	hasScalars = slices.ContainsFunc(table.Places, func(weight int) bool { return f.named[weight] != nil })
	if slices.ContainsFunc(cellsOf(f.file, table), func(w results.Weight) bool { return !w.IsNumber() }) {
		if !hasScalars {
			f.problemf("%s is a table of choices, and only numbers can go into an array; use --skip %[1]s", table.Name)
		}
		return hasScalars
	}
	sites := filter(f.named[whole], func(s scan.Site) bool { return fits(s, table) })
	name, given := f.wanted(whole)
	subject := "the table " + table.Name
	if isPosition(f.file, table) {
		// A built-in game names this table, so the user's file cannot be expected to.
		if subject = "the positional weights"; sites == nil && !given && !hasScalars {
			sites = f.shapedLike(table)
		}
	}
	otherUses := explainOtherUses(sites)
	switch sites = f.choose(whole, f.trusted(whole, sites)); {
	case len(sites) == 1:
		f.placeCells(sites[0], table)
	case len(sites) > 1:
		f.problemf("the %s literal for %s is ambiguous, as the file has %s; choose with --name %s=NAME", describeSizes(table.Dimensions()), subject, listSites(sites), table.Name)
	case given:
		f.problemf("found no %s literal of plain numbers called %s%s", describeSizes(table.Dimensions()), name, f.explainMisfit(table, whole))
	case !hasScalars:
		f.problemf("found no %s literal of plain numbers for %s%s; add one, name it with --name %s=%s, or use --skip %[4]s",
			describeSizes(table.Dimensions()), subject, cmp.Or(otherUses, f.explainMisfit(table, whole)), table.Name, f.likelyArray(table))
	}
	return hasScalars
}

// sizesOf returns a table's dimensions as a [scan.Site] has them.
func sizesOf(table heuristics.Group) []int {
	return slices.DeleteFunc(table.Dimensions(), func(length int) bool { return length == 1 })
}

// fits also takes an array whose last dimensions are written as one list: an
// 8x8 table fits a list of 64.
func fits(s scan.Site, table heuristics.Group) bool {
	sizes, outer := sizesOf(table), max(len(s.Sizes)-1, 0)
	return s.List && len(s.Cells) == table.Size() && len(s.Sizes) <= len(sizes) && slices.Equal(s.Sizes[:outer], sizes[:outer])
}

// shapedLike returns the arrays that are written or declared with the table's shape.
func (f *finder) shapedLike(table heuristics.Group) []scan.Site {
	return filter(f.sites, func(s scan.Site) bool {
		return fits(s, table) && (slices.Equal(s.Sizes, sizesOf(table)) || strings.Join(s.Shape, "x") == describeSizes(table.Dimensions()))
	})
}

func (f *finder) likelyArray(table heuristics.Group) string {
	if sites := filter(f.shapedLike(table), func(s scan.Site) bool { return s.OtherUse == "" }); len(sites) == 1 {
		return sites[0].Name
	}
	return "NAME"
}

// explainMisfit says what is wrong with the first site that has the table's name.
func (f *finder) explainMisfit(table heuristics.Group, whole int) string {
	if f.named[whole] == nil {
		return ""
	}
	site := f.named[whole][0]
	what := strings.Replace(site.Obstacle, "a plain number", "a regular array of them", 1)
	switch {
	case len(site.Cells) == 1:
		what = "is one number"
	case len(site.Sizes) == 1:
		what = fmt.Sprintf("has %d numbers, not %d", len(site.Cells), table.Size())
	case site.List:
		what = "is " + describeSizes(site.Sizes)
	}
	return fmt.Sprintf(" (%.60s on line %d %s)", site.Name, site.Line, what)
}

func describeSizes(sizes []int) string {
	if len(sizes) == 1 {
		return strconv.Itoa(sizes[0]) + "-element"
	}
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(sizes), "[]"), " ", "x")
}

func (f *finder) placeCells(site scan.Site, table heuristics.Group) {
	// An array with an inferred type holds fractions if any of its cells has a point.
	isReal := slices.ContainsFunc(site.Cells, func(l scan.Literal) bool { return !l.Integral() })
	table.Name = site.Name
	for i, literal := range site.Cells {
		if isReal && literal.Type.Domain == scan.Inferred {
			literal.Type = scan.Type{Domain: scan.Real}
		}
		if weight := table.Places[i]; !f.skipped(weight) {
			f.places = append(f.places, place{Literal: literal, weight: weight, name: table.CellName(i), cell: true})
		}
	}
}
