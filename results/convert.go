package results

import (
	"maps"
	"strings"

	"github.com/heurtune/heurtune/configs"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/option"
)

// converter is a game that can also play with the weights of another of its evaluators.
type converter interface {
	// Convertible names that evaluator, as player.evaluator does.
	Convertible() string
	// Convert takes valid values of that evaluator, and returns the game's own that play alike.
	Convert(values []float64) []float64
}

// convertedFor returns f with the weights of the config's evaluator if its game
// converts from f's, and otherwise f as it is.
func (f WeightsFile) convertedFor(config configs.Config, info heuristics.Info) (WeightsFile, error) {
	if f.checkPurpose(info) == nil { // it fits already, so no game need be made
		return f, nil
	}
	game, _ := config.NewGame()
	converter, ok := game.(converter)
	if !ok || !strings.EqualFold(f.Evaluator, converter.Convertible()) {
		return f, nil
	}
	source := configs.Config{Game: config.Game, Rules: config.Rules, Player: maps.Clone(config.Player)}
	source.Player["evaluator"] = option.Text(converter.Convertible())
	_, values, warnings, err := f.valuesInGame(source)
	if err != nil {
		return f, err
	}
	converted := WeightsFile{Warnings: warnings}
	for i, value := range converter.Convert(values) {
		w := info.Space[i]
		converted.Weights = append(converted.Weights, Weight{Name: w.Name, Value: value, Table: w.Table})
	}
	return converted, nil
}
