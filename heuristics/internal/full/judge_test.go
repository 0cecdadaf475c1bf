package full

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/heurtune/heurtune/engine/board"
	"github.com/heurtune/heurtune/engine/threes"
	"github.com/heurtune/heurtune/heuristics/internal/lookahead"
)

var variants = map[string]*Variant{"2048": For2048(0.1), "threes": ForThrees(threes.Official), "simple": ForThrees(threes.Simple)}

// drawWeights draws ordinary, extreme, tiny and zero weights.
func drawWeights(t *rapid.T, v *Variant) []float64 {
	scale := rapid.SampledFrom([]float64{1, 1e9, 1e-320}).Draw(t, "scale")
	linear := rapid.OneOf(rapid.Float64Range(-1000, 1000), rapid.SampledFrom([]float64{-1000, 1000}))
	if rapid.Bool().Draw(t, "sparse") {
		linear = rapid.SampledFrom([]float64{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, -1000, 1000})
	}
	weights := make([]float64, len(v.space))
	for f, place := range v.places {
		switch {
		case feature(f).isPower():
			weights[place] = rapid.OneOf(rapid.Float64Range(0, 8), rapid.SampledFrom([]float64{0, 1, 8})).Draw(t, "power")
		case place >= 0:
			weights[place] = scale * linear.Draw(t, "weight")
		}
	}
	return weights
}

// drawQuery draws sparse, crowded and stuck boards, with the largest tiles too.
func drawQuery(t *rapid.T) lookahead.Query {
	palette := rapid.SampledFrom([][]int{
		{0, 1, 2, 3}, {0, 0, 0, 1, 4}, {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}, {0, 15}, {0, 1, 14, 15},
		{1, 2, 3, 4, 5, 6, 7, 0},
	}).Draw(t, "palette")
	var b board.Board
	for cell, bits := range rapid.SliceOfN(rapid.Uint64(), 16, 16).Draw(t, "cells") {
		b = b.With(board.Cell(cell), palette[(bits+uint64(cell))*0x9e3779b97f4a7c15>>40%uint64(len(palette))])
	}
	b = max(b, 1)
	highest := max(3, b.Largest()-3)
	first := rapid.IntRange(1, highest).Draw(t, "first")
	return lookahead.Query{Board: b, First: uint8(first), Count: uint8(rapid.IntRange(1, highest-first+1).Draw(t, "count"))}
}

func TestKernelsMatchThePortableCode(t *testing.T) {
	for name, v := range variants {
		t.Run(name, func(t *testing.T) {
			if v.kernel() == nil {
				t.Skip("no kernel for this processor")
			}
			const slots = 15
			fast, plain := v.NewJudge(slots), v.NewPortableJudge()
			rapid.Check(t, func(t *rapid.T) {
				weights := [2][]float64{drawWeights(t, v), drawWeights(t, v)}
				queries, got := make([]lookahead.Query, slots, slots+1), make([]lookahead.Verdict, slots, slots+1)
				for slot := range queries {
					queries[slot] = drawQuery(t)
					fast.Load(slot, weights[slot%3%2])
				}
				fast.Judge(queries, got)
				for slot, query := range queries {
					want := make([]lookahead.Verdict, 1)
					plain.Load(0, weights[slot%3%2])
					plain.Judge(queries[slot:slot+1], want)
					if !sameVerdict(v, query, &got[slot], &want[0]) {
						t.Fatalf("%x:\n got %x %v\nwant %x %v", query, got[slot].After, got[slot], want[0].After, want[0])
					}
				}
			})
		})
	}
}

func sameVerdict(v *Variant, query lookahead.Query, a, b *lookahead.Verdict) bool {
	for tile := range query.Count {
		if (tile == 0 || v.isThrees) && a.Values[tile] != b.Values[tile] {
			return false
		}
	}
	return a.Move == b.Move && (a.Move == board.None || a.After == b.After)
}

// An overflow would wrap round, and so break the bound or the sum of the parts.
func TestNothingOverflows(t *testing.T) {
	for name, v := range variants {
		t.Run(name, func(t *testing.T) {
			e := evaluator{Variant: v, moves: v.slider()}
			rapid.Check(t, func(t *rapid.T) {
				weights, b := drawWeights(t, v), drawQuery(t).Board
				e.prepare(&e.tables, weights)
				value, unit := e.Evaluate(b), e.unit
				parts := sumOfParts(&e, weights, b)
				if math.Abs(value) >= 1<<29 || unit > 1e-300 && math.Abs(value-parts/unit) > 1<<21 {
					t.Fatalf("%x is worth %g, and its parts %g", b, value, parts/unit)
				}
			})
		})
	}
}

// sumOfParts evaluates with one weight at a time, and adds in floating point.
func sumOfParts(e *evaluator, weights []float64, b board.Board) (total float64) {
	alone := make([]float64, len(weights))
	for _, f := range []feature{mergePower, heightPower, sumPower} {
		alone[e.places[f]] = weights[e.places[f]]
	}
	for f, place := range e.places {
		if place >= 0 && !feature(f).isPower() {
			alone[place] = weights[place]
			e.prepare(&e.tables, alone)
			total, alone[place] = total+e.Evaluate(b)*e.unit, 0
		}
	}
	return total
}

func BenchmarkLoad(b *testing.B) {
	v := variants["threes"]
	judge, weights := v.NewJudge(2), v.space.Starts()
	for b.Loop() {
		weights[0]++
		judge.Load(1, weights)
	}
}
