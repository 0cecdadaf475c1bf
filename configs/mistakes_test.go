package configs

import (
	"fmt"
	"strings"
	"testing"
)

func TestMistakesInFiles(t *testing.T) {
	for _, test := range []struct{ text, want string }{
		{"", "c.yaml: game: is required; valid: "},
		{"gmae: toy", `c.yaml:1: gmae: unknown key; did you mean "game"?`},
		{"game: tyo", `c.yaml:1: game: unknown choice "tyo"; did you mean "toy"?`},
		{"game: a: b", "c.yaml:1: not valid YAML"},
		{toyGame + "seed: *x", "c.yaml: not valid YAML: unknown anchor"},
		{"- toy", "c.yaml:1: not a config"},
		{toyGame + "budgte:", `c.yaml:2: budgte: unknown key; did you mean "budget"?`},
		{toyGame + "games: 5", `c.yaml:2: games: unknown key; did you mean "budget.games"?`},
		{toyGame + "player:\n  dpeth:", `c.yaml:3: player.dpeth: unknown key; did you mean "depth"?`},
		{toyGame + "player:\n  depth:", "c.yaml:3: player.depth: has no value"},
		{toyGame + "player:\n  depth: {}", "c.yaml:3: player.depth: cannot have keys"},
		{toyGame + "rules: {depth: 2}", `c.yaml:2: rules.depth: unknown key; did you mean "player.depth"?`},
		{toyGame + "program: {command: x}", "c.yaml:2: program.command: unknown key; this game has no keys"},
		{toyGame + `"a\nb": 1`, `c.yaml:2: a\nb: unknown key`},
		{toyGame + "Game: toy", "c.yaml:2: game: duplicate: it is already given on line 1"},
		{toyGame + "budget.games: 1\nbudget: {games: 2}", "c.yaml:3: budget.games: duplicate"},
		{toyGame + "---\nseed: 2", "c.yaml:2: a second YAML document"},
		{toyGame + "player:\n\tdepth: 1", "c.yaml:3: not valid YAML: found character that cannot start any token; indent with spaces"},
		{toyGame + "seed: 1\nprogram: {command: [a, -x={X}]}", "c.yaml:3: not valid YAML: did not find expected ',' or ']'; put quotes around"},
		{"seed:\u30001\n" + toyGame, "c.yaml:1: not valid YAML: this line has a full-width space"},
		{"```yaml\n" + toyGame + "x: 1\n```\n", "c.yaml:3: x: unknown key"},
		{toyGame + "weights: [{name: 空, when: ! fast}]", "c.yaml:2: YAML takes a lone ! for a tag"},
		{"---\n---\n" + toyGame + "weights: [{name: 空, when: ! fast}]", "c.yaml:4: YAML takes a lone ! for a tag"},
		{toyGame + "weights: [{name: T[0], max: 1}]", `c.yaml:2: not valid YAML: did not find expected ',' or '}'; put quotes around text with brackets`},
		{toyGame + "seed: !env SEED", "c.yaml:2: unknown YAML tag"},
		{toyGame + "rules: {chance: 0,5}", `c.yaml:2: rules.chance: "0,5" is ambiguous`},
		{toyGame + "budget: {games: 1,000,000}", `c.yaml:2: budget.games: "1,000,000" is ambiguous`},
		{toyGame + "rules: {chance: .nan}", `c.yaml:2: rules.chance: ".nan" is not a finite number`},
		{toyGame + "budget: 100", "c.yaml:2: budget: is a section of keys, not a value: set budget.games"},
		{toyGame + "budget: {games: -1}", "c.yaml:2: budget.games: -1 is out of range"},
		{toyGame + "budget: {games: 1.5}", "c.yaml:2: budget.games: 1.5 is not a whole number"},
		{toyGame + "budget: {games: 100.000}", `c.yaml:2: budget.games: "100.000" is ambiguous`},
		{toyGame + "budget: {games: 0}", "c.yaml:2: budget.games: 0 means no limit"},
		{toyGame + "budget: {target: high}", `c.yaml:2: budget.target: "high" is not a finite number`},
		{toyGame + "budget: {stall: 0}", "c.yaml:2: budget.stall: 0 means no limit"},
		{toyGame + "budget: {time: 90}", `c.yaml:2: budget.time: "90" is not a time`},
		{toyGame + "holdout: {games: 1}", "c.yaml:2: holdout.games: 1 is out of range"},
		{toyGame + "seed: -1", `c.yaml:2: seed: "-1" is not a whole number from 0`},
		{toyGame + "seed: 18446744073709551616", "c.yaml:2: seed: "},
		{toyGame + "name: ../up", "c.yaml:2: name: must be fit to name a folder"},
		{toyGame + "folder: .", "c.yaml:2: folder: is only for your own program"},
		{toyGame + "search: {method: hil}", `c.yaml:2: search.method: unknown choice "hil"; did you mean "hill"?`},
		{toyGame + "search: {startfrom: x}", `c.yaml:2: search.startfrom: unknown key; did you mean "start_from"?`},
		{toyGame + "search: {start_from: x}", "c.yaml:2: search.start_from: no file x"},
		{toyGame + "search: {start_from: }", "c.yaml:2: search.start_from: has no value"},
		{toyGame + "player: {opponent: 1 2}", "c.yaml:2: player.opponent: 1 2 has 2 weights"},
		{toyGame + "player: {opponent: 1 2 3 1e9}", "c.yaml:2: player.opponent: too large"},
		{botGame, "c.yaml: weights: are required"},
		{"game: bot\nweights: [{name: a, fixed: 1}]\nprogram: {comand: x}", `c.yaml:3: program.comand: unknown key; did you mean "command"?`},
		{"game: bot\nprogram: {command: [a, [b]]}", "c.yaml:2: program.command: item 2 is not a plain value"},

		{"game = 'toy'\n[player]\n\ndpeth = 2", "c.toml:4: player.dpeth: unknown key"},
		{"game = 'toy'\n[extra]", "c.toml:2: extra: unknown key"},
		{"game = 'toy'\nGAME = 'toy'", "c.toml:2: game: duplicate: it is already given on line 1"},
		{"game = 'toy'\n[player]\n[Player]", "c.toml:3: player: duplicate: it is already given on line 2"},
		{"game = 'toy'\n[[weights]]\nname = 'empty'\nmax = nan", `c.toml:4: weights.empty.max: "nan" is not a finite`},
		{"game = 'toy'\nweights = [\n{name = 'empty'},\n{name = 'x'}]", "c.toml:4: weights.x: unknown weight"},
		{"game = 'toy'\n\nbudget.time = 90s\n", "c.toml:3: not valid TOML: "},
		{"game = 'toy'\nseed =", "c.toml:2: not valid TOML: "},

		{`{"format": 1, "weights": {"empty": 1}}`, "c.json:1: format: unknown key; this looks like a weights file"},
		{"{\"game\": \"toy\",\n\"extra\": null}", "c.json:2: extra: unknown key"},
		{"{\"game\": \"toy\",\n\"game\": \"toy\"}", "c.json:2: game: duplicate"},
		{"{\"game\": \"toy\",\n\"player\": {\n\"depth\":\n9}}", "c.json:3: player.depth: 9 is out of range"},
		{"{\"game\": \"toy\",\n}", "c.json:2: not valid JSON: "},
		{"{\"game\": \"toy\"}\n{}", "c.json:2: not valid JSON: "},
	} {
		name, _, _ := strings.Cut(test.want, ":")
		_, err := loadText(name, test.text)
		wantMistake(t, err, test.want)
	}
}

