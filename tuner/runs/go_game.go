package runs

import (
	"fmt"
	"slices"

	"github.com/heurtune/heurtune/configs"
	"github.com/heurtune/heurtune/heuristics"
)

// storedGame describes a stored run's game that a Go program made. It cannot play.
type storedGame struct{ config configs.Config }

func (g storedGame) Info() heuristics.Info {
	c := g.config
	return heuristics.Info{
		Name: c.Game, Space: c.Space, Evaluator: c.GoGame.Evaluator, Metric: c.GoGame.Metric, Minimize: c.GoGame.Minimize, Opponent: c.GoGame.Opponent,
	}
}

func (storedGame) NewPlayer() heuristics.Player { return nil }

// adoptGame returns the stored config with the game that its run goes on with,
// which is nil unless a Go program made the run's own.
func adoptGame(folder string, stored configs.Config, game heuristics.Game) (configs.Config, error) {
	switch {
	case stored.GoGame == nil && game == nil:
		return stored, nil
	case stored.GoGame == nil:
		return stored, fmt.Errorf("%s makes its game from its config, and takes no other", folder)
	case game == nil && stored.Game == functionName:
		return stored, fmt.Errorf("%s tunes a Go function: run that program again to resume it", folder)
	case game == nil:
		return stored, fmt.Errorf("%s tunes a game that a Go program makes: only that program can resume it", folder)
	}
	was, now := storedGame{stored}.Info(), game.Info()
	if now.Name != was.Name || now.Evaluator != was.Evaluator || now.Metric != was.Metric || now.Minimize != was.Minimize ||
		now.Opponent != was.Opponent || !slices.Equal(now.Space.Names(), was.Space.Names()) {
		return stored, fmt.Errorf("%s holds a run of a game with another name, evaluator, goal, metric, opponent or list of weights", folder)
	}
	return stored.WithGame(game), nil
}
