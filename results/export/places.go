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
}

// finder pairs weights with sites.
type finder struct {
	Target
	sites   []scan.Site
	weights []string
	cells   [][]int
	// named has the sites that bear each weight's name, and the matrix's last.
	named [][]scan.Site

	places   []place
	missing  []string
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

var (
	asUnderscores      = strings.NewReplacer(".", "_", "-", "_", " ", "_")
	withoutPunctuation = strings.NewReplacer(".", "", "-", "", " ", "", "_", "")
)

// matchNames tries whole names in any letter case, and then, for the weights
// still without a site, names without their punctuation: max_corner as maxCorner.
func (f *finder) matchNames() {
	f.named = make([][]scan.Site, len(f.weights))
	taken := make([]bool, len(f.sites))
	for _, spelling := range []*strings.Replacer{strings.NewReplacer(), asUnderscores, withoutPunctuation} {
		key := func(name string) string { return strings.ToLower(spelling.Replace(name)) }
		seekers := map[string][]int{}
		for weight := range f.weights {
			if name, _ := f.wanted(weight); f.named[weight] == nil {
				seekers[key(name)] = append(seekers[key(name)], weight)
			}
		}
		for i, site := range f.sites {
			// The longest match wins, so that "king.safety" is not also "safety".
			for name, more := site.Name, !taken[i]; more; _, name, more = strings.Cut(name, ".") {
				if weights := seekers[key(name)]; weights != nil {
					f.claim(site, name, weights)
					taken[i] = true
					break
				}
			}
		}
	}
}

// claim gives a site to the weights that seek its name. Letter case counts if
// the user gave the name, and between weights that differ in nothing else.
func (f *finder) claim(site scan.Site, name string, weights []int) {
	for _, weight := range weights {
		wanted, given := f.wanted(weight)
		if wanted == name || len(weights) == 1 && (!given || !f.hasSpelling(wanted)) {
			f.named[weight] = append(f.named[weight], site)
			return
		}
	}
}

func (f *finder) hasSpelling(name string) bool {
	return slices.ContainsFunc(f.sites, func(s scan.Site) bool { return s.Name == name || strings.HasSuffix(s.Name, "."+name) })
}

func (f *finder) placeScalar(weight int) {
	sites := f.named[weight]
	// "empty = count(board)" is no rival of the constant.
	if numeric := filter(sites, func(s scan.Site) bool { return s.Numeric || s.Rows != nil && !s.List }); numeric != nil {
		sites = numeric
	}
	switch name := f.weights[weight]; {
	case len(sites) == 0:
		f.missing = append(f.missing, name)
	case len(sites) > 1:
		f.problemf("%s is ambiguous, as the file sets %s; rename all but one, or choose with --prefix or --name %[1]s=NAME", name, listSites(sites))
	case sites[0].List:
		f.problemf("%s (line %d) is a list, but the weight %s is one number", sites[0].Name, sites[0].Line, name)
	case sites[0].Rows == nil:
		f.problemf("%s (line %d) %s; give it a number of its own", sites[0].Name, sites[0].Line, sites[0].Obstacle)
	default:
		f.places = append(f.places, place{sites[0].Rows[0][0], weight, sites[0].Name})
	}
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

func (f *finder) reportMissing() {
	if f.missing == nil {
		return
	}
	var wanted, present []string
	for _, name := range f.missing {
		sought, _ := f.wanted(slices.Index(f.weights, name))
		wanted = append(wanted, sought)
	}
	for _, site := range filter(f.sites, func(s scan.Site) bool { return s.Rows != nil && !s.List }) {
		present = append(present, site.Name)
	}
	advice := fmt.Sprintf("add what is missing, give the file's own names with --prefix or --name %s=NAME, or leave weights out with --skip", f.missing[0])
	if prefix := likelyPrefix(f.missing, present); prefix != "" && prefix != f.Prefix {
		advice = "try --prefix " + prefix
	}
	f.problemf("found no number for %s; %s", phrase.SomeOf(wanted, 8), advice)
}

// likelyPrefix returns a prefix under which the file has all the weights, or "".
func likelyPrefix(weights, present []string) string {
	lower := map[string]bool{}
	for _, name := range present {
		lower[strings.ToLower(name)] = true
	}
	for _, name := range present {
		prefix := name[:max(len(name)-len(weights[0]), 0)]
		if !slices.ContainsFunc(weights, func(weight string) bool { return !lower[strings.ToLower(prefix+weight)] }) {
			return prefix
		}
	}
	return ""
}
