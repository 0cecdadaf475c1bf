package results

import (
	"errors"
	"slices"
	"strings"

	"github.com/heurtune/heurtune/configs"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/games"
	"github.com/heurtune/heurtune/results/internal/spelling"
)

// builtIn returns the game of this name if it has weights of its own.
func builtIn(name string) (heuristics.Kind, bool) {
	for _, kind := range games.All() {
		if !kind.UserWeights && strings.EqualFold(kind.Name, name) {
			return kind, true
		}
	}
	return heuristics.Kind{}, false
}

func (f WeightsFile) ownConfig() configs.Config {
	kind, _ := builtIn(f.Game)
	return configs.Config{Game: kind.Name, Rules: f.Rules, Player: f.Player}
}

func (f WeightsFile) builtInGame() (heuristics.Game, error) { return f.ownConfig().NewGame() }

// valuesInGame is [WeightsFile.Values] for a config that names a built-in game and no weights.
func (f WeightsFile) valuesInGame(config configs.Config) (game heuristics.Game, values []float64, warnings []string, err error) {
	if game, err = config.NewGame(); err == nil {
		config.Space = game.Info().Space
		values, warnings, err = f.values(config, game.Info())
	}
	return game, values, warnings, err
}

// OwnGame returns the built-in game that f names, with its rules and player, and
// f's values for it, as [WeightsFile.Values] does. If only the values are at
// fault, the game comes with the error.
func (f WeightsFile) OwnGame() (game heuristics.Game, values []float64, warnings []string, err error) {
	if _, known := builtIn(f.Game); !known {
		return nil, nil, nil, errors.New("these weights name no built-in game")
	}
	return f.valuesInGame(f.ownConfig())
}

// Explained returns f with what a built-in game knows of its weights: their
// exact names, their meanings, and which are integers if the file does not
// say. For any other game it returns f as it is.
func (f WeightsFile) Explained() WeightsFile {
	game, err := f.builtInGame()
	if err != nil || f.checkPurpose(game.Info()) != nil {
		return f
	}
	space := game.Info().Space
	inFile := spelling.NewIndex(f.Names())
	f.Weights = slices.Clone(f.Weights)
	for _, known := range space {
		i, ok := inFile.Find(known.Name)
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
