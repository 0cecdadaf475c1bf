package source

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/option"
	"github.com/heurtune/heurtune/heuristics/source/internal/scan"
)

// finder pairs weights with sites.
type finder struct {
	Search
	files []File
	space heuristics.Space
	sites []site
	// named has the sites that bear each name that is sought, and addressed those at each address.
	named, addressed map[string][]site
	// recorded has the names under which places in the files were recorded.
	recorded []string

	places   []place
	missing  []request
	problems []string
}

// request is a weight or a table, and what is known of its place.
type request struct {
	heuristics.Group
	// sought is the name to look for, and given says that the user gave it outright.
	sought string
	given  bool
	// address is its recorded place, or "".
	address string
}

func (f *finder) run() {
	var singles, tables []request
	for i, w := range f.space {
		singles = append(singles, f.request(heuristics.Group{Table: heuristics.Table{Name: w.Name}, Places: []int{i}}))
	}
	for _, table := range f.space.Tables() {
		tables = append(tables, f.request(table))
	}
	all := slices.Concat(singles, tables)
	if f.checkOptions(all); f.problems != nil {
		return
	}
	f.matchNames(all)
	f.matchAddresses(singles)
	covered := map[int]bool{}
	for _, table := range tables {
		cellByCell := f.placeTable(table, singles)
		for _, weight := range table.Places {
			covered[weight] = !cellByCell
		}
	}
	for weight, single := range singles {
		if !covered[weight] && !containsFold(f.Skip, single.Name) {
			f.placeSingle(single)
		}
	}
	f.reportMissing()
	f.checkPlaces()
}

func (f *finder) request(g heuristics.Group) request {
	for key, name := range f.Names {
		if strings.EqualFold(key, g.Name) {
			return request{Group: g, sought: name, given: true}
		}
	}
	return request{Group: g, sought: f.Prefix + g.Name, given: f.configured}
}

func (f *finder) problemf(format string, args ...any) {
	f.problems = append(f.problems, fmt.Sprintf(format, args...))
}

func containsFold(names []string, name string) bool {
	return slices.ContainsFunc(names, func(other string) bool { return strings.EqualFold(other, name) })
}

func (f *finder) checkOptions(all []request) {
	names := make([]string, len(all))
	for i, r := range all {
		names[i] = r.Name
	}
	for _, name := range slices.Concat(f.Skip, slices.Sorted(maps.Keys(f.Names))) {
		if !containsFold(names, name) {
			f.problemf("unknown weight %.60q; %s", name, option.Suggest(name, names))
		}
	}
}

// checkPlaces also puts them in order.
func (f *finder) checkPlaces() {
	if f.places == nil && f.problems == nil {
		f.problemf("there is no weight to write")
	}
	slices.SortFunc(f.places, func(a, b place) int { return cmp.Or(a.file-b.file, a.from-b.from) })
	for i := 1; i < len(f.places); i++ {
		if a, b := f.places[i-1], f.places[i]; a.file == b.file && a.to > b.from {
			f.problemf("%s and %s are the same number, on line %d", f.space[a.Weight].Name, f.space[b.Weight].Name, b.Line)
		}
	}
}

func (f *finder) placeSingle(r request) {
	weight, sites := r.Places[0], f.candidates(r)
	if marked := filter(sites, func(s site) bool { return s.Marked }); marked != nil {
		f.placeMarked(weight, marked)
		return
	}
	if sites == nil && f.standsElsewhere(r) {
		return
	}
	isNumber := f.space[weight].Choices.Numeric()
	switch sites = f.choose(r, competing(r, f.trusted(r, sites), isNumber)); {
	case len(sites) == 0:
		f.missing = append(f.missing, r)
	case len(sites) > 1:
		f.problemf("%s is ambiguous, as the file sets %s; %s", r.Name, f.listSites(sites), f.howToChoose(r, sites))
	default:
		f.placeValue(weight, sites[0], isNumber)
	}
}

// competing drops the sites that are no rivals of a plain constant: a list, and a
// computed value such as "empty = count(board)". But a constant that is spelled
// as the weight is hides those that are spelled otherwise, whatever its value.
func competing(r request, sites []site, isNumber bool) []site {
	isPlain := func(s site) bool { return !s.List && (s.Numeric || s.Cells != nil || !isNumber && s.Word != nil) }
	spelled := filter(sites, func(s site) bool { return s.bears(r.sought) })
	if !slices.ContainsFunc(spelled, isPlain) && slices.ContainsFunc(spelled, func(s site) bool { return s.Constant }) {
		return spelled
	}
	return preferring(sites, isPlain)
}

