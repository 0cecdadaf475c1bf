package uci

import (
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/heurtune/heurtune/heuristics"
)

func TestDefaultsComeFromTheEngine(t *testing.T) {
	t.Parallel()
	const none = heuristics.Unbounded
	style := heuristics.Weight{Name: "Style", Start: 7, Max: 100, Integer: true}
	ratio := heuristics.Weight{Name: "Ratio", Start: 0.75, Min: -none, Max: none}
	stated := heuristics.Space{
		{Name: "Style", Start: math.NaN()}, {Name: "Ratio"}, {Name: "null move"}, {Name: "Mood"},
		{Name: "Hash", Choices: heuristics.ChoicesOf(1, 2)}, // which lack the engine's default
	}
	want := heuristics.Space{
		style, ratio,
		{Name: "null move", Start: 1, Min: -none, Max: none, Choices: heuristics.ChoicesOf(false, true)},
		{Name: "Mood", Start: 1, Min: -none, Max: none, Choices: heuristics.ChoicesOf("Wild", "Very Calm")},
	}
	if got, err := engineDefaults(fakeSetup(t.TempDir(), "", stated)); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
	want = heuristics.Space{style, {Name: "Bad Habit", Max: 1, Integer: true}, ratio}
	if got, err := engineDefaults(fakeSetup(t.TempDir(), "", nil)); err != nil || !slices.Equal(got, want) {
		t.Errorf("with no weights, got %+v, %v", got, err)
	}
}

func TestMistakesAreRefusedBeforeAnyGame(t *testing.T) {
	t.Parallel()
	style := fakeSpace[0]
	for _, c := range []struct {
		weight        heuristics.Weight
		setting, want string
	}{
		{heuristics.Weight{Name: "Stile"}, "", `weights.Stile: the engine has no option "Stile"; did you mean "Style"?`},
		{heuristics.Weight{Name: "Clear Hash"}, "", "is a button"},
		{heuristics.Weight{Name: "Style", Max: 101}, "", "weights.Style.max: the engine takes a whole number from 0 to 100"},
		{heuristics.Weight{Name: "Style", Start: -1, Fixed: true}, "", "weights.Style.fixed: "},
		{heuristics.Weight{Name: "Style", Choices: heuristics.ChoicesOf(1, 2.5)}, "", "weights.Style.choices: "},
		{heuristics.Weight{Name: "Mood", Choices: heuristics.ChoicesOf("Wild", "Calm")}, "", `no choice "Calm"`},
		{style, "program.options=Hsh=1", `program.options: the engine has no option "Hsh"`},
		{style, "program.options=Null Move=2", "true or false"},
		{style, "program.options=Eval File=a\nquit", "on one line"},
		{style, "program.options=style=1", "also a weight"},
		{style, "program.options=Hash", "needs names with values"},
		{style, "program.command=", "is required"},
		{style, "program.timeout=0s", "above 0"},
		{style, "rules.depth=0", "rules.depth: is required"},
		{style, "rules.nodes=1", "does not go with"},
		{style, "rules.tc=8+0.08", "does not go with"},
		{style, "rules.tc=40/60", "not a time control"},
		{style, "rules.tc=8+-1", "not a time control"},
		{style, "rules.openings=book.txt", ".epd or a .pgn"},
		{style, "rules.openings=absent.pgn", "rules.openings: open "},
	} {
		setup := func() heuristics.Setup {
			return fakeSetup(t.TempDir(), "", heuristics.Space{c.weight}, slices.DeleteFunc([]string{c.setting}, func(s string) bool { return s == "" })...)
		}
		_, err := engineDefaults(setup())
		if err == nil {
			g, _ := readGame(setup())
			_, err = g.Vet(g.info.Space)
		}
		wantError(t, err, c.want)
	}
}

func TestOnlyAClockBringsAWarning(t *testing.T) {
	t.Parallel()
	for limit, want := range map[string]int{"rules.tc=8+0.08": 1, "rules.nodes=100": 0} {
		if warnings, err := fakeGame(t, "", "rules.depth=0", limit).Vet(fakeSpace); err != nil || len(warnings) != want {
			t.Errorf("%s: got %q, %v", limit, warnings, err)
		}
	}
}

func TestFingerprintCoversWhatDecidesGames(t *testing.T) {
	g := fakeGame(t, "", "program.command=./engine", "rules.openings=book.epd", "program.options=Eval File=net,Debug Log File=out")
	names := []string{"./engine", "book.epd", "net"}
	for _, name := range append(names, "out") {
		write(t, g.folder, name, "old")
	}
	before, err := g.Fingerprint()
	if err != nil || !slices.Equal(slices.Sorted(maps.Keys(before)), names) {
		t.Fatalf("got %v, %v", before, err)
	}
	for _, name := range names {
		write(t, g.folder, name, "new")
		if after, _ := g.Fingerprint(); after[name] == before[name] {
			t.Errorf("a change to %s went unnoticed", name)
		}
	}
}

func TestInfoLines(t *testing.T) {
	for lines, want := range map[string]answer{
		"info depth 2 score cp -14 lowerbound nodes 9 pv e2e4\ninfo nodes 12\nbestmove e2e4": {"e2e4", -14, true, 12},
		"info multipv 1 score mate 3\ninfo score cp 5 multipv 2":                             {score: mateScore, scored: true},
		"info score mate 0":                {score: -mateScore, scored: true},
		"info string score cp 5\nbestmove": {},
	} {
		var got answer
		for line := range strings.Lines(lines) {
			got.hear(parseLine(line))
		}
		if got != want {
			t.Errorf("%q: got %+v, want %+v", lines, got, want)
		}
	}
}

// FuzzEngineOutput holds that nothing an engine prints gives a wild score, or makes two commands of one.
func FuzzEngineOutput(f *testing.F) {
	for line := range strings.Lines(fakeOptions + "\ninfo multipv 1 score cp -9223372036854775808 nodes 1") {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		var a answer
		keyword, words := parseLine(line)
		if a.hear(keyword, words); a.score < -mateScore || a.score > mateScore {
			t.Errorf("the score is %d", a.score)
		}
		if o, ok := parseOption(words); ok {
			o.weight(heuristics.Weight{})
			if command, err := (optionList{o}).commands([]setting{{o.name, o.fallback}}); err == nil && strings.Count(command, "\n") != 1 {
				t.Errorf("the command is %q", command)
			}
		}
	})
}
