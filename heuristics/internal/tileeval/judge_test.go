package tileeval_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/heurtune/heurtune/engine/board"
	"github.com/heurtune/heurtune/engine/threes"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/internal/full"
	"github.com/heurtune/heurtune/heuristics/internal/gametest"
	"github.com/heurtune/heurtune/heuristics/internal/lookahead"
	"github.com/heurtune/heurtune/heuristics/internal/tables"
	"github.com/heurtune/heurtune/heuristics/internal/tileeval"
)

var games = map[string]tileeval.Game{
	"2048": {FourProbability: 0.1}, "threes": {IsThrees: true, Rules: threes.Official}, "simple": {IsThrees: true, Rules: threes.Simple},
}

var variants = func() map[string]*tileeval.Evaluator {
	all := map[string]*tileeval.Evaluator{}
	for name, game := range games {
		all[name], all[name+" tables"] = full.New(game), tables.New(game).Evaluator
	}
	return all
}()

func isPower(w heuristics.Weight) bool { return strings.HasSuffix(w.Name, "_power") }

// drawWeights draws ordinary, extreme, tiny and zero weights.
func drawWeights(t *rapid.T, v *tileeval.Evaluator) []float64 {
	scale := rapid.SampledFrom([]float64{1, 1e9, 1e-320}).Draw(t, "scale")
	linear := rapid.OneOf(rapid.Float64Range(-1000, 1000), rapid.SampledFrom([]float64{-1000, 1000}))
	weights, kept := make([]float64, len(v.Weights)), rapid.SampledFrom([]int{1, 10}).Draw(t, "sparseness")
	for _, group := range v.Weights.Groups() {
		// Cells that are all alike come nearest to overflowing.
		alike, value := rapid.Bool().Draw(t, "alike"), linear.Draw(t, "weight")
		dropped := rapid.Uint64().Draw(t, "dropped")*0x9e3779b97f4a7c15>>40%uint64(kept) != 0
		for _, place := range group.Places {
			if !alike {
				value = linear.Draw(t, "weight")
			}
			switch {
			case isPower(v.Weights[place]):
				weights[place] = rapid.OneOf(rapid.Float64Range(0, 8), rapid.SampledFrom([]float64{0, 1, 8})).Draw(t, "power")
			case group.Name == "height":
				weights[place] = value / 100
			case !dropped:
				weights[place] = scale * value
			}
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
	// Whole rows or columns that are empty make moves forced.
	b = max(b&rapid.SampledFrom([]board.Board{math.MaxUint64, math.MaxUint64, 1<<44 - 1, 1<<28 - 1, 0x00ff_0fff_0fff_0fff}).Draw(t, "kept"), 1)
	highest := max(3, b.Largest()-3)
	first := rapid.IntRange(1, highest).Draw(t, "first")
	return lookahead.Query{Board: b, First: uint8(first), Count: uint8(rapid.IntRange(1, highest-first+1).Draw(t, "count"))}
}

func TestKernelsAndSlotsMatchThePortableCode(t *testing.T) {
	for name, v := range variants {
		t.Run(name, func(t *testing.T) {
			judges, plain := []lookahead.Judge{v.NewJudge(15), v.NewPortableJudge(3)}, v.NewPortableJudge(1)
			rapid.Check(t, func(t *rapid.T) {
				fast := judges[rapid.IntRange(0, 1).Draw(t, "judge")]
				slots := fast.Slots()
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

func sameVerdict(v *tileeval.Evaluator, query lookahead.Query, a, b *lookahead.Verdict) bool {
	for tile := range query.Count {
		if (tile == 0 || v.IsThrees) && a.Values[tile] != b.Values[tile] {
			return false
		}
	}
	return a.Move == b.Move && (a.Move == board.None || a.After == b.After)
}

func TestThePortableJudgeAgreesWithTheFeatures(t *testing.T) {
	for _, v := range []*tileeval.Evaluator{variants["2048"], variants["2048 tables"]} {
		judge, verdicts := v.NewPortableJudge(1), make([]lookahead.Verdict, 1)
		rapid.Check(t, func(t *rapid.T) {
			judge.Load(0, drawWeights(t, v))
			judge.Judge([]lookahead.Query{drawQuery(t)}, verdicts)
			if got := verdicts[0]; got.Move != board.None && got.Values[0][got.Move] != judge.Evaluate(got.After) {
				t.Fatalf("%x is worth %g, not %g", got.After, judge.Evaluate(got.After), got.Values[0][got.Move])
			}
		})
	}
}

func TestThePortableJudgeOfThreesAveragesTheFeatures(t *testing.T) {
	for _, v := range []*tileeval.Evaluator{variants["threes"], variants["simple"]} {
		judge := v.NewPortableJudge(1)
		rapid.Check(t, func(t *rapid.T) {
			judge.Load(0, drawWeights(t, v))
			query := drawQuery(t)
			got := verdictOn(judge, query)
			if got.Move == board.None {
				return
			}
			places, want := v.Rules.Landing(query.Board, got.After, got.Move), 0.0
			for cells := places; cells != 0; cells = cells.Rest() {
				want += judge.Evaluate(got.After.With(cells.First(), int(query.First))) / float64(places.Count())
			}
			// Each evaluation is rounded to a float32, which has 24 of its 29 bits.
			if math.Abs(got.Values[0][got.Move]-want) > 1<<6 {
				t.Fatalf("%x is worth %g, not %g", got.After, want, got.Values[0][got.Move])
			}
		})
	}
}

func TestForeseeingIsWeighingTheVerdicts(t *testing.T) {
	for _, v := range []*tileeval.Evaluator{variants["threes"], variants["threes tables"]} {
		fast, plain := v.NewJudge(1), v.NewPortableJudge(1)
		foreseer, ok := fast.(lookahead.Foreseer)
		if !ok {
			t.Skip("no kernel for this processor")
		}
		rapid.Check(t, func(t *rapid.T) {
			weights := drawWeights(t, v)
			fast.Load(0, weights)
			plain.Load(0, weights)
			outlook, count := drawOutlook(t), rapid.IntRange(1, 5).Draw(t, "queries")
			queries, worths := make([]lookahead.Query, count, count+1), make([]float64, count, count+1)
			for i := range queries {
				// A tile of the highest rank lets any other come.
				queries[i] = lookahead.Query{Board: drawQuery(t).Board | 0xf0, First: uint8(outlook.First), Count: uint8(outlook.Last - outlook.First + 1)}
			}
			foreseer.Foresee(outlook, queries, worths)
			for i, query := range queries {
				if want := outlook.Worth(verdictOn(plain, query)); worths[i] != want {
					t.Fatalf("%x is worth %g, not %g", query.Board, want, worths[i])
				}
			}
		})
	}
}

func drawOutlook(t *rapid.T) *lookahead.Outlook {
	o := &lookahead.Outlook{First: rapid.IntRange(1, 3).Draw(t, "first"), HintCount: rapid.IntRange(1, 8).Draw(t, "hints")}
	for i := range o.HintCount {
		hint := lookahead.Hint{First: o.First + i, Count: rapid.IntRange(1, lookahead.WidestHint).Draw(t, "width"), Weight: rapid.Float64Range(0.001, 1).Draw(t, "weight")}
		o.Hints[i], o.Last = hint, max(o.Last, hint.First+hint.Count-1)
	}
	return o
}

// An overflow would wrap round, and so break the bound or the sum of the parts.
func TestNothingOverflows(t *testing.T) {
	for name, v := range variants {
		t.Run(name, func(t *testing.T) {
			judge := v.NewJudge(1)
			rapid.Check(t, func(t *rapid.T) {
				weights, b := drawWeights(t, v), drawQuery(t).Board
				judge.Load(0, weights)
				value, unit := judge.Evaluate(b), judge.Unit()
				parts := sumOfParts(judge, v.Weights, weights, b)
				if math.Abs(value) >= 1<<29 || unit > 1e-80 && math.Abs(value-parts/unit) > 1<<22 {
					t.Fatalf("%x is worth %g, and its parts %g", b, value, parts/unit)
				}
			})
		})
	}
}

// sumOfParts evaluates with one table or weight at a time, and adds in floating point.
func sumOfParts(judge lookahead.Judge, space heuristics.Space, weights []float64, b board.Board) (total float64) {
	isLinear := func(w heuristics.Weight) bool { return !isPower(w) && w.Table.Name != "height" }
	for _, group := range space.Groups() {
		alone := slices.Clone(weights)
		for i, w := range space {
			if isLinear(w) && !slices.Contains(group.Places, i) {
				alone[i] = 0
			}
		}
		if judge.Load(0, alone); isLinear(space[group.Places[0]]) {
			total += judge.Evaluate(b) * judge.Unit()
		}
	}
	return total
}

func TestConvertedWeightsGiveTheSameValues(t *testing.T) {
	for name, game := range games {
		t.Run(name, func(t *testing.T) {
			from, to := full.New(game), tables.New(game)
			before, after := from.NewJudge(1), to.NewJudge(1)
			rapid.Check(t, func(t *rapid.T) {
				weights := gametest.RandomWeights(from.Weights, rapid.Uint64().Draw(t, "seed"))
				before.Load(0, weights)
				after.Load(0, to.Convert(from, weights))
				b := drawQuery(t).Board
				want, wantPower := math.Frexp(before.Evaluate(b))
				got, gotPower := math.Frexp(after.Evaluate(b))
				if ratio := math.Ldexp(after.Unit()/before.Unit(), gotPower-wantPower); got != want || want != 0 && (ratio < 0.7 || ratio > 1.5) {
					t.Fatalf("%x was worth %g, and is worth %g", b, before.Evaluate(b), after.Evaluate(b))
				}
			})
		})
	}
}

func TestSparseWeightsConvertWithinTheBounds(t *testing.T) {
	for _, game := range games {
		from, to := full.New(game), tables.New(game)
		for kept, w := range from.Weights {
			weights := from.Weights.Starts()
			for i := range weights {
				if !isPower(from.Weights[i]) {
					weights[i] = 0
				}
			}
			weights[kept] = w.Max
			for i, value := range to.Convert(from, weights) {
				if cell := to.Weights[i]; !(cell.Min <= value && value <= cell.Max) {
					t.Fatalf("with %s alone, %s is %g", w.Name, cell.Name, value)
				}
			}
		}
	}
}

func BenchmarkLoad(b *testing.B) {
	for _, name := range []string{"threes", "threes tables"} {
		b.Run(name, func(b *testing.B) {
			judge, weights := variants[name].NewJudge(2), variants[name].Weights.Starts()
			for b.Loop() {
				weights[0]++
				judge.Load(1, weights)
			}
		})
	}
}
