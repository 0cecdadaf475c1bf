package results

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/heurtune/heurtune/configs"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/option"
	"github.com/heurtune/heurtune/results/internal/spelling"
	"github.com/heurtune/heurtune/tuner"
	"github.com/heurtune/heurtune/tuner/stats"
)

const external = "external"

func sampleConfig() (configs.Config, heuristics.Info) {
	config := configs.Config{
		Game: external, Seed: math.MaxUint64, Method: "ga",
		Rules:  option.Values{"four_probability": option.Number(0.1)},
		Player: option.Values{"evaluator": option.Text("full"), "depth": option.Number(1)},
		Space: heuristics.Space{
			{Name: "empty", Meaning: "the number of empty cells", Start: 270},
			{Name: "King.Safety", Integer: true, Start: 3},
			{Name: "tiny", Start: 5, Since: 2, Off: 1},
		},
	}
	return config, heuristics.Info{Name: external, Revision: 2, Evaluator: "full", Space: config.Space}
}

func TestFormat1IsWrittenAndReadAsStored(t *testing.T) {
	stored, err := os.ReadFile("testdata/format-1.json")
	if err != nil {
		t.Fatal(err)
	}
	config, info := sampleConfig()
	made := NewWeightsFile(config, info, []float64{312.4, -7, 1e-9}, 100_000, &tuner.Result{
		Start: tuner.Score{Estimate: stats.Estimate{Mean: 11357.5}},
		Tuned: tuner.Score{Games: 10_000, Estimate: stats.Estimate{Mean: 21012.4, CI95: [2]float64{20801, 21223.8}}},
	})
	made.Origin.Generation = 40
	read, err := ReadWeights("testdata/format-1.json")
	if err != nil {
		t.Fatal(err)
	}
	made.goal = "" // The stored file does not record one.
	for _, file := range []WeightsFile{made, read} {
		if got := string(file.JSON()); got != strings.ReplaceAll(string(stored), "\r\n", "\n") {
			t.Errorf("got\n%s", got)
		}
	}
}

// A released file stays in testdata as it is for ever.
func TestStoredFilesAreReadWhole(t *testing.T) {
	paths, _ := filepath.Glob("testdata/format-*-*.json")
	if !slices.Contains(paths, filepath.Join("testdata", fmt.Sprintf("format-%d-kinds.json", newestFormat))) {
		t.Errorf("the newest format is not among %q", paths)
	}
	for _, path := range paths {
		stored, _ := os.ReadFile(path)
		file, err := ReadWeights(path)
		if err != nil || file.Warnings != nil || string(file.JSON()) != strings.ReplaceAll(string(stored), "\r\n", "\n") {
			t.Errorf("%s came back as %s, %q, %v", path, file.JSON(), file.Warnings, err)
		}
		if _, ok := builtIn(file.Game); ok {
			if _, _, warnings, err := file.OwnGame(); err != nil || warnings != nil {
				t.Errorf("%s does not fit its game: %q, %v", path, warnings, err)
			}
		}
	}
}

func TestValues(t *testing.T) {
	const all = `"weights": {"empty": 1.5, "King.Safety": 2, "tiny": 3}`
	for _, test := range []struct {
		text    string
		want    []float64 // nil for a refusal
		message string    // part of the refusal or the warnings
	}{
		{`{"game": "External", "player": {"depth": "1.0", "evaluator": "FULL"}, ` + all + `}`, []float64{1.5, 2, 3}, ""},
		{`{"TINY": 3, "king_safety": "2", "Empty": 1.5}`, []float64{1.5, 2, 3}, ""},
		{`{"empty": 1.5}`, []float64{1.5, 3, 5}, "no value for King.Safety, tiny: using the config's start values"},
		{`{"revision": 1, "weights": {"empty": 1, "King.Safety": 2}}`, []float64{1, 2, 1}, "switching off tiny"},
		{`{"revision": 2, "weights": {"empty": 1, "King.Safety": 2}}`, []float64{1, 2, 5}, "no value for tiny"},
		{`{"revision": 3, ` + all + `}`, []float64{1.5, 2, 3}, "revision 3"},
		{`{"player": {"depth": 3}, ` + all + `}`, []float64{1.5, 2, 3}, `made for player.depth "3", but the config's "1" is used`},
		{`{"rules": {"four_probability": 0.5}, ` + all + `}`, []float64{1.5, 2, 3}, "rules.four_probability"},
		{`{"gmae": "threes", ` + all + `}`, []float64{1.5, 2, 3}, `unknown key "gmae"; did you mean "game"?`},
		{`{"position": [[1, 2]], ` + all + `}`, []float64{1.5, 2, 3}, `ignoring "position"`},
		{`{"game": 2048, ` + all + `}`, nil, `for the game "2048", but the config's game is "external"`},
		{`{"player": {"evaluator": "classic"}, ` + all + `}`, nil, `evaluator "classic", but the config's evaluator is "full"`},
		{`{"evaluator": "classic", ` + all + `}`, nil, `evaluator "classic"`},
		{"{\n\"emty\": 1}", nil, `line 2: unknown weight "emty"; did you mean "empty"?`},
		{`{"empty": 1, "EMPTY": 2}`, nil, `duplicate weight: "empty" and "EMPTY"`},
		{`{"King.Safety": 2.5}`, nil, "is 2.5, but the config makes it an integer"},
	} {
		file, err := parse("w.json", test.text)
		if err != nil {
			t.Fatal(err)
		}
		got, warnings, err := file.Values(sampleConfig())
		message := strings.Join(warnings, "\n")
		if err != nil {
			message = err.Error()
		}
		if !slices.Equal(got, test.want) || !strings.Contains(message, test.message) || (message == "") != (test.message == "") {
			t.Errorf("%s:\ngot %v, %q\nwant %v, %q", test.text, got, message, test.want, test.message)
		}
	}
}

