package export

import (
	"testing"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/results"
)

func TestUCILines(t *testing.T) {
	file := results.WeightsFile{Weights: []results.Weight{
		{Name: "King Safety", Value: 120}, {Name: "Ratio", Value: 0.75}, {Name: "Mood", Choice: heuristics.Literal{Text: "Very Calm", IsString: true}},
	}}
	const want = "setoption name King Safety value 120\nsetoption name Ratio value 0.75\nsetoption name Mood value Very Calm\n"
	if got, err := writeUCI(file); err != nil || got != want {
		t.Errorf("got %q, %v", got, err)
	}
	for _, name := range []string{"draw value", "a\nquit"} {
		if got, err := writeUCI(results.WeightsFile{Weights: []results.Weight{{Name: name}}}); err == nil {
			t.Errorf("got %q", got)
		}
	}
}
