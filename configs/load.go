package configs

import (
	"cmp"
	"maps"
	"slices"

	"github.com/heurtune/heurtune/configs/internal/settings"
	"github.com/heurtune/heurtune/configs/internal/weights"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/option"
	"github.com/heurtune/heurtune/tuner"
)

// The numbers of games for a Go user's Game that states none.
const fallbackBudget, fallbackHoldout = 10_000, 1_000

// Read reads a config file, or else the preset of that name, applies each
// key=value of sets, and checks all but the weights files that it names. Every
// error is an [*Error].
func Read(source string, sets []string) (*Draft, error) {
	from, err := open(source)
	if err != nil {
		return nil, err
	}
	return readDraft(from, sets)
}

func readDraft(from source, sets []string) (*Draft, error) {
	given, err := settings.Read(from.format, from.text)
	if err != nil {
		return nil, locate(err, from.label, settings.New())
	}
	l := &loader{source: from, given: given, fileSearch: given.Section("search")}
	if from.preset {
		l.presetWeights, given.Weights = given.Weights, nil
	}
	return l.run(sets, l.readGame)
}

// ForGame returns the config for a Game of the caller's own, with each
// key=value of sets applied: name, seed, weights, search, budget and holdout.
// The config keeps the game, but its JSON form cannot make it again. Every
// error is an [*Error].
func ForGame(game heuristics.Game, sets []string) (Config, error) {
	l := &loader{source: source{name: safeName(game.Info().Name)}, given: settings.New(), game: game}
	d, err := l.run(sets, l.adoptGame)
	if err != nil {
		return Config{}, err
	}
	return d.completeWith(nil)
}

// loader resolves one config, step by step.
type loader struct {
	source source
	given  *settings.Settings
	// fileSearch is the search section before any --set.
	fileSearch option.Values
	// presetWeights are a preset's own entries, which count as defaults.
	presetWeights []settings.Entry

	config Config
	game   heuristics.Game
	plan   *weights.Plan
}

func (l *loader) run(sets []string, findGame func() error) (*Draft, error) {
	l.config = Config{Name: l.source.name, Seed: defaultSeed}
	for _, step := range []func() error{
		func() error { return l.given.Set(sets) },
		func() error { return l.config.readTop(l.given.Section("")) },
		findGame, l.readSearch, l.readBudgets, l.checkGenerationSize,
	} {
		if err := step(); err != nil {
			return nil, l.locate(err)
		}
	}
	return l.draft()
}

func (l *loader) locate(err error) error { return locate(err, l.source.label, l.given) }

// readGame makes a built-in game before its weights, and a user's game after them.
func (l *loader) readGame() error {
	c := &l.config
	kind, err := findKind(c.Game)
	if err != nil {
		return err
	}
	c.Rules, c.Player, c.Program = l.given.Section("rules"), l.given.Section("player"), l.given.Section("program")
	if kind.UserWeights {
		return l.readUserGame(kind)
	}
	if l.given.Node("folder") != nil {
		return refuse("folder", "is only for your own program")
	}
	if l.game, err = c.resolveGame(); err != nil {
		return err
	}
	return l.adjustWeights()
}

func (l *loader) readUserGame(kind heuristics.Kind) (err error) {
	c := &l.config
	if c.Folder, err = programFolder(l.folderOf("folder"), c.Folder); err != nil {
		return err
	}
	if len(l.given.Weights) == 0 {
		return refuse("weights", "are required for game %s: list them as {name: NAME, min: 0, max: 1000}", c.Game)
	}
	if l.plan, err = weights.Define(l.given.Weights, l.given.Node(constraintsKey)); err != nil {
		return err
	}
	if err := l.supplyDefaults(kind); err != nil {
		return err
	}
	if c.Space, err = l.plan.Space(nil); err != nil {
		return err
	}
	l.game, err = c.resolveGame()
	return err
}

func (l *loader) supplyDefaults(kind heuristics.Kind) error {
	if kind.Defaults == nil {
		return nil
	}
	setup := l.config.setup(kind)
	setup.Space = l.plan.Stated()
	defaults, err := kind.Defaults(setup)
	if err == nil {
		l.config.Warnings, err = l.plan.Supply(defaults)
	}
	return err
}

const fixedByCaller = "cannot be set for a game that is made in Go"

// adoptGame stands in for readGame when the game is made already.
func (l *loader) adoptGame() error {
	for _, section := range []string{"rules", "player", "program"} {
		if keys := slices.Sorted(maps.Keys(l.given.Section(section))); len(keys) > 0 {
			return refuse(section+"."+keys[0], fixedByCaller)
		}
	}
	for _, key := range []string{"game", "folder"} {
		if l.given.Node(key) != nil {
			return refuse(key, fixedByCaller)
		}
	}
	info := l.game.Info()
	l.config.Game, l.config.Rules, l.config.Player = info.Name, option.Values{}, option.Values{}
	l.config.GoGame = &GoGame{Evaluator: info.Evaluator, Metric: info.Metric, Minimize: info.Minimize, Opponent: info.Opponent}
	return l.adjustWeights()
}

func (l *loader) adjustWeights() error {
	defaults, err := l.defaultWeights()
	if err != nil {
		return err
	}
	if l.plan, err = weights.Adjust(defaults, l.given.Weights, l.given.Node(constraintsKey)); err == nil {
		l.config.Space, err = l.plan.Space(nil)
	}
	return err
}

// defaultWeights returns the game's weights, with a preset's entries if they
// fit. They do not fit another player that --set chose, which keeps its own.
func (l *loader) defaultWeights() (heuristics.Space, error) {
	own := l.game.Info().Space
	if l.presetWeights != nil {
		if preset, misfit := weights.Adjust(own, l.presetWeights, nil); misfit == nil {
			return preset.Space(nil)
		}
	}
	return own, nil
}

// readSearch leaves out the file's options for its own method where --set
// chooses a method that has no such options.
func (l *loader) readSearch() error {
	search := l.given.Section("search")
	if l.fromFlag("search.method") {
		old, chosen := l.config.optionsOf(l.fileSearch), l.config.optionsOf(search)
		maps.DeleteFunc(search, func(key string, _ option.Value) bool {
			_, wasKnown := old[key]
			_, isKnown := chosen[key]
			return wasKnown && !isKnown && !l.fromFlag("search."+key)
		})
	}
	l.config.Search = search
	_, _, err := l.config.resolveSearch()
	return err
}

func (l *loader) readBudgets() (err error) {
	c, info, given := &l.config, l.game.Info(), l.given.Section("budget")
	info.Budget, info.Holdout = cmp.Or(info.Budget, fallbackBudget), cmp.Or(info.Holdout, fallbackHoldout)
	if l.source.preset { // whose budget is a default too
		set := maps.Clone(given)
		maps.DeleteFunc(set, func(key string, _ option.Value) bool { return !l.fromFlag("budget." + key) })
		if replacesDefault(set) {
			given = set
		}
	}
	if !replacesDefault(given) {
		c.Budget = tuner.Budget{Games: info.Budget}
	}
	if c.Budget, err = readBudget(given, c.Budget); err != nil {
		return err
	}
	c.Holdout, err = readHoldout(l.given.Section("holdout"), defaultHoldout(info, c.Budget))
	return err
}

func (l *loader) fromFlag(key string) bool { return l.given.Line(key) == settings.CommandLine }

// folderOf returns where a relative path in key starts: where it was written.
func (l *loader) folderOf(key string) string {
	if l.fromFlag(key) {
		return "."
	}
	return l.source.folder
}
