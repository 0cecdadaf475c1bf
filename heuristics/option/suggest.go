package option

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// Suggest answers an unknown name: with the nearest valid one if it is near,
// and with the valid ones.
func Suggest(name string, valid []string) string {
	const mostListed = 12
	if len(valid) == 0 {
		return "there are none"
	}
	listed := "valid: " + strings.Join(valid[:min(len(valid), mostListed)], ", ")
	if len(valid) > mostListed {
		listed += fmt.Sprintf(" and %d more", len(valid)-mostListed)
	}
	if near := nearest(name, valid); near != "" {
		return fmt.Sprintf("did you mean %q? (%s)", near, listed)
	}
	return listed
}

func nearest(name string, valid []string) string {
	const longestName = 200
	if name == "" || len(name) > longestName {
		return ""
	}
	best, fewestEdits := "", max(2, utf8.RuneCountInString(name)/2)+1
	for _, candidate := range valid {
		edits := distance(strings.ToLower(name), strings.ToLower(candidate))
		if edits < fewestEdits {
			best, fewestEdits = candidate, edits
		}
	}
	return best
}

// distance counts edits, and two swapped letters as one.
func distance(a, b string) int {
	edits := levenshtein.ComputeDistance(a, b)
	if edits == 2 && slices.Equal(slices.Sorted(slices.Values([]rune(a))), slices.Sorted(slices.Values([]rune(b)))) {
		return 1
	}
	return edits
}

// SomeOf lists the first few items, and counts the rest.
func SomeOf(items []string, most int) string {
	if len(items) <= most {
		return strings.Join(items, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(items[:most], ", "), len(items)-most)
}
