package export

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/heurtune/heurtune/heuristics/option"
	"github.com/heurtune/heurtune/results"
	"github.com/heurtune/heurtune/results/export/internal/scan"
	"github.com/heurtune/heurtune/results/internal/phrase"
)

// place is a value in the user's file that stands for a weight.
type place struct {
	scan.Literal
	// word is set for a string or a boolean. Literal then only says where it is.
	word   *scan.Word
	weight int
	name   string
	cell   bool // of an array
}

// finder pairs weights with sites.
type finder struct {
	Target
	file  results.WeightsFile
	sites []scan.Site
	// weights has the names of the file's weights, and then those of its tables.
	weights []string
	// named has the sites that bear each of those names.
	named [][]scan.Site
	// spelled says of each name in Names whether the file has it in that letter case.
	spelled map[string]bool

	places   []place
	missing  []int
	problems []string
}

func findPlaces(sites []scan.Site, file results.WeightsFile, target Target) ([]place, []string) {
	f := finder{Target: target, file: file, sites: sites, weights: file.Names()}
	tables := file.Space().Tables()
	for _, table := range tables {
		f.weights = append(f.weights, table.Name)
	}
	if f.checkOptions(); f.problems != nil {
		return nil, f.problems
	}
	f.matchNames()
	covered := map[int]bool{}
	for i, table := range tables {
		hasScalars := f.placeTable(table, len(file.Weights)+i)
		for _, weight := range table.Places {
			covered[weight] = !hasScalars
		}
	}
	for weight, w := range file.Weights {
		switch {
		case covered[weight] || f.skipped(weight):
		case w.IsNumber():
			f.placeScalar(weight)
		default:
			f.placeChoice(weight)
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
	if numeric := filter(sites, func(s scan.Site) bool { return s.Numeric || s.Cells != nil && !s.List }); numeric != nil {
		sites = numeric
	}
	switch site, ok := f.only(weight, sites); {
	case !ok:
	case site.List:
		f.problemf("%s (line %d) is a list, but the weight %s is one number", site.Name, site.Line, f.weights[weight])
	case site.Cells == nil:
		f.problemf("%s (line %d) %s; give it a number of its own", site.Name, site.Line, site.Obstacle)
	default:
		f.places = append(f.places, place{Literal: site.Cells[0], weight: weight, name: site.Name})
	}
}

// only returns a weight's one site, or else notes that it has none or several.
func (f *finder) only(weight int, sites []scan.Site) (site scan.Site, ok bool) {
	switch sites = f.choose(weight, sites); len(sites) {
	case 1:
		return sites[0], true
	case 0:
		f.missing = append(f.missing, weight)
	default:
		f.problemf("%s is ambiguous, as the file sets %s; rename all but one, or choose with --prefix or --name %[1]s=NAME", f.weights[weight], listSites(sites))
	}
	return site, false
}

// choose lets --name pick "empty" over "self.empty".
func (f *finder) choose(weight int, sites []scan.Site) []scan.Site {
	if name, given := f.wanted(weight); given {
		if exact := filter(sites, func(s scan.Site) bool { return s.Name == name }); exact != nil {
			return exact
		}
	}
	return sites
}

// trusted drops the sites that the code uses as it would use no weight, such as
// counters. It keeps them if the user gave their name and no other site has a
// number.
func (f *finder) trusted(weight int, sites []scan.Site) []scan.Site {
	kept := filter(sites, func(s scan.Site) bool { return s.OtherUse == "" })
	hasNumber := slices.ContainsFunc(kept, func(s scan.Site) bool { return s.Cells != nil || s.Numeric })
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
