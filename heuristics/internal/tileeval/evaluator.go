// Package tileeval evaluates boards of 2048 and Threes by [Tables] of integers,
// into which the evaluators "full" and "tables" round their weights.
//
// An evaluation is a sum of exact integer products, so the portable code and
// the vector kernels agree bit for bit, in whatever order they add.
package tileeval

import (
	"github.com/heurtune/heurtune/engine/board"
	"github.com/heurtune/heurtune/engine/game2048"
	"github.com/heurtune/heurtune/engine/threes"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/internal/lookahead"
)

// Game is a set of rules.
type Game struct {
	FourProbability float64 // in 2048
	IsThrees        bool
	Rules           threes.Rules
}

// Level is a tile's size as the features see it: in Threes, 1 and 2 share the
// lowest level.
func (g Game) Level(rank int) int {
	if g.IsThrees && rank > 1 {
		return rank - 1
	}
	return rank
}

// Levels returns the number of levels, that of an empty cell included.
func (g Game) Levels() int { return g.Level(board.MaxRank) + 1 }

func (g Game) canMerge(a, b int) bool {
	if g.IsThrees {
		return threes.Merge(a, b) != 0
	}
	return game2048.Merge(a, b) != 0
}

func (g Game) slider() *board.Slider {
	if g.IsThrees {
		return g.Rules.Slider()
	}
	return game2048.Slider()
}

// Evaluator is a set of weights for one game. It is immutable.
type Evaluator struct {
	Game
	Weights heuristics.Space
	// Prepare rounds weights into t, which is zero or has been prepared before.
	Prepare func(t *Tables, weights []float64)
	// Detailed says that Prepare fills in the [Details] too.
	Detailed bool
}

// Space returns the weights.
func (e *Evaluator) Space() heuristics.Space { return e.Weights }

// NewJudge returns the fastest judge that this processor can run, with at most
// so many slots.
func (e *Evaluator) NewJudge(slots int) lookahead.Judge {
	if hasKernels() {
		return e.newVectorJudge(slots)
	}
	return e.NewPortableJudge(slots)
}

// CodePath names the judge that NewJudge returns.
func (e *Evaluator) CodePath() string {
	if hasKernels() {
		return "avx2"
	}
	return "portable"
}
