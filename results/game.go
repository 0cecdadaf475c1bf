package results

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/games"
	"github.com/heurtune/heurtune/heuristics/option"
)

// external is the game whose weights only its config knows.
const external = "external"

// builtIn returns the game of this name if it has weights of its own.
func builtIn(name string) (heuristics.Kind, bool) {
	for _, kind := range games.All() {
		if !kind.UserWeights && strings.EqualFold(kind.Name, name) {
			return kind, true
		}
	}
	return heuristics.Kind{}, false
}

func newGame(name string, rules, player option.Values) (heuristics.Game, error) {
	kind, ok := builtIn(name)
	if !ok {
		return nil, errors.New("the weights name no built-in game")
	}
	setup := heuristics.Setup{
		Rules: option.NewReader("rules", rules), Player: option.NewReader("player", player), Program: option.NewReader("program", nil),
	}
	game, err := kind.New(setup)
	if err := cmp.Or(setup.Rules.Err(), setup.Player.Err(), err); err != nil {
		return nil, err
	}
	return game, nil
}

// Explained returns f with what a built-in game knows of its weights: their
// exact names, their meanings, and which are integers if the file does not
// say. For any other game it returns f as it is.
func (f WeightsFile) Explained() WeightsFile {
	game, err := newGame(f.Game, f.Rules, f.Player)
	if err != nil || f.checkPurpose(game.Info()) != nil {
		return f
	}
	space := game.Info().Space
	inFile := newNameIndex(f.Names())
	f.Weights = slices.Clone(f.Weights)
	for _, known := range space {
		i, ok := inFile.find(known.Name)
		if !ok {
			continue
		}
		w := &f.Weights[i]
		w.Name, w.Meaning = known.Name, known.Meaning
		if !f.typed {
			w.Integer = known.Integer && whole(w.Value)
		}
	}
	return f
}
