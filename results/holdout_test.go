package results

import (
	"fmt"
	"strings"
	"testing"

	"github.com/heurtune/heurtune/tuner"
)

func TestHoldoutWarningMindsTheGoal(t *testing.T) {
	const (
		lower  = "the tuned weights scored 40 on 400 held-out games, which is worse than the start weights' 60"
		higher = "the tuned weights scored 80 on 400 held-out games, which is worse than the start weights' 60, as lower is better"
		unsure = "the tuned weights scored 40 on 400 held-out games, below the start weights' 60; " +
			"that is worse unless the goal was to minimize, which the file does not say"
	)
	for _, test := range []struct {
		game, goal string
		mean       float64
		want       string
	}{
		{"external", "maximize", 40, lower},
		{"external", "maximize", 60, ""},
		{"external", "maximize", 80, ""},
		{"external", "maximize", 59.99999912, strings.Replace(lower, "40", "59.999999", 1)},
		{"external", "Minimize", 40, ""},
		{"external", "minimize", 60, ""},
		{"external", "minimize", 80.000123, higher},
		{"external", "", 40, unsure},
		{"external", "", 80, ""},
		{"external", "win", 40, unsure},
		{"2048", "", 40, lower},
		{"memory\nrules: {players: 2}", "", 40, lower},
		{"memory\nrules: {players: 1}", "", 40, ""},
		{"memory\nrules: {players: 1}", "", 80, higher},
	} {
		file, err := parse("w.yaml", fmt.Sprintf(
			"game: %s\nweights: {a: 1}\nholdout: {games: 400, mean: %v, ci95: [0, 99], start_mean: 60, goal: %s}", test.game, test.mean, test.goal))
		if got := file.HoldoutWarning(); err != nil || got != test.want || (file.Warnings != nil) != (test.goal == "win") {
			t.Errorf("%+v: got %q, %q, %v", test, got, file.Warnings, err)
		}
	}
}

func TestOnlyAGameThatIsNotBuiltInRecordsItsGoal(t *testing.T) {
	config, info := sampleConfig()
	info.Minimize = true
	for game, want := range map[string]bool{"external": true, "function": true, "memory": false} {
		info.Name = game
		text := string(NewWeightsFile(config, info, config.Space.Starts(), 1, &tuner.Result{}).JSON())
		if strings.Contains(text, `"goal": "minimize"`) != want {
			t.Errorf("got %s", text)
		}
	}
}
