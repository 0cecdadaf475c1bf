package source

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/option"
	"github.com/heurtune/heurtune/heuristics/source/internal/scan"
)

// Entry is a number or a table that a file gives a name.
type Entry struct {
	// Table has the shortest name under which [Find] finds it. Its shape is empty for one number.
	heuristics.Table
	File   string
	Line   int
	Values []float64
	// Integer says that the code needs whole numbers, or has had only those.
	Integer bool
	// PassedOver says why it is not taken for a weight. Then Name is its whole path.
	PassedOver string
}

// IsSource reports whether a file's extension is that of a language or of a format of settings.
func IsSource(name string) bool { return scan.Knows(name) }

// Survey lists the likely weights of files, and the numbers that it passes over.
// With patterns, it lists what they match. A * in one stands for any text and a ? for
// one letter; a pattern without either takes its number whatever speaks against that.
func Survey(files []File, patterns []string) ([]Entry, error) {
	sites, err := scanFiles(files, waysToRead(files)[0])
	if err != nil {
		return nil, err
	}
	s := survey{finder: finder{Search: Search{configured: true}, files: files, sites: sites}, patterns: patterns}
	s.matched, s.taken = make([]bool, len(patterns)), map[[2]int]bool{}
	for _, pattern := range patterns {
		text := strings.NewReplacer(`\*`, ".*", `\?`, ".").Replace(regexp.QuoteMeta(strings.ToValidUTF8(pattern, "?")))
		s.matchers = append(s.matchers, regexp.MustCompile(`(?:^|\.)`+text+`($|[.\[])`))
	}
	// A marker comes first, as it renames a number that has a name already.
	for _, site := range slices.Concat(filter(sites, func(s site) bool { return s.Marked }), filter(sites, func(s site) bool { return !s.Marked })) {
		s.consider(site)
	}
	if i := slices.Index(s.matched, false); i >= 0 {
		return nil, fmt.Errorf("no number is called %.60q; %s", patterns[i], option.Suggest(strings.Trim(patterns[i], "*?"), s.present))
	}
	s.chooseNames()
	slices.SortStableFunc(s.entries, func(a, b *entry) int { return (a.site.file-b.site.file)<<32 + a.Line - b.Line })
	entries := make([]Entry, len(s.entries))
	for i, e := range s.entries {
		if entries[i] = e.Entry; e.PassedOver != "" {
			entries[i].Name = e.site.Path
		}
	}
	return entries, nil
}

type survey struct {
	finder
	patterns []string
	matchers []*regexp.Regexp
	matched  []bool
	// present has the names of all numbers.
	present []string
	entries []*entry
	// taken has the numbers of the entries so far, and markers their markers.
	taken   map[[2]int]bool
	markers []string
}

type entry struct {
	Entry
	site site
	// names are those not yet tried, the shortest first.
	names []string
}

// bearable returns the most doubt with which a site is taken, and whether it is asked for at all.
func (s *survey) bearable(site site) (level scan.Level, isAsked bool) {
	names := s.namesOf(site)
	for i, matcher := range s.matchers {
		if slices.ContainsFunc(names, matcher.MatchString) {
			s.matched[i], isAsked, level = true, true, max(level, scan.Doubtful)
			if slices.Contains(names, s.patterns[i]) {
				level = scan.Contrary
			}
		}
	}
	return level, isAsked || s.patterns == nil
}

func (s *survey) consider(site site) {
	items := site.Items()
	plainItems := slices.DeleteFunc(slices.Clone(items), func(item *scan.Site) bool { return item.Cells == nil })
	isPartly := site.Cells == nil && 2*len(plainItems) > len(items) || len(site.Sizes) > len(heuristics.Table{}.Shape)
	if site.Cells == nil && !isPartly && !site.Marked && (!site.Numeric || !site.Constant) {
		return
	}
	s.present = append(s.present, site.Name)
	switch level, isAsked := s.bearable(site); {
	case !isAsked, site.Marked && slices.Contains(s.markers, site.Name):
		s.take(site)
	case site.Doubt.Level > level:
		// The variables of functions are too many to tell of.
		if !site.Local || site.Doubt.Level == scan.Unlikely || s.patterns != nil {
			s.entries = append(s.entries, &entry{Entry: s.describe(site, site.Doubt.Reason), site: site})
		}
	case isPartly:
		for i, item := range items {
			s.add(site.with(item), s.namesOf(site), fmt.Sprintf("[%d]", i))
		}
	default:
		s.add(site, s.namesOf(site), "")
	}
}

