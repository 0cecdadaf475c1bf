package configs

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/heurtune/heurtune/configs/internal/settings"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/games"
	"github.com/heurtune/heurtune/heuristics/option"
)

// kinds is a variable so that tests can add their own.
var kinds = games.All()

// WithGame returns c with its game kept, or for nil with none.
func (c Config) WithGame(game heuristics.Game) Config {
	c.game = game
	return c
}

// NewGame returns the game that c keeps, or else makes it. It reads no weights file.
func (c Config) NewGame() (heuristics.Game, error) {
	if c.game != nil {
		return c.game, nil
	}
	game, err := c.resolveGame()
	return game, locate(err, "", settings.New())
}

// Options describes the keys of the game's sections. The config need not be
// complete: the game's name is enough.
func (c Config) Options() ([]option.Doc, error) {
	kind, err := findKind(c.Game)
	if err != nil {
		return nil, locate(err, "", settings.New())
	}
	setup := c.setup(kind)
	_, _ = kind.New(setup) // a game reads its options even if one is missing
	return slices.Concat(setup.Rules.Docs(), setup.Player.Docs(), setup.Program.Docs()), nil
}

// resolveGame makes the game, and spells out the defaults in c's sections.
func (c *Config) resolveGame() (heuristics.Game, error) {
	if c.GoGame != nil {
		return nil, refuse("game", "%.40q is made by a Go program, and only that program can play it", c.Game)
	}
	kind, err := findKind(c.Game)
	if err != nil {
		return nil, err
	}
	setup := c.setup(kind)
	game, err := kind.New(setup)
	if err := cmp.Or(setup.Rules.Err(), setup.Player.Err(), setup.Program.Err(), err); err != nil {
		return nil, pointHome(err, slices.Concat(setup.Rules.Docs(), setup.Player.Docs(), setup.Program.Docs()))
	}
	c.Rules, c.Player, c.Program = setup.Rules.Resolved(), setup.Player.Resolved(), setup.Program.Resolved()
	if len(c.Program) == 0 {
		c.Program = nil // as JSON brings it back
	}
	return game, nil
}

func (c Config) setup(kind heuristics.Kind) heuristics.Setup {
	setup := heuristics.Setup{
		Rules:   option.NewReader("rules", c.Rules),
		Player:  option.NewReader("player", c.Player),
		Program: option.NewReader("program", c.Program),
	}
	if kind.UserWeights {
		setup.Space, setup.Folder = c.Space, c.Folder
	}
	return setup
}

// pointHome answers a key in the wrong section with the right one.
func pointHome(err error, docs []option.Doc) error {
	mistake, ok := errors.AsType[*option.Error](err)
	if !ok || slices.ContainsFunc(docs, func(doc option.Doc) bool { return doc.Key == mistake.Key }) {
		return err
	}
	_, stray, _ := strings.Cut(mistake.Key, ".")
	for _, doc := range docs {
		if _, key, _ := strings.Cut(doc.Key, "."); key == stray && !strings.HasPrefix(mistake.Key, "weights.") {
			return refuse(mistake.Key, "unknown key; did you mean %q?", doc.Key)
		}
	}
	return err
}

func findKind(name string) (heuristics.Kind, error) {
	if at := slices.Index(kindNames(), name); at >= 0 {
		return kinds[at], nil
	}
	if name == "" {
		return heuristics.Kind{}, refuse("game", "is required; %s", option.Suggest("", kindNames()))
	}
	return heuristics.Kind{}, refuse("game", "unknown game %.40q; %s", name, option.Suggest(name, kindNames()))
}

func kindNames() []string {
	names := make([]string, len(kinds))
	for i, kind := range kinds {
		names[i] = kind.Name
	}
	return names
}
