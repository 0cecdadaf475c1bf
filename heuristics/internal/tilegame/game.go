// Package tilegame is all that 2048 and Threes have in common as a
// heuristics.Game: options, objectives, filling slots with games, replays and
// advice.
package tilegame

import (
	"context"
	"fmt"
	"math"
	"strings"

	"github.com/heurtune/heurtune/engine/board"
	"github.com/heurtune/heurtune/engine/rng"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/internal/lookahead"
)

// MostSlots is how many greedy games a Player keeps going at once.
const MostSlots = 16

// The purposes of a seed's streams.
const (
	ChanceStream = iota
	PolicyStream
)

// Evaluator is a set of features.
type Evaluator interface {
	// Space lists the weights. The evaluation is linear in all but the exponents,
	// named *_power, and the table named height.
	Space() heuristics.Space
	// NewJudge returns a judge with at most so many slots.
	NewJudge(slots int) lookahead.Judge
	CodePath() string
}

// Batch plays several games side by side, one in each slot of its judge.
type Batch interface {
	// Deal starts a game, after the judge has been given its weights.
	Deal(slot int, seed uint64)
	// Relocate moves a game to another slot.
	Relocate(from, to int)
	// Sprint makes any number of moves in the first slots, if it has a quicker
	// way than Step.
	Sprint(slots int)
	// Step makes a move in each of the first slots, and returns a slot in which
	// it could make none, or -1. If ctx ends, the moves are arbitrary.
	Step(ctx context.Context, slots int) (over int)
	View(slot int) View
	// Values searches a position to a depth with slot 0's weights, in the
	// judge's units. A mistake in it is a *heuristics.PositionError. A batch
	// that has done so plays no more games.
	Values(ctx context.Context, position Position, depth int) (lookahead.Values, error)
}

// View is what can be seen of a game.
type View struct {
	Board        board.Board
	Score, Moves int
	LastMove     board.Direction
	// The next tile is one of HintCount consecutive ranks from HintFirst.
	HintFirst, HintCount int
}

// Game is a tile game. Its fields are not changed once it is in use.
type Game struct {
	Name      string
	Revision  int
	Tiles     Tiles
	Options   Options
	Evaluator Evaluator
	NewBatch  func(judge lookahead.Judge) Batch
	// Hints says that positions can have a next tile and a deck.
	Hints bool
	// Budget is the default number of games at depth 1.
	Budget int
	// Caveat is that of [heuristics.Info].
	Caveat string
	// slots is that of [heuristics.Info].
	slots int
}

// Info implements heuristics.Game.
func (g *Game) Info() heuristics.Info {
	info := heuristics.Info{
		Name: g.Name, Revision: g.Revision, Evaluator: g.Options.Evaluator, Space: g.Evaluator.Space(), Metric: g.metric(),
		Measures: g.measures(), Budget: g.Budget, Holdout: 10_000, Batch: 4 * MostSlots, Slots: g.slots,
		CodePath: g.Evaluator.CodePath(), Caveat: g.Caveat,
	}
	switch depth := g.Options.Depth; {
	case g.Options.Random:
		info.Evaluator, info.Space, info.CodePath = "none", nil, "portable"
	case depth == 2:
		info.Budget, info.Holdout, info.Batch = 20_000, 2000, 1
	case depth > 2:
		info.Budget, info.Holdout, info.Batch, info.Costly = 2000, 200, 1, depth > 3
	}
	return info
}

// The limits of weights, far beyond any use.
const (
	largestWeight = 1e12
	largestPower  = 8
)

// CheckWeights implements heuristics.Limiter.
func (g *Game) CheckWeights(values []float64) error {
	space := g.Evaluator.Space()
	for i, value := range values {
		lowest, highest := -largestWeight, largestWeight
		if isPower(space[i]) {
			lowest, highest = 0, largestPower
		}
		if value < lowest || value > highest || math.IsNaN(value) {
			return fmt.Errorf("%s is %g, but must be from %g to %g", space[i].Name, value, lowest, highest)
		}
	}
	return nil
}

func isPower(w heuristics.Weight) bool { return strings.HasSuffix(w.Name, "_power") }

func isLinear(w heuristics.Weight) bool { return !isPower(w) && w.Table.Name != "height" }

// RandomMove returns one of the moves that change the board, or board.None.
func RandomMove(before board.Board, after *[4]board.Board, policy *rng.Stream) board.Direction {
	legal := make([]board.Direction, 0, len(after))
	for move, b := range after {
		if b != before {
			legal = append(legal, board.Direction(move))
		}
	}
	if len(legal) == 0 {
		return board.None
	}
	return legal[policy.IntN(len(legal))]
}