func (s site) with(part *scan.Site) site { return site{part, s.file} }

// take reports whether a site's numbers are free, and keeps those of a marker for it.
// A number goes by its end, since a sign before it may or may not be read as its own.
func (s *survey) take(site site) (free bool) {
	end := func(l scan.Literal) [2]int {
		return [2]int{site.file, l.Start + len(strings.TrimRight(l.Text, ") \t"))}
	}
	if site.Marked && site.Cells != nil {
		s.markers, s.taken[end(site.Cells[0])] = append(s.markers, site.Name), true
	}
	return site.Marked || !slices.ContainsFunc(site.Cells, func(l scan.Literal) bool { return s.taken[end(l)] })
}

func (s *survey) add(site site, names []string, index string) {
	e := &entry{Entry: s.describe(site, site.Obstacle), site: site}
	switch isFree := s.take(site); {
	case !isFree && !site.List:
		return // it is listed under its marker's name
	case !isFree:
		e.PassedOver = "has a marker on one of its numbers"
	case slices.ContainsFunc(e.Values, math.IsNaN):
		e.PassedOver = "has a leading zero, which may make it octal"
	case len(site.Sizes) > len(e.Shape):
		e.PassedOver = fmt.Sprintf("has more than %d dimensions; list its parts, such as %s[0]", len(e.Shape), site.Name)
	}
	// A name as short as "mg" or "P" says little without the one before it.
	const tooShort = 3
	for i, name := range slices.Backward(names) {
		if len(name) > tooShort || i == 0 || site.Path == name {
			e.names = append(e.names, name+index)
		}
	}
	s.entries = append(s.entries, e)
}

func (s *survey) describe(site site, passedOver string) Entry {
	e := Entry{File: s.files[site.file].Name, Line: site.Line, PassedOver: passedOver, Integer: true}
	if copy(e.Shape[:], site.Sizes); site.List && site.Sizes == nil {
		e.Shape[0] = 1
	}
	for _, l := range site.Cells {
		e.Values, e.Integer = append(e.Values, l.Value), e.Integer && l.Value == math.Trunc(l.Value)
	}
	e.Integer = e.Integer && slices.ContainsFunc(site.Cells, scan.Literal.StaysWhole)
	return e
}

// chooseNames lengthens each name until it leads to its own numbers, whatever their values.
func (s *survey) chooseNames() {
	for again := true; again; {
		bearers, space := map[string]int{}, heuristics.Space{}
		for _, e := range s.entries {
			switch {
			case e.PassedOver != "":
			case e.names == nil:
				e.PassedOver = `shares its name with another number; put the comment "tune: NAME" after it`
			case len(space)+len(e.Values) > heuristics.MaxWeights:
				e.PassedOver = fmt.Sprintf("would pass the limit of %d weights", heuristics.MaxWeights)
			default:
				e.Name = e.names[0]
				if bearers[e.Name]++; bearers[e.Name] == 1 {
					space = append(space, e.cells()...)
				}
			}
		}
		found := s.locate(space)
		again = false
		for _, e := range s.entries {
			if e.PassedOver == "" && (bearers[e.Name] > 1 && e.Name != e.site.Path || !e.isAt(found)) {
				e.names, again = append([]string(nil), e.names[1:]...), true
			}
		}
	}
}

func (e *entry) cells() heuristics.Space {
	unknown := heuristics.Weight{Name: e.Name, Start: math.NaN()}
	if e.Shape[0] == 0 {
		return heuristics.Space{unknown}
	}
	return e.Cells(unknown)
}

// locate returns the name of the weight that is found at each place.
func (s *survey) locate(space heuristics.Space) map[[2]int]string {
	f, found := finder{Search: s.Search, files: s.files, sites: s.sites, space: space}, map[[2]int]string{}
	f.run()
	for _, p := range f.places {
		found[[2]int{p.file, p.from}] = space[p.Weight].Name
	}
	return found
}

func (e *entry) isAt(found map[[2]int]string) bool {
	return slices.EqualFunc(e.cells(), e.site.Cells, func(w heuristics.Weight, l scan.Literal) bool { return found[[2]int{e.site.file, l.Start}] == w.Name })
}
