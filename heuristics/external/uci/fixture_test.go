package uci

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/internal/gametest"
	"github.com/heurtune/heurtune/heuristics/option"
)

var (
	fakeSpace = heuristics.Space{
		{Name: "Style", Meaning: "picks the moves", Start: 50, Max: 100, Integer: true},
		{Name: "Bad Habit", Meaning: "shows the habit", Max: 1, Integer: true},
	}
	good, bad = []float64{50, 0}, []float64{50, 1}
)

// fakeSetup takes settings such as "rules.depth=2", with commas between a list's items.
func fakeSetup(folder, habit string, space heuristics.Space, settings ...string) heuristics.Setup {
	self, _ := os.Executable()
	sections := map[string]option.Values{
		"rules":   {"depth": option.Number(1), "max_plies": option.Number(12)},
		"player":  {},
		"program": {"command": option.List(self, "engine", habit), "timeout": option.Text("1m"), "startup": option.Text("1m")},
	}
	for _, s := range settings {
		path, value, _ := strings.Cut(s, "=")
		section, key, _ := strings.Cut(path, ".")
		if sections[section][key] = option.Text(value); strings.Contains(value, ",") {
			sections[section][key] = option.List(strings.Split(value, ",")...)
		}
	}
	reader := func(section string) *option.Reader { return option.NewReader(section, sections[section]) }
	return heuristics.Setup{Rules: reader("rules"), Player: reader("player"), Program: reader("program"), Space: space, Folder: folder}
}

func fakeGame(t testing.TB, habit string, settings ...string) *game {
	t.Helper()
	g, err := readGame(fakeSetup(t.TempDir(), habit, fakeSpace, settings...))
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func write(t testing.TB, folder, name, text string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

func pairJob(weights, opponent []float64) heuristics.Job {
	return heuristics.Job{Weights: weights, Opponents: [][]float64{opponent}, Seeds: []uint64{1}}
}

func playOne(t testing.TB, g *game, weights, opponent []float64) heuristics.Outcome {
	t.Helper()
	return gametest.Play(t, g, pairJob(weights, opponent))[0]
}

func tryOne(ctx context.Context, g *game, weights []float64) error {
	p := g.NewPlayer()
	defer func() { _ = p.Close() }()
	return p.Play(ctx, []heuristics.Job{pairJob(weights, good)}, make([]heuristics.Outcome, 1))
}

func playForEver() {
	g, _ := readGame(fakeSetup(".", "hang", fakeSpace))
	_ = tryOne(context.Background(), g, bad)
}

// boardAfter panics unless the position and the moves are legal.
func boardAfter(fen, moves string) *board {
	b, err := newBoard(fen)
	if err != nil {
		panic(err)
	}
	for move := range strings.FieldsSeq(moves) {
		b.play(b.find(move))
	}
	return b
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got the error %v, want %q", err, want)
	}
}
