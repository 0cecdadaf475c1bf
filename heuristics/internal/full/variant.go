// Package full is the evaluator named "full" of 2048 and Threes.
//
// Weights are first rounded into small integer tables, which takes about a
// microsecond. An evaluation is then a sum of exact integer products, so the
// portable code and the vector kernels agree bit for bit, in whatever order
// they add.
package full

import (
	"github.com/heurtune/heurtune/engine/board"
	"github.com/heurtune/heurtune/engine/game2048"
	"github.com/heurtune/heurtune/engine/threes"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/internal/full/layout"
	"github.com/heurtune/heurtune/heuristics/internal/lookahead"
)

// Variant is the evaluator for one set of rules. It is immutable.
type Variant struct {
	isThrees        bool
	rules           threes.Rules
	fourProbability float64
	// lowestCorner is the least rank that counts as the largest tile in a corner.
	lowestCorner int
	merged       board.Merge
	slider       func() *board.Slider
	space        heuristics.Space
	// places has the index of each feature's weight in space, or -1.
	places [featureCount]int
}

// For2048 returns the evaluator of 2048.
func For2048(fourProbability float64) *Variant {
	v := &Variant{fourProbability: fourProbability, merged: game2048.Merge, slider: game2048.Slider}
	v.space, v.places = newSpace(false)
	return v
}

// ForThrees returns the evaluator of Threes.
func ForThrees(rules threes.Rules) *Variant {
	v := &Variant{isThrees: true, rules: rules, lowestCorner: layout.LowestThreesCorner, merged: threes.Merge, slider: rules.Slider}
	v.space, v.places = newSpace(true)
	return v
}

// Space returns the weights.
func (v *Variant) Space() heuristics.Space { return v.space }

// NewJudge returns the fastest judge that this processor can run, with at most
// so many slots.
func (v *Variant) NewJudge(slots int) lookahead.Judge {
	if kernel := v.kernel(); kernel != nil {
		return newVector(v, kernel, slots)
	}
	return v.NewPortableJudge()
}

// CodePath names the judge that NewJudge returns.
func (v *Variant) CodePath() string {
	if v.kernel() != nil {
		return "avx2"
	}
	return "portable"
}

// level is a tile's size as the features see it: in Threes, 1 and 2 share the
// lowest level.
func (v *Variant) level(rank int) int {
	if v.isThrees && rank > 1 {
		return rank - 1
	}
	return rank
}
