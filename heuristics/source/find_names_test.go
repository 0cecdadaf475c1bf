package source

import (
	"slices"
	"strings"
	"testing"
)

func TestALongPathHasFewEndings(t *testing.T) {
	if got := endings(strings.Repeat("a.", 1000) + "b"); len(got) != 7 || !slices.Equal(got[:2], []string{"b", "a.b"}) {
		t.Errorf("got %d endings", len(got))
	}
}
