package source

import (
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	asUnderscores      = strings.NewReplacer(".", "_", "-", "_", " ", "_", "[", "_", "]", "")
	withoutPunctuation = strings.NewReplacer(".", "", "-", "", " ", "", "_", "")
	lastIndex          = regexp.MustCompile(`^(.+)\[(\d{1,9})\]$`)
)

// candidates returns the sites that a request's address or name leads to.
func (f *finder) candidates(r request) []site {
	named := lookUp(f.named, r.sought)
	if r.address == "" {
		return named
	}
	return slices.Concat(filter(named, func(s site) bool { return s.Marked }), filter(lookUp(f.addressed, r.address), func(s site) bool { return !s.Marked }))
}

// lookUp takes "name[2]" as an item of a list if there is such a list.
func lookUp(sites map[string][]site, name string) (found []site) {
	if parts := lastIndex.FindStringSubmatch(name); parts != nil {
		index, _ := strconv.Atoi(parts[2])
		for _, list := range lookUp(sites, parts[1]) {
			if item, ok := list.Item(index); ok {
				found = append(found, site{item, list.file})
			}
		}
	}
	if found == nil {
		return sites[name]
	}
	return found
}

// matchNames tries whole names in any letter case, and then, for the names
// still without a site, names without their punctuation: max_corner as maxCorner.
func (f *finder) matchNames(all []request) {
	f.named = map[string][]site{}
	seekers, spelled := withLists(all), map[string]bool{}
	names := make([][]string, len(f.sites))
	for i, s := range f.sites {
		names[i] = f.namesOf(s)
		for _, name := range names[i] {
			spelled[name] = true
		}
	}
	for _, spelling := range []*strings.Replacer{strings.NewReplacer(), asUnderscores, withoutPunctuation} {
		key := func(name string) string { return strings.ToLower(spelling.Replace(name)) }
		byKey := map[string][]request{}
		for _, r := range seekers {
			if f.trusted(r, f.named[r.sought]) == nil {
				byKey[key(r.sought)] = append(byKey[key(r.sought)], r)
			}
		}
		for i, s := range f.sites {
			// The longest match wins, so that "king.safety" is not also "safety".
			if at := slices.IndexFunc(names[i], func(name string) bool { return byKey[key(name)] != nil }); at >= 0 {
				f.claim(s, names[i][at], byKey[key(names[i][at])], spelled)
				names[i] = nil
			}
		}
	}
}

// withLists returns a request for each name, and for each list that a name is an item of.
func withLists(all []request) (seekers []request) {
	seen := map[string]bool{}
	for _, r := range all {
		for !seen[r.sought] {
			seen[r.sought], seekers = true, append(seekers, r)
			if parts := lastIndex.FindStringSubmatch(r.sought); parts != nil {
				r.sought = parts[1]
			}
		}
	}
	return seekers
}

// claim gives a site to the request that seeks its name. Letter case counts if
// the user gave the name, and between weights that differ in nothing else.
func (f *finder) claim(s site, name string, requests []request, spelled map[string]bool) {
	for _, r := range requests {
		if r.sought == name || len(requests) == 1 && (!r.given || !spelled[r.sought]) {
			f.named[r.sought] = append(f.named[r.sought], s)
			return
		}
	}
}

// namesOf returns all that a site can be called, the longest first. Among
// several files, a name may start with its file's, less the extension.
func (f *finder) namesOf(s site) []string {
	if s.Marked {
		return []string{s.Name}
	}
	whole := s.Path
	if name := path.Base(f.files[s.file].Name); len(f.files) > 1 {
		whole = strings.TrimSuffix(name, path.Ext(name)) + "." + whole
	}
	names := slices.Concat(endings(whole), endings(s.Name))
	slices.SortStableFunc(names, func(a, b string) int { return len(b) - len(a) })
	return slices.Compact(names)
}

// endings returns "c", "b.c" and "a.b.c": the last few parts of a name, and then all of it.
func endings(name string) (found []string) {
	const most = 6
	for dot := len(name); len(found) < most; {
		if dot = strings.LastIndexByte(name[:dot], '.'); dot < 0 {
			break
		}
		found = append(found, name[dot+1:])
	}
	return append(found, name)
}

// bears reports whether name is a name of the site, letter for letter.
func (s site) bears(name string) bool {
	return strings.HasSuffix("."+s.Path, "."+name) || strings.HasSuffix("."+s.Name, "."+name)
}
