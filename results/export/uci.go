package export

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/heurtune/heurtune/results"
)

func writeUCI(f results.WeightsFile) (string, error) {
	var text strings.Builder
	for _, w := range f.Weights {
		w.Integer = true // A whole number gets no point, which an option of type spin may refuse.
		if slices.Contains(strings.Fields(w.Name), "value") || strings.ContainsFunc(w.Name+plain(w), unicode.IsControl) {
			return "", fmt.Errorf("UCI has no quoting, so a setoption line cannot hold %.60q with the value %.60q", w.Name, plain(w))
		}
		fmt.Fprintf(&text, "setoption name %s value %s\n", w.Name, plain(w))
	}
	return text.String(), nil
}
