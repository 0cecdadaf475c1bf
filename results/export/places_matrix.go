package export

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/heurtune/heurtune/results/export/internal/scan"
	"github.com/heurtune/heurtune/results/internal/matrix"
)

// placeMatrix finds the literal for the positional weights: the one named
// "position", or else the file's only one of that shape. It returns the weights
// that need no constants of their own; a file that has one must have them all.
func (f *finder) placeMatrix() (covered map[int]bool) {
	if f.cells == nil {
		return nil
	}
	whole, weights := len(f.weights)-1, slices.Concat(f.cells...)
	hasScalars := slices.ContainsFunc(weights, func(weight int) bool { return f.named[weight] != nil })
	covered = map[int]bool{}
	for _, weight := range weights {
		covered[weight] = !hasScalars || f.skipped(whole)
	}
	if f.skipped(whole) {
		return covered
	}
	sites := filter(f.named[whole], func(s scan.Site) bool { return f.isMatrix(s) || f.isFlat(s) })
	name, given := f.wanted(whole)
	if sites == nil && !given && !hasScalars {
		sites = filter(f.sites, func(s scan.Site) bool { return f.isMatrix(s) || f.isFlat(s) && slices.Equal(s.Shape, f.shape()) })
	}
	otherUses := explainOtherUses(sites)
	sites = f.trusted(whole, sites)
	switch shape := f.shape()[0] + "x" + f.shape()[1]; {
	case len(sites) == 1:
		f.placeCells(sites[0])
	case len(sites) > 1:
		f.problemf("the %s literal for the positional weights is ambiguous, as the file has %s; choose with --name %s=NAME", shape, listSites(sites), matrix.Name)
	case given:
		f.problemf("found no %s literal of plain numbers called %s", shape, name)
	case !hasScalars:
		f.problemf("found no %s literal of plain numbers for the positional weights%s; add one, name it with --name %s=NAME, or use --skip %[3]s",
			shape, otherUses, matrix.Name)
	}
	return covered
}

func (f *finder) shape() []string {
	return []string{strconv.Itoa(len(f.cells)), strconv.Itoa(len(f.cells[0]))}
}

func (f *finder) isMatrix(s scan.Site) bool {
	return slices.EqualFunc(s.Rows, f.cells, func(row []scan.Literal, cells []int) bool { return len(row) == len(cells) })
}

func (f *finder) isFlat(s scan.Site) bool {
	return len(s.Rows) == 1 && len(s.Rows[0]) == len(f.cells)*len(f.cells[0])
}

func (f *finder) placeCells(site scan.Site) {
	literals, columns := slices.Concat(site.Rows...), len(f.cells[0])
	// An array with an inferred type holds fractions if any of its cells has a point.
	isReal := slices.ContainsFunc(literals, func(l scan.Literal) bool { return !l.Integral() })
	for i, literal := range literals {
		if isReal && literal.Type.Domain == scan.Inferred {
			literal.Type = scan.Type{Domain: scan.Real}
		}
		if weight := f.cells[i/columns][i%columns]; !f.skipped(weight) {
			f.places = append(f.places, place{literal, weight, fmt.Sprintf("%s[%d][%d]", site.Name, i/columns, i%columns), true})
		}
	}
}
