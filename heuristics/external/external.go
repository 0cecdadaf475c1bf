// Package external makes a Game of the user's own program.
package external

import (
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/external/internal/child"
	"github.com/heurtune/heurtune/heuristics/external/internal/files"
	"github.com/heurtune/heurtune/heuristics/option"
)

// Kind is the game that a config's program section describes.
var Kind = heuristics.Kind{
	Name:        "external",
	Summary:     "your own program, in any language",
	UserWeights: true,
	New:         func(setup heuristics.Setup) (heuristics.Game, error) { return readGame(setup) },
	Defaults:    weightsInSources,
}

const (
	// The defaults suit games that take seconds.
	defaultBudget  = 3000
	defaultHoldout = 600

	maximize, minimize = "maximize", "minimize"
	forever            = time.Duration(math.MaxInt64)
)

// protocol is one way of talking to a program.
type protocol struct {
	name    string
	metric  string
	goals   []string // the first is the default
	startup time.Duration
	// configure reads the protocol's own options, and sets newClient.
	configure func(g *game, options *option.Reader)
}

var protocols = []protocol{
	{"jsonl", "score", []string{maximize, minimize}, 5 * time.Second, configureJSONL},
	{"args", "score", []string{maximize, minimize}, time.Second, configureArgs},
	{"irace", "cost", []string{minimize}, time.Second, configureIrace},
	{"clop", "points per game", []string{maximize}, time.Second, configureCLOP},
}

type game struct {
	info             heuristics.Info
	command          []string
	folder           string
	timeout, startup time.Duration
	outputMiB        int
	restart          bool
	newClient        func(*launcher) client
	scorePattern     *regexp.Regexp // nil unless the config has one
	sources          *sources       // likewise
	// playsCopies says that the command gets both sides' copies, and answers for the first.
	playsCopies bool
	// An irace runner has instances, and may start in a folder of its own.
	instances  []instanceSet
	workFolder string
}

func readGame(setup heuristics.Setup) (*game, error) {
	folder, err := filepath.Abs(setup.Folder)
	if err != nil {
		return nil, err
	}
	options := setup.Program
	g := &game{folder: folder, workFolder: folder, command: readCommand(options)}
	g.sources = g.readSources(options)
	protocol := g.readProtocol(options)
	if g.scorePattern = readScorePattern(options); g.scorePattern != nil && protocol.name != "args" {
		options.Refuse("score", "is only for protocol: args")
	}
	goal := options.Choice("goal", protocol.goals[0], protocol.goals, "whether a higher or a lower score is better")
	g.timeout = options.Duration("timeout", 0, "the longest that one game may take; 0s is no limit")
	g.startup = options.Duration("startup", protocol.startup, "what a new process gets on top of the timeout")
	g.outputMiB = options.Int("output_limit", 64, 1, 1<<20, "the most MiB that one game may print")
	g.restart = options.Bool("restart", false, "whether the program gets a fresh process whenever the weights change")
	g.info = heuristics.Info{
		Name: "external", Revision: 1, Space: slices.Clone(setup.Space), Metric: protocol.metric,
		Minimize: goal == minimize, Budget: defaultBudget, Holdout: defaultHoldout, Costly: true,
	}
	g.info.Deterministic = options.Bool("deterministic", false, "whether the score depends on the weights alone, so that each setting is played once")
	g.readOpponent(setup.Player, protocol.name)
	if g.sources != nil {
		g.info.Builds = len(g.sources.build) > 0
		g.sources.editAllBut(g.info.Space, nil)
	}
	protocol.configure(g, options)
	return g, nil
}

func readCommand(options *option.Reader) []string {
	command := options.List("command", "the program and its arguments; it runs without a shell, in the config's folder")
	if len(command) == 0 || strings.TrimSpace(command[0]) == "" {
		options.Refuse("command", "is required: the program and its arguments, such as [python3, bot.py]")
	}
	return command
}

func (g *game) readProtocol(options *option.Reader) protocol {
	var names []string
	for _, p := range protocols {
		names = append(names, p.name)
	}
	usual := "jsonl"
	if g.sources != nil {
		usual = "args"
	}
	name := options.Choice("protocol", usual, names, "how the program gets weights and seeds, and answers")
	return protocols[slices.Index(names, name)]
}

func (g *game) Info() heuristics.Info { return g.info }

func (g *game) NewPlayer() heuristics.Player {
	launcher := &launcher{Launcher: child.Launcher{OutputLimit: int64(g.outputMiB) << 20}}
	p := &player{launcher: launcher, client: g.newClient(launcher)}
	var whole heuristics.Player = p
	if g.sources != nil {
		whole = g.newCopyPlayer(p)
	}
	if g.info.Pair != nil {
		p.client = pairClient{p.client}
	}
	return whole
}

// path resolves a name from the config's folder.
func (g *game) path(name string) string { return files.Resolve(g.folder, name) }

// workPath resolves a name as the program would.
func (g *game) workPath(name string) string { return files.Resolve(g.workFolder, name) }
