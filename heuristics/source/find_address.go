package source

import (
	"path/filepath"
	"slices"
	"strings"
)

func (f *finder) addressOf(s site) string { return f.files[s.file].Name + ":" + s.Path }

// matchAddresses gives the requests their recorded places. Those say nothing of
// a file that was not tuned, such as a port to another language.
func (f *finder) matchAddresses(singles []request) {
	var tuned []string
	for _, w := range f.space {
		if file, _, ok := strings.Cut(w.Place, ":"); ok && !slices.Contains(tuned, file) {
			tuned = append(tuned, file)
		}
	}
	recordedAs := make([]string, len(f.files))
	for i, file := range f.files {
		name := file.Name
		if absolute, err := filepath.Abs(name); err == nil && !f.configured {
			name = absolute // The command may run in a subfolder.
		}
		if recordedAs[i] = sameFile(name, tuned); recordedAs[i] != "" {
			f.recorded = append(f.recorded, recordedAs[i])
		}
	}
	if f.recorded == nil {
		return
	}
	f.addressed = map[string][]site{}
	for _, s := range f.sites {
		address := recordedAs[s.file] + ":" + s.Path
		f.addressed[address] = append(f.addressed[address], s)
	}
	for i, w := range f.space {
		if r := &singles[i]; f.configured || !r.given && f.Prefix == "" {
			r.address = w.Place
		}
	}
	// A weight that was passed on the command line has no place in a tuned file.
	for _, g := range f.space.Groups() {
		isNamed := f.request(g).given || slices.ContainsFunc(g.Places, func(weight int) bool { return singles[weight].given })
		if f.space[g.Places[0]].Place == "" && !isNamed && f.Prefix == "" {
			f.Skip = append(slices.Clip(f.Skip), g.Name)
		}
	}
}

// sameFile returns the one of names whose path ends most like that of name, or
// "" if none has its last part or two have as much.
func sameFile(name string, names []string) (best string) {
	parts, longest := strings.Split(filepath.ToSlash(filepath.Clean(name)), "/"), 0
	for _, other := range names {
		others, shared := strings.Split(other, "/"), 0
		for shared < min(len(parts), len(others)) && parts[len(parts)-1-shared] == others[len(others)-1-shared] {
			shared++
		}
		// Of two that share as much, one that ends there is the better.
		if shared *= 2; shared == 2*len(others) {
			shared++
		}
		if shared > longest {
			best, longest = other, shared
		} else if shared == longest {
			best = ""
		}
	}
	return best
}

// standsElsewhere reports whether a weight was tuned in a file that is not at hand.
func (f *finder) standsElsewhere(r request) bool {
	file, _, _ := strings.Cut(r.address, ":")
	return !f.configured && r.address != "" && !slices.Contains(f.recorded, file)
}