func TestShippedWeightsAreCompleteAndScored(t *testing.T) {
	for _, name := range ShippedNames() {
		file, err := Shipped(strings.ToUpper(name))
		if err != nil {
			t.Fatal(err)
		}
		game, err := configs.Config{Game: file.Game, Rules: file.Rules, Player: file.Player}.NewGame()
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		config := configs.Config{Game: file.Game, Rules: file.Rules, Player: file.Player, Space: game.Info().Space}
		if _, warnings, err := file.Values(config, game.Info()); err != nil || len(warnings) > 0 || file.Holdout == nil {
			t.Errorf("%s: %v, warnings %q, hold-out %v", name, err, warnings, file.Holdout)
		}
	}
	if _, err := Shipped("../README"); err == nil || !strings.Contains(err.Error(), "no shipped weights") {
		t.Errorf("got %v for an unknown name", err)
	}
}

func TestAccentsMatchInEitherForm(t *testing.T) {
	if i, ok := spelling.NewIndex([]string{"a", "gr\u00f6sse"}).Find("GRO\u0308SSE"); !ok || i != 1 {
		t.Errorf("got %d, %v", i, ok)
	}
}

func TestABuiltInGameLimitsAndExplainsItsWeights(t *testing.T) {
	file, err := parse("w.json", `{"game": 2048, "player": {"evaluator": "classic"}, "weights": {"EMPTY": 7.0}}`)
	if err != nil {
		t.Fatal(err)
	}
	if w := file.Explained().Weights[0]; w.Name != "empty" || !w.Integer || w.Meaning == "" {
		t.Errorf("got %+v", w)
	}
	game, err := configs.Config{Game: "2048", Rules: nil, Player: nil}.NewGame()
	if err != nil {
		t.Fatal(err)
	}
	config := configs.Config{Game: "2048", Space: game.Info().Space}
	huge := slices.Repeat([]float64{1e300}, len(config.Space))
	want := game.(heuristics.Limiter).CheckWeights(huge)
	if _, _, err := NewWeightsFile(config, game.Info(), huge, 0, nil).Values(config, game.Info()); want == nil || err == nil || err.Error() != want.Error() {
		t.Errorf("got %v, want %v", err, want)
	}
}

func TestPartOfAScoreIsNoScore(t *testing.T) {
	for _, rest := range []string{`"mean": null`, `"maen": 3`} {
		file, err := parse("w.json", `{"weights": {"a": 1}, "holdout": {"games": 9, "ci95": [1, 2], "start_mean": 1, `+rest+`}}`)
		if err != nil || file.Holdout != nil {
			t.Errorf("%s: got %+v, %v", rest, file.Holdout, err)
		}
	}
}

func TestUndeterminedWeightsComeBack(t *testing.T) {
	config, info := sampleConfig()
	want, path := []string{"King.Safety", "tiny"}, filepath.Join(t.TempDir(), "weights.json")
	made := NewWeightsFile(config, info, config.Space.Starts(), 1, &tuner.Result{Undetermined: want})
	if err := os.WriteFile(path, made.JSON(), 0o666); err != nil {
		t.Fatal(err)
	}
	if read, err := ReadWeights(path); err != nil || !slices.Equal(read.Undetermined, want) || read.Warnings != nil {
		t.Errorf("got %+v, %v", read, err)
	}
}
