package copies

import (
	"path/filepath"
	"regexp"
	"strings"
)

var (
	// A path starts after a flag such as -I, after file://, or after a sign that ends no name or variable.
	beforePath = regexp.MustCompile(`(?:(?:^|[\s"'\x60=:;,<>(\[{@!|&])(?:-\w)?|://)$`)
	// What follows makes it a longer name, or leads out of the folder again.
	otherPath = regexp.MustCompile(`^(?:[\pL\pN_.~+-]|[/\\]\.\.)`)
)

// pathFinder finds a folder's absolute path in a text, with or without its links.
type pathFinder struct{ spellings *regexp.Regexp }

func newPathFinder(folder string) pathFinder {
	pattern := regexp.QuoteMeta(folder)
	if resolved, err := filepath.EvalSymlinks(folder); err == nil {
		pattern += "|" + regexp.QuoteMeta(resolved)
	}
	spellings := regexp.MustCompile(pattern)
	spellings.Longest()
	return pathFinder{spellings}
}

// redirect turns each path to the folder, or into it, to another.
func (p pathFinder) redirect(text, to string) string {
	const context = 4
	var moved strings.Builder
	done := 0
	for _, at := range p.spellings.FindAllStringIndex(text, -1) {
		if home := filepath.Dir(to); len(home) > at[1]-at[0] && strings.HasPrefix(text[at[0]:], home) {
			continue // The copies themselves may lie in the folder.
		}
		// With more context than the pattern can match, ^ is the true start of the text.
		if beforePath.MatchString(text[max(at[0]-context, 0):at[0]]) && !otherPath.MatchString(text[at[1]:min(at[1]+context, len(text))]) {
			moved.WriteString(text[done:at[0]] + to)
			done = at[1]
		}
	}
	return moved.String() + text[done:]
}

// Within returns path as seen from folder, if it lies there.
func Within(folder, path string) (string, bool) {
	name, err := filepath.Rel(folder, path)
	return name, err == nil && filepath.IsLocal(name)
}