func (f *finder) placeValue(weight int, s site, isNumber bool) {
	switch name := f.space[weight].Name; {
	case s.Word != nil && !isNumber:
		f.add(weight, s, place{word: s.Word, from: s.Word.Start, Place: Place{Line: s.Word.Line, Text: s.Word.Text, Value: math.NaN()}})
	case s.Cells != nil && !s.List:
		f.addNumber(weight, s)
	case !isNumber:
		f.problemf("%s (%s) is not set to a plain string or boolean; give it one, or %s", s.Name, f.where(s), f.howToSkip(name))
	case s.List:
		f.problemf("%s (%s) is a list, but the weight %s is one number; %s[0] is its first", s.Name, f.where(s), name, s.Name)
	default:
		f.problemf("%s (%s) %s; give it a number of its own", s.Name, f.where(s), s.Obstacle)
	}
}

// placeMarked writes to every number with the weight's marker.
func (f *finder) placeMarked(weight int, marked []site) {
	for _, s := range marked {
		if first := marked[0]; s.Cells != nil && first.Cells != nil && s.Cells[0].Value != first.Cells[0].Value {
			f.problemf("the numbers marked %s differ, on %s and %s; give each a name of its own", s.Name, f.where(first), f.where(s))
			return
		}
		f.placeValue(weight, s, true)
	}
}

func (f *finder) addNumber(weight int, s site) {
	l := s.Cells[0]
	f.add(weight, s, place{literal: l, from: l.Start, Place: Place{Line: l.Line, Text: l.Text, Value: l.Value, Integer: l.Integral(), Unsigned: l.Type.Unsigned}})
}

func (f *finder) add(weight int, s site, p place) {
	p.Weight, p.File, p.Name, p.Address = weight, f.files[s.file].Name, s.Name, f.addressOf(s)
	p.file, p.to = s.file, p.from+len(p.Text)
	f.places = append(f.places, p)
}

// choose narrows several sites down by the evidence for each.
func (f *finder) choose(r request, sites []site) []site {
	if r.given {
		sites = preferring(sites, func(s site) bool { return s.Path == r.sought })
		sites = preferring(sites, func(s site) bool { return s.Name == r.sought })
	}
	// The start cannot choose between sites of one address, which could not be recorded.
	if atStart := filter(sites, func(s site) bool { return f.holdsStart(r, s) }); len(atStart) == 1 {
		sites = filter(sites, func(s site) bool { return s.Path == atStart[0].Path && s.file == atStart[0].file })
	}
	return preferring(sites, func(s site) bool { return !s.Neighbour })
}

// trusted drops the sites that the code uses as it would use no weight, such as
// counters and indexes. If that leaves no number, it keeps those that were
// recorded or that the user named.
func (f *finder) trusted(r request, sites []site) []site {
	bearable := scan.Unlikely
	if !f.space[r.Places[0]].Choices.Numeric() {
		bearable = scan.Doubtful // a switch is no part of a score
	}
	kept := filter(sites, func(s site) bool { return s.Doubt.Level <= bearable || f.holdsStart(r, s) })
	if len(kept) == len(sites) || slices.ContainsFunc(kept, func(s site) bool { return s.Cells != nil || s.Numeric || s.Constant && !r.given && r.address == "" }) {
		return kept
	}
	return filter(sites, func(s site) bool { return r.address != "" || r.given && (!f.configured || s.bears(r.sought)) })
}

// holdsStart reports whether a site has the start values, and could hardly have
// them by chance. The more doubt there is, the rarer the values must be.
func (f *finder) holdsStart(r request, s site) bool {
	common := 1.0
	if s.Doubt.Level == scan.Contrary && !s.List {
		common = 9
	}
	return slices.EqualFunc(r.Places, s.Cells, func(weight int, l scan.Literal) bool { return f.space[weight].Start == l.Value }) &&
		slices.ContainsFunc(s.Cells, func(l scan.Literal) bool { return math.Abs(l.Value) > common || l.Value != math.Trunc(l.Value) })
}

func filter(sites []site, keep func(site) bool) (kept []site) {
	for _, s := range sites {
		if keep(s) {
			kept = append(kept, s)
		}
	}
	return kept
}

// preferring is [filter], unless that leaves nothing.
func preferring(sites []site, keep func(site) bool) []site {
	if kept := filter(sites, keep); kept != nil {
		return kept
	}
	return sites
}
