package main

import (
	"strings"
	"testing"

	"github.com/heurtune/heurtune/heuristics"
)

// around returns an entry whose losses lie within 4 of a median.
func around(problem, tuner, setting string, loss float64) entry {
	e := entry{key: key{problem, 1000, tuner, setting}}
	for i := range runsEach {
		e.Scores = append(e.Scores, -loss+float64(i-runsEach/2))
	}
	return e
}

func example() (suite, *ledger) {
	s := suite{losses: true, extra: column{"Ratio", row.ratioText}, contenders: []contender{
		{name: "ga"}, {name: "steps", setting: "long", peer: true}, {name: "steps", setting: "short", peer: true}, {name: "start"},
	}}
	done := &ledger{entries: map[key]entry{}}
	for i, loss := range []float64{10, 20, 21, 40} {
		name := []string{"f1-2", "f2-2", "f3-2", "f4-2"}[i]
		s.problems = append(s.problems, problem{name: name, budgets: []int{1000}, space: make(heuristics.Space, 2)})
		for _, e := range []entry{around(name, "ga", "", loss), around(name, "steps", "long", 30), around(name, "steps", "short", 20), around(name, "start", "", 15)} {
			done.entries[e.key] = e
		}
	}
	return s, done
}

func TestATableShowsLossesAsWellAsWins(t *testing.T) {
	s, done := example()
	want := "Of 4 rows, `ga` is ahead of the best peer in 1 (significantly in 1), level in 1, and behind in 2 (significantly in 1).\n" + `
| Problem | Games | ga | steps | start | ga against the best peer | Ratio |
|---|--:|--:|--:|--:|---|---|
| f1-2 | 1,000 | **10** | 20 (short) | 15 | ahead, significantly | 0.50 |
| f2-2 | 1,000 | 20 | 20 (short) | **15** | level | 1 |
| f3-2 | 1,000 | 21 | 20 (short) | **15** | behind | 1.1 |
| f4-2 | 1,000 | 40 | 20 (short) | **15** | behind, significantly | 2.0 |
`
	if got := s.text(done); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	s.tallied = true
	if got, want := s.text(done), "| 2 | 1,000 | 1 | 2 | 1 | f4 |\n| All |  | 1 | 2 | 1 |  |\n"; !strings.HasSuffix(got, want) {
		t.Errorf("got\n%s\nwant at its end\n%s", got, want)
	}
}

func TestChangesListsOnlySignificantOnes(t *testing.T) {
	_, done := example()
	slight, worse := around("f3-2", "ga", "", 20), around("f4-2", "ga", "", 20)
	got := changes(map[key]entry{slight.key: slight, worse.key: worse}, done)
	if !strings.HasSuffix(got, "\n\n- behind, significantly: f4-2, 1000 games, ga: from -20 to -40\n") {
		t.Errorf("got\n%s", got)
	}
}

func TestFillReplacesOnlyItsOwnPart(t *testing.T) {
	const page = "a\n<!-- x -->\nold\n<!-- /x -->\nb\n"
	if got, err := fill(page, "x", "new\n"); err != nil || got != "a\n<!-- x -->\nnew\n\n<!-- /x -->\nb\n" {
		t.Errorf("got %q, %v", got, err)
	}
	if _, err := fill(page, "y", "new\n"); err == nil {
		t.Error("a page with no place for y was accepted")
	}
}
