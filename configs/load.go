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

// WeightsReader resolves a reference to weights, as in search.start_from or
// player.opponent, to a value for each weight of config.Space. A relative path
// starts at folder.
type WeightsReader func(reference, folder string, config Config, info heuristics.Info) ([]float64, error)

// The numbers of games for a Go user's Game that states none.
const fallbackBudget, fallbackHoldout = 10_000, 1_000

// Load reads a config file, or else the preset of that name, applies each
// key=value of sets, and checks it all. read may be nil if the config refers to
// no weights. Every error is an [*Error].
func Load(source string, sets []string, read WeightsReader) (Config, error) {
	from, err := open(source)
	if err != nil {
		return Config{}, err
	}
	return load(from, sets, read)
}

func load(from source, sets []string, read WeightsReader) (Config, error) {
	given, err := settings.Read(from.format, from.text)
	if err != nil {
		return Config{}, locate(err, from.label, settings.New())
	}
	l := loader{source: from, given: given, read: read, fileSearch: given.Section("search")}
	return l.run(sets, l.readGame)
}

// ForGame returns the config for a Game of the caller's own, with each
// key=value of sets applied: name, seed, weights, search, budget and holdout.
// Such a config cannot make its game again. Every error is an [*Error].
func ForGame(game heuristics.Game, sets []string) (Config, error) {
	l := loader{source: source{name: safeName(game.Info().Name)}, given: settings.New(), game: game}
	return l.run(sets, l.adoptGame)
}

// loader resolves one config, step by step.
type loader struct {
	source source
	given  *settings.Settings
	read   WeightsReader
	// fileSearch is the search section before any --set.
	fileSearch option.Values

	config Config
	game   heuristics.Game
	plan   *weights.Plan
}

func (l *loader) run(sets []string, findGame func() error) (Config, error) {
	l.config = Config{Name: l.source.name, Seed: defaultSeed}
	for _, step := range []func() error{
		func() error { return l.given.Set(sets) },
		func() error { return l.config.readTop(l.given.Section("")) },
		findGame, l.readStartFrom, l.checkLimits, l.readOpponent, l.readSearch, l.readBudgets,
	} {
		if err := step(); err != nil {
			return Config{}, locate(err, l.source.label, l.given)
		}
	}
	return l.config, nil
}

// readGame makes the game and its weights, each from the other.
func (l *loader) readGame() error {
	c := &l.config
	kind, err := findKind(c.Game)
	if err != nil {
		return err
	}
	c.Rules, c.Player, c.Program = l.given.Section("rules"), l.given.Section("player"), l.given.Section("program")
	if kind.UserWeights {
		return l.readUserGame()
	}
	if l.given.Node("folder") != nil {
		return refuse("folder", "is only for your own program")
	}
	if l.game, err = c.resolveGame(); err != nil {
		return err
	}
	return l.adjustWeights()
}

func (l *loader) readUserGame() (err error) {
	c := &l.config
	if c.Folder, err = programFolder(l.folderOf("folder"), c.Folder); err != nil {
		return err
	}
	if len(l.given.Weights) == 0 {
		return refuse("weights", "are required for game %s: list them as {name: NAME, min: 0, max: 1000}", c.Game)
	}
	if l.plan, err = weights.Define(l.given.Weights); err != nil {
		return err
	}
	if c.Space, err = l.plan.Space(nil); err != nil {
		return err
	}
	l.game, err = c.resolveGame()
	return err
}

// adoptGame stands in for readGame when the game is made already.
func (l *loader) adoptGame() error {
	const fixedByCaller = "cannot be set for a game that is made in Go"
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
	l.config.Game, l.config.Rules, l.config.Player = l.game.Info().Name, option.Values{}, option.Values{}
	return l.adjustWeights()
}

func (l *loader) adjustWeights() (err error) {
	if l.plan, err = weights.Adjust(l.game.Info().Space, l.given.Weights); err == nil {
		l.config.Space, err = l.plan.Space(nil)
	}
	return err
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
		if len(set) > 0 {
			given = set
		}
	}
	if len(given) == 0 {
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
