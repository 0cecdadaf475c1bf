package runs_test

import (
	"strings"
	"testing"

	"github.com/heurtune/heurtune/configs"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/tuner/runs"
)

// changed is the guessing game with another Info.
type changed struct {
	guessing
	change func(*heuristics.Info)
}

func (g changed) Info() heuristics.Info {
	info := g.guessing.Info()
	g.change(&info)
	return info
}

func TestARunOfAGoGameTakesOnlyThatGame(t *testing.T) {
	folder := t.TempDir()
	complete(t, must(runs.Create(folder, must(configs.ForGame(guessing{}, []string{"budget.games=100"}))(t)))(t))
	for want, game := range map[string]heuristics.Game{
		"only that program":      nil,
		"another name":           changed{change: func(i *heuristics.Info) { i.Name = "other" }},
		"goal":                   changed{change: func(i *heuristics.Info) { i.Minimize = false }},
		"list of weights":        changed{change: func(i *heuristics.Info) { i.Space[0].Name = "other" }},
		"revision 1 of the game": changed{change: func(i *heuristics.Info) { i.Revision++ }},
	} {
		if _, err := runs.Open(folder, runs.Changes{Game: game, Settings: []string{"budget.games=200"}}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}

	run := must(runs.Open(folder, runs.Changes{Game: guessing{}}))(t)
	if _, err := runs.OpenBuiltIn(must(run.Description())(t)); err == nil || !strings.Contains(err.Error(), "Go program") {
		t.Errorf("a worker without the game got %v", err)
	}
	complete(t, run)
	if importance := must(must(run.Status())(t).Importance(t.Context(), runs.MatchOptions{}))(t); importance.Changes[0].Mean <= 0 {
		t.Errorf("the start is no further off: %+v", importance)
	}
	if _, err := must(runs.Inspect(folder))(t).Importance(t.Context(), runs.MatchOptions{}); err == nil {
		t.Error("the game was played without its code")
	}
}