func TestMistakesInSets(t *testing.T) {
	for set, want := range map[string]string{
		"seed":                  "--set seed: write key=value",
		"=1":                    "--set: write key=value",
		"seed=":                 "--set seed: has no value",
		"seed.x=1":              "--set seed.x: unknown key",
		"plyer.depth=2":         `--set plyer.depth: unknown key; did you mean "player"?`,
		"player.depth=0":        "--set player.depth: 0 is out of range",
		"player.depth=[1":       "--set player.depth: not valid YAML",
		"player.depth.0=1":      "--set player.depth: is not a list",
		"weights.empty=1":       "--set weights.empty: write weights.NAME.KEY=value",
		"weights.empyt.max=1":   `--set weights.empyt: unknown weight; did you mean "empty"?`,
		"weights.empty.mx=1":    `--set weights.empty.mx: unknown key; did you mean "max"?`,
		"weights.empty.max=5":   "--set weights.empty.max: min 10 is above max 5",
		"weights.count.start=5": "--set weights.count.start: has no effect while the weight is fixed",
	} {
		_, err := loadText("c.yaml", toyGame+"weights: [{name: empty, min: 10}, {name: count, fixed: 2}]", set)
		wantMistake(t, err, want)
	}
}

func TestLimits(t *testing.T) {
	bomb := "a0: &a0 [x]\n"
	for i := range 4 {
		bomb += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i+1, strings.Repeat(fmt.Sprintf("*a%d, ", i), 100))
	}
	deep := strings.Repeat("[", 100) + strings.Repeat("]", 100)
	for _, test := range []struct{ name, text, want string }{
		{"c.yaml", bomb, "expands to more than the limit"},
		{"c.yaml", "a: &a [*a]", "nested deeper than the limit"},
		{"c.yaml", "a: &a {<<: *a}", "nested deeper than the limit"},
		{"c.yaml", deep, "nested deeper than the limit"},
		{"c.json", deep, "nested deeper than the limit"},
		{"c.toml", "a = " + deep, "nested deeper than the limit"},
		{"c.toml", strings.Repeat("a.", 100) + "a = 1", "nested deeper than the limit"},
		{"c.toml", "a = " + strings.Repeat("[", 1<<20), "more than the limit"},
		{"c.yaml", "weights: [" + strings.Repeat("{},", 10_001) + "]", "10001 weights are more than the limit"},
	} {
		if _, err := loadText(test.name, test.text); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s %.30q: got %v, want %s", test.name, test.text, err, test.want)
		}
	}
}
