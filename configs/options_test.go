package configs

import (
	"testing"

	"github.com/heurtune/heurtune/heuristics/option"
)

func TestProgramOptionsKeepTheirSpellingAndOrder(t *testing.T) {
	const (
		rest = "weights: [{name: x, start: 1}]\n"
		yaml = "game: bot\nProgram: {command: a, Options: {Threads: 1, Eval.File Name: A=b}}\n" + rest
		toml = "game = 'bot'\nweights = [{name = 'x', start = 1}]\n[program]\ncommand = 'a'\n[program.options]\nThreads = 1\n'Eval.File Name' = 'A=b'\n"
	)
	given := option.List("Threads=1", "Eval.File Name=A=b")
	if config, err := loadText("c.toml", toml); err != nil || !config.Program["options"].Equal(given) {
		t.Errorf("from TOML, got %v, %v", config.Program, err)
	}
	for set, want := range map[string]option.Value{
		"seed=2":                         given,
		"program.options.threads=2":      option.List("threads=2", "Eval.File Name=A=b"),
		"program.options.Own.Book=false": option.List("Threads=1", "Eval.File Name=A=b", "Own.Book=false"),
		"program.options={Hash Size: 4}": option.List("Hash Size=4"),
		"program={options: {Hash: 4}}":   option.List("Hash=4"),
	} {
		if got := mustLoad(t, yaml, set).Program["options"]; !got.Equal(want) {
			t.Errorf("%s gave %v, want %v", set, got, want)
		}
	}
	for options, want := range map[string]string{
		"{Hash: 1, hash: 2}": "c.yaml:2: program.options.hash: duplicate",
		"{Hash: [1]}":        "c.yaml:2: program.options.Hash: is not a plain value",
	} {
		_, err := loadText("c.yaml", "game: bot\nprogram: {command: a, options: "+options+"}\n"+rest)
		wantMistake(t, err, want)
	}
}
