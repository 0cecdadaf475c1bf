package results

import (
	"slices"
	"strings"
	"testing"

	"github.com/heurtune/heurtune/configs"
	"github.com/heurtune/heurtune/heuristics"
)

func kindsConfig() configs.Config {
	return configs.Config{Game: external, Space: slices.Concat(
		heuristics.Table{Name: "position", Shape: [3]int{2, 2}}.Cells(heuristics.Weight{Max: 9, Integer: true}),
		heuristics.Table{Name: "flat", Shape: [3]int{2, 1, 2}, Flat: true}.Cells(heuristics.Weight{Max: 9}),
		heuristics.Space{
			{Name: "mode", Choices: heuristics.ChoicesOf("a", "007", "true")},
			{Name: "on", Choices: heuristics.ChoicesOf(true, false)},
			{Name: "q", Start: 0.5, Max: 1, When: `mode == "a"`},
		})}
}

var kindsValues = []float64{1, 2, 3, 4, 5, 6, 7, 8.5, 1, 1, 0.5}

func TestTablesAndChoicesReadBack(t *testing.T) {
	config, info := kindsConfig(), heuristics.Info{Name: external}
	text := string(NewWeightsFile(config, info, kindsValues, 0, nil).JSON())
	const want = `"weights":{"position":[[1,2],[3,4]],"flat":[5.0,6.0,7.0,8.5],"mode":"007","on":true},"integers":["position"],"shapes":{"flat":[2,1,2]}`
	if packed := strings.Join(strings.Fields(text), ""); !strings.Contains(packed, want) || !strings.Contains(packed, `"format":2`) {
		t.Errorf("got %s", packed)
	}
	if file, err := parse("w.json", text); err != nil || string(file.JSON()) != text {
		t.Errorf("came back as %s, %v", file.JSON(), err)
	}
	for name, text := range map[string]string{
		"w.json": text,
		"w.yaml": "position: [[1, 2], [3, 4]]\nflat: [5, 6, 7, 8.5]\nmode: 007\nON: yes\nq: 0.9",
		"w.toml": "format = 2\n[weights]\nposition = [1, 2, 3, 4]\n'flat[0]' = [[5, 6]]\n'flat[1]' = [[7, '8.5']]\nmode = '007'\non = true",
		"w.csv":  "name,value\nposition[0][0],1\nposition[0][1],2\nposition[1][0],3\nposition[1][1],4\nflat_0_0_0,5\nflat_0_0_1,6\nflat_1_0_0,7\nflat_1_0_1,8.5\nmode,007\non,true",
	} {
		file, err := parse(name, text, config.Space...)
		if err != nil {
			t.Fatal(err)
		}
		if values, warnings, err := file.Values(config, info); err != nil || warnings != nil || !slices.Equal(values, kindsValues) {
			t.Errorf("%s: got %v, %q, %v", name, values, warnings, err)
		}
	}
}

func TestAStartPassesOverALostOptionButNotABadNumber(t *testing.T) {
	for weight, want := range map[string]string{
		`"mode": "gone"`:           "",
		`"q": "0,5"`:               "decimal comma",
		`"flat": ["n/a", 6, 7, 8]`: `"n/a" is not a finite number`,
	} {
		file, err := parse("w.json", `{"format": 2, "weights": {"on": true, `+weight+`}}`)
		if err == nil {
			_, _, err = file.StartValues(kindsConfig(), heuristics.Info{Name: external})
		}
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", weight, err, want)
		}
	}
}

func TestNumericChoicesAndBracketedNamesKeepFormatOne(t *testing.T) {
	config := configs.Config{Space: heuristics.Space{{Name: "w[0]", Choices: heuristics.ChoicesOf(3, 8), Integer: true}, {Name: "w[1]"}}}
	text := string(NewWeightsFile(config, heuristics.Info{}, []float64{8, 1}, 0, nil).JSON())
	if !strings.Contains(text, `"format": 1`) || !strings.Contains(text, `"w[0]": 8,`) {
		t.Errorf("got %s", text)
	}
}
