package export

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/heurtune/heurtune/heuristics/option"
	"github.com/heurtune/heurtune/results/export/internal/scan"
	"github.com/heurtune/heurtune/results/internal/matrix"
	"github.com/heurtune/heurtune/results/internal/phrase"
)

// place is a number in the user's file that stands for a weight.
type place struct {
	scan.Literal
	weight int
	name   string
	cell   bool // of the matrix
}

// finder pairs weights with sites.
type finder struct {
	Target
	sites   []scan.Site
	weights []string
	cells   [][]int
	// named has the sites that bear each weight's name. Its last entry has those
	// that bear the matrix's name.
	named [][]scan.Site
	// spelled says of each name in Names whether the file has it in that letter case.
	spelled map[string]bool

	places   []place
	missing  []int
	problems []string
}

func findPlaces(sites []scan.Site, weights []string, target Target) ([]place, []string) {
	f := finder{Target: target, sites: sites, weights: weights, cells: matrix.Find(weights)}
	if f.cells != nil {
		f.weights = append(slices.Clone(weights), matrix.Name)
	}
	if f.checkOptions(); f.problems != nil {
		return nil, f.problems
	}
	f.matchNames()
	covered := f.placeMatrix()
	for weight := range weights {
		if !covered[weight] && !f.skipped(weight) {
			f.placeScalar(weight)
		}
	}
	f.reportMissing()
	if f.places == nil && f.problems == nil {
		f.problemf("there is no weight to write")
	}
	return f.places, f.problems
}

func (f *finder) problemf(format string, args ...any) {
	f.problems = append(f.problems, fmt.Sprintf(format, args...))
}

func containsFold(names []string, name string) bool {
	return slices.ContainsFunc(names, func(other string) bool { return strings.EqualFold(other, name) })
}

func (f *finder) checkOptions() {
	for _, name := range slices.Concat(f.Skip, slices.Sorted(maps.Keys(f.Names))) {
		if !containsFold(f.weights, name) {
			f.problemf("unknown weight %.60q; %s", name, option.Suggest(name, f.weights))
		}
	}
}

func (f *finder) skipped(weight int) bool { return containsFold(f.Skip, f.weights[weight]) }

// wanted returns the name to look for, and whether the user gave it outright.
func (f *finder) wanted(weight int) (name string, given bool) {
	for key, name := range f.Names {
		if strings.EqualFold(key, f.weights[weight]) {
			return name, true
		}
	}
	return f.Prefix + f.weights[weight], false
}

func (f *finder) placeScalar(weight int) {
	sites := f.trusted(weight, f.named[weight])
	// A computed value, such as "empty = count(board)", does not compete with a constant.
	if numeric := filter(sites, func(s scan.Site) bool { return s.Numeric || s.Rows != nil && !s.List }); numeric != nil {
		sites = numeric
	}
	// --name can choose "empty" over "self.empty".
	if name, given := f.wanted(weight); given {
		if exact := filter(sites, func(s scan.Site) bool { return s.Name == name }); exact != nil {
			sites = exact
		}
	}
	switch name := f.weights[weight]; {
	case len(sites) == 0:
		f.missing = append(f.missing, weight)
	case len(sites) > 1:
		f.problemf("%s is ambiguous, as the file sets %s; rename all but one, or choose with --prefix or --name %[1]s=NAME", name, listSites(sites))
	case sites[0].List:
		f.problemf("%s (line %d) is a list, but the weight %s is one number", sites[0].Name, sites[0].Line, name)
	case sites[0].Rows == nil:
		f.problemf("%s (line %d) %s; give it a number of its own", sites[0].Name, sites[0].Line, sites[0].Obstacle)
	default:
		f.places = append(f.places, place{Literal: sites[0].Rows[0][0], weight: weight, name: sites[0].Name})
	}
}

// trusted drops the sites that the code uses as it would use no weight, such as
// counters. It keeps them if the user gave their name and no other site has a
// number.
func (f *finder) trusted(weight int, sites []scan.Site) []scan.Site {
	kept := filter(sites, func(s scan.Site) bool { return s.OtherUse == "" })
	hasNumber := slices.ContainsFunc(kept, func(s scan.Site) bool { return s.Rows != nil || s.Numeric })
	if _, given := f.wanted(weight); hasNumber || len(kept) == len(sites) {
		return kept
	} else if given {
		return sites
	}
	return nil
}

func filter(sites []scan.Site, keep func(scan.Site) bool) (kept []scan.Site) {
	for _, site := range sites {
		if keep(site) {
			kept = append(kept, site)
		}
	}
	return kept
}

func listSites(sites []scan.Site) string {
	listed := make([]string, len(sites))
	for i, site := range sites {
		listed[i] = site.Name + " on line " + strconv.Itoa(site.Line)
	}
	return phrase.SomeOf(listed, 4)
}
