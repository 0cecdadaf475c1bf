package export

import (
	"slices"
	"strings"

	"github.com/heurtune/heurtune/results/export/internal/scan"
)

var (
	asUnderscores      = strings.NewReplacer(".", "_", "-", "_", " ", "_", "[", "_", "]", "")
	withoutPunctuation = strings.NewReplacer(".", "", "-", "", " ", "", "_", "")
)

// matchNames tries whole names in any letter case, and then, for the weights
// still without a site, names without their punctuation: max_corner as maxCorner.
func (f *finder) matchNames() {
	f.named = make([][]scan.Site, len(f.weights))
	f.spelled = map[string]bool{}
	for _, name := range f.Names {
		f.spelled[name] = f.hasSpelling(name)
	}
	taken := make([]bool, len(f.sites))
	for _, spelling := range []*strings.Replacer{strings.NewReplacer(), asUnderscores, withoutPunctuation} {
		key := func(name string) string { return strings.ToLower(spelling.Replace(name)) }
		seekers := map[string][]int{}
		for weight := range f.weights {
			if name, _ := f.wanted(weight); f.trusted(weight, f.named[weight]) == nil {
				seekers[key(name)] = append(seekers[key(name)], weight)
			}
		}
		for i, site := range f.sites {
			// The longest match wins, so that "king.safety" is not also "safety".
			for _, name := range endings(site.Name) {
				if weights := seekers[key(name)]; weights != nil && !taken[i] {
					f.claim(site, name, weights)
					taken[i] = true
					break
				}
			}
		}
	}
}

// endings returns "a.b.c", "b.c" and "c": the name, and then its last few parts.
func endings(name string) []string {
	const most = 6
	var found []string
	for dot := len(name); len(found) < most; {
		if dot = strings.LastIndexByte(name[:dot], '.'); dot < 0 {
			break
		}
		found = append(found, name[dot+1:])
	}
	found = append(found, name)
	slices.Reverse(found)
	return found
}

// claim gives a site to the weights that seek its name. Letter case counts if
// the user gave the name, and between weights that differ in nothing else.
func (f *finder) claim(site scan.Site, name string, weights []int) {
	for _, weight := range weights {
		wanted, given := f.wanted(weight)
		if wanted == name || len(weights) == 1 && (!given || !f.spelled[wanted]) {
			f.named[weight] = append(f.named[weight], site)
			return
		}
	}
}

func (f *finder) hasSpelling(name string) bool {
	return slices.ContainsFunc(f.sites, func(s scan.Site) bool { return s.Name == name || strings.HasSuffix(s.Name, "."+name) })
}
