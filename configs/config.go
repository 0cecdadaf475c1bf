// Package configs holds the presets, and loads and checks configs.
package configs

import (
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/option"
	"github.com/heurtune/heurtune/tuner"
)

// Config is a resolved config: checked, with every default spelled out and
// every weights file read. Its JSON form is stored with a run, and is enough
// to make the same game and optimizer again.
type Config struct {
	Name    string        `json:"name"`
	Game    string        `json:"game"`
	Seed    uint64        `json:"seed"`
	Rules   option.Values `json:"rules"`
	Player  option.Values `json:"player"`
	Program option.Values `json:"program,omitempty"`
	// Folder is the absolute path that an external program runs in.
	Folder string `json:"folder,omitempty"`
	// GoGame is set if the config is from [ForGame].
	GoGame *GoGame `json:"go_game,omitempty"`
	// Space has all of the game's weights, with the config's starts and bounds.
	Space heuristics.Space `json:"weights"`
	// StartFrom is search.start_from as it was written. Space has its values already.
	StartFrom string `json:"start_from,omitempty"`
	// Opponent is the fixed opponent's values, if the game has an opponent.
	Opponent []float64 `json:"opponent,omitempty"`
	Method   string    `json:"method"`
	// Search is the method's own options.
	Search  option.Values `json:"search"`
	Budget  tuner.Budget  `json:"budget"`
	Holdout int           `json:"holdout"`
	// Warnings is for the user who has just loaded the config, and is not stored.
	Warnings []string `json:"-"`

	game heuristics.Game // nil unless it is kept
}

// GoGame is what a config remembers of the Info of a game that a Go program
// made, so that its run can be read without that program.
type GoGame struct {
	Evaluator string `json:"evaluator,omitempty"`
	Metric    string `json:"metric"`
	Minimize  bool   `json:"minimize"`
	Opponent  string `json:"opponent,omitempty"`
}
