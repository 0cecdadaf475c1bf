package tilegame

import (
	"fmt"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/internal/full"
	"github.com/heurtune/heurtune/heuristics/internal/standalone"
	"github.com/heurtune/heurtune/heuristics/internal/tables"
	"github.com/heurtune/heurtune/heuristics/internal/tileeval"
)

// tablesBudget is how many times as many games the evaluator tables gets by default.
const tablesBudget = 10

// WithEvaluator returns the game with the evaluator that its options name, full or tables.
func (g *Game) WithEvaluator(rules tileeval.Game) heuristics.Game {
	if g.Options.Greedy() {
		g.slots = MostSlots
	}
	if g.Options.Evaluator != "tables" {
		g.Evaluator = full.New(rules)
		return g
	}
	evaluator := tables.New(rules)
	g.Evaluator, g.Budget = evaluator.Evaluator, tablesBudget*g.Budget
	return tablesGame{g, evaluator}
}

// WritePlayer implements the playerWriter of package export.
func (g *Game) WritePlayer(language string, values []float64) (string, error) {
	evaluator, ok := g.Evaluator.(*tileeval.Evaluator)
	if !ok || g.Options.Random {
		return "", fmt.Errorf("whole players are written for the evaluators full and tables, and not for %s", g.Info().Evaluator)
	}
	return standalone.Player{Evaluator: evaluator, Values: values, Tile: g.Tiles.Number, Depth: g.Options.Depth, Cutoff: g.Options.cutoff}.Write(language)
}

// tablesGame also plays with weights of the evaluator full.
type tablesGame struct {
	*Game
	tables *tables.Evaluator
}

func (g tablesGame) Convertible() string { return "full" }

func (g tablesGame) Convert(values []float64) []float64 {
	return g.tables.Convert(full.New(g.tables.Game), values)
}
