package results

import (
	"slices"
	"strings"

	"github.com/heurtune/heurtune/configs"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/games"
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

func (f WeightsFile) builtInGame() (heuristics.Game, error) {
	kind, _ := builtIn(f.Game)
	return configs.Config{Game: kind.Name, Rules: f.Rules, Player: f.Player}.NewGame()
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
