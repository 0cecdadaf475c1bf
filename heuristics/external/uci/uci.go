// Package uci makes a Game of a chess engine that speaks the Universal Chess
// Interface. The weights are the engine's options.
package uci

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/option"
)

// Kind is a match between two processes of one engine.
var Kind = heuristics.Kind{
	Name:        "uci",
	Summary:     "your chess engine's options, by games against itself",
	UserWeights: true,
	New:         func(setup heuristics.Setup) (heuristics.Game, error) { return readGame(setup) },
	Defaults:    engineDefaults,
}

const defaultBudget, defaultHoldout = 3000, 600

type game struct {
	info heuristics.Info
	program
	rules
	domain func() *heuristics.Domain
	// book reads the openings when they are first needed, as a stored run needs none.
	book func() (book, error)
}

// program says how the engine is run.
type program struct {
	command          []string
	folder           string
	options          []setting
	restart          bool
	timeout, startup time.Duration
}

func readGame(setup heuristics.Setup) (*game, error) {
	folder, err := filepath.Abs(setup.Folder)
	if err != nil {
		return nil, err
	}
	g := &game{rules: readRules(setup.Rules), program: readProgram(setup.Program, folder)}
	opponent := heuristics.ReadOpponent(setup.Player, heuristics.OpponentStart,
		"start, pool, self, a weights file, or defaults for the engine with none of the tuned options set", heuristics.OpponentDefaults)
	g.info = heuristics.Info{
		Name: "uci", Revision: 1, Space: slices.Clone(setup.Space), Metric: "points per game",
		Opponent: opponent, Pair: heuristics.PairOf, Symmetric: opponent != heuristics.OpponentDefaults, Level: draw,
		Budget: defaultBudget, Holdout: defaultHoldout, Costly: true,
	}
	g.domain = sync.OnceValue(g.info.Space.Domain)
	g.book = sync.OnceValues(func() (book, error) { return readBook(folder, g.openings) })
	return g, cmp.Or(setup.Rules.Err(), setup.Player.Err(), setup.Program.Err())
}

func readProgram(options *option.Reader, folder string) program {
	p := program{folder: folder}
	p.command = options.List("command", "the engine and its arguments; it runs without a shell, in the config's folder")
	if len(p.command) == 0 || strings.TrimSpace(p.command[0]) == "" {
		options.Refuse("command", "is required: the engine and its arguments, such as [./engine]")
	}
	for _, item := range options.List("options", "the engine's options for both sides, such as {Hash: 16}") {
		name, value, ok := strings.Cut(item, "=")
		if !ok {
			options.Refuse("options", "needs names with values, such as {Hash: 16, Move Overhead: 0}")
		}
		p.options = append(p.options, setting{strings.TrimSpace(name), strings.TrimSpace(value)})
	}
	p.restart = options.Bool("restart", true, "whether each game gets fresh processes, so that no cache outlives it")
	readWait := func(key, meaning string) time.Duration {
		wait := options.Duration(key, 10*time.Second, meaning)
		if wait <= 0 || wait > longestWait {
			options.Refuse(key, "must be above 0 and at most a day, so that nothing waits for ever")
		}
		return wait
	}
	p.timeout = readWait("timeout", "the longest that one move may take, unless there is a clock")
	p.startup = readWait("startup", "the longest that the engine may take to answer uci or isready")
	return p
}

func (g *game) Info() heuristics.Info { return g.info }
