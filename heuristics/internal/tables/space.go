package tables

import (
	"strconv"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/internal/tileeval"
)

// kind says how a table's numbers enter the evaluation, and so how they are rounded.
type kind int

const (
	heights kind = iota
	factors      // of heights
	halvedFactors
	terms
	amounts // which are added with all their digits
)

// table is one named table of weights, or a single weight.
type table struct {
	name  string
	shape [3]int
	kind  kind
	// cells returns where its integers go, and may return more than it has.
	cells func(t *tileeval.Tables) []int32
	// cell returns a cell's start and spread. A spread of 0 fixes a cell that has no effect.
	cell    func(i int) (start, spread float64)
	meaning string
}

// The bounds are only limits, since every weight has a spread.
const largestWeight, largestHeight = 1e6, 1e3

func (t table) weights() heuristics.Space {
	each := heuristics.Weight{Name: t.name, Meaning: t.meaning, Min: -largestWeight, Max: largestWeight}
	if t.kind == heights {
		each.Min, each.Max = -largestHeight, largestHeight
	}
	space := heuristics.Space{each}
	if t.shape[0] > 0 {
		space = heuristics.Table{Name: t.name, Shape: t.shape}.Cells(each)
	}
	for i := range space {
		space[i].Start, space[i].Spread = t.cell(i)
		space[i].Spread = roughly(space[i].Spread)
		space[i].Fixed = space[i].Spread == 0
	}
	return space
}

// roughly keeps two digits, which is all that a spread needs and that a listing should show.
func roughly(x float64) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'g', 2, 64), 64)
	return rounded
}

// square is a level's size by the plainest formula: 1 at level 7.
func square(level int) float64 { return float64(level*level) / 49 }

func alike(start, spread float64) func(int) (float64, float64) {
	return func(int) (float64, float64) { return start, spread }
}

// growing is for a table by level, whose start and spread both grow with the level's square.
func growing(base, start, least, spread float64) func(int) (float64, float64) {
	return func(level int) (float64, float64) {
		return base + float64(start*square(level)), least + float64(spread*square(level))
	}
}

// without fixes some cells at 0.
func without(cell func(int) (float64, float64), idle func(i int) bool) func(int) (float64, float64) {
	return func(i int) (float64, float64) {
		if idle(i) {
			return 0, 0
		}
		return cell(i)
	}
}

// tablesOf has plain hand-set starts, like those of full: 100 for whatever sounds good,
// squares, and no favourite cell. The spreads are steps that each cost about as much score.
func tablesOf(game tileeval.Game) []table {
	// Threes' moves differ by more, so its weights bear larger steps.
	step := 1.0
	if game.IsThrees {
		step = 2.5
	}
	levels, board := [3]int{game.Levels()}, [3]int{4, 4}
	neverMerges := func(level int) bool { return level == 0 || level == game.Levels()-1 }
	all := []table{
		{"height", levels, heights, func(t *tileeval.Tables) []int32 { return t.Height[:] }, growing(0, 1, 0.01, 0.015),
			"the height of a cell, by its level"},
		{"tile", levels, terms, func(t *tileeval.Tables) []int32 { return t.Tile[:] }, growing(0, -100, 12*step, 35),
			"added for each cell, by its level"},
		{"position", board, factors, func(t *tileeval.Tables) []int32 { return t.Position[:] }, alike(0, 60*step),
			"times the height of the cell"},
		{"empty", board, terms, func(t *tileeval.Tables) []int32 { return t.Empty[:] }, alike(100, 15*step),
			"added if the cell is empty"},
		{"beside_empty", levels, terms, func(t *tileeval.Tables) []int32 { return t.BesideEmpty[:] }, growing(0, 0, 6*step, 6*step),
			"added for each empty neighbour of a cell, by the cell's level"},
		{"room", [3]int{16}, terms, func(t *tileeval.Tables) []int32 { return t.Room[:] }, scarce(step),
			"added by the number of empty cells"},
		{"freedom", board, terms, func(t *tileeval.Tables) []int32 { return t.Freedom[:] }, func(i int) (float64, float64) { return scarce(step)(i/4 + i%4) },
			"added by the number of empty cells and by the number of pairs that can merge, each up to 3"},
		{"merge", levels, terms, func(t *tileeval.Tables) []int32 { return t.Merge[:] }, without(growing(100, 100, 12*step, 70), neverMerges),
			"added for each pair that can merge, by its level"},
		{"gap", [3]int{game.Levels() - 1}, terms, func(t *tileeval.Tables) []int32 { return t.Gap[:] }, alike(0, 7*step),
			"added for each pair of tiles, by the difference in level"},
		{"monotonicity", [3]int{2, 4}, halvedFactors, func(t *tileeval.Tables) []int32 { return t.HalfMonotonicity[:] }, alike(100, 60*step),
			"times minus the smaller of the total rise and the total fall in height, for each row and then for each column"},
		{"corner", [3]int{}, amounts, func(t *tileeval.Tables) []int32 { return t.Corner[:] }, alike(100, 400),
			"added if a corner holds the largest tile"},
	}
	for _, l := range lines {
		all = append(all, l.pairTables(step)...)
	}
	if game.IsThrees {
		return append(all, threesTables(levels, neverMerges)...)
	}
	return append(all,
		table{"dead", [3]int{3}, amounts, func(t *tileeval.Tables) []int32 { return t.Dead[:] }, func(i int) (float64, float64) { return [3]float64{1000, 100, 900}[i], [3]float64{1500, 300, 1500}[i] },
			"subtracted if no move will be legal once the new tile is in: whatever it is, only if it is a 4, and only if it is a 2"},
		table{"forced", [3]int{2}, amounts, func(t *tileeval.Tables) []int32 { return t.Forced[:] }, alike(100, 1000),
			"subtracted if no pair can merge, and one row lacks a single tile while the others are full or empty, and not all full; then the same for columns"})
}

// scarce is for a table by a count, which matters most when it is low.
func scarce(step float64) func(int) (float64, float64) {
	return func(count int) (float64, float64) { return 0, 80 * step * step / float64(count+1) }
}

// line describes the pairs within rows, or within columns. In their tables a pair
// stands in the place of its first cell.
type line struct {
	name, where string
	shape       [3]int
	// first is where they begin in a [tileeval.Pairs], and step leads from a pair's first cell to its second.
	first, step int
}

var lines = []line{{"row", "right of", [3]int{4, 3}, 0, 1}, {"column", "below", [3]int{3, 4}, 12, 4}}

func (l line) pairTables(step float64) []table {
	pairs := func(name string, cell func(int) (float64, float64), of func(*tileeval.Tables) *tileeval.Pairs, meaning string) table {
		return table{l.name + "_" + name, l.shape, factors, func(t *tileeval.Tables) []int32 { return of(t)[l.first:] }, cell, meaning}
	}
	other, greater := "the cell "+l.where+" it", "times the greater height of the tile here and the one "+l.where+" it, if "
	return []table{
		pairs("rise", alike(100, 60*step), func(t *tileeval.Tables) *tileeval.Pairs { return &t.Rise }, "times minus the rise in height from this cell to "+other),
		pairs("fall", alike(100, 55*step), func(t *tileeval.Tables) *tileeval.Pairs { return &t.Fall }, "times minus the fall in height from this cell to "+other),
		pairs("step_up", alike(0, 40*step), func(t *tileeval.Tables) *tileeval.Pairs { return &t.StepUp }, greater+"that is one level higher"),
		pairs("step_down", alike(0, 40*step), func(t *tileeval.Tables) *tileeval.Pairs { return &t.StepDown }, greater+"that is one level lower"),
		pairs("merge", alike(0, 70*step), func(t *tileeval.Tables) *tileeval.Pairs { return &t.MergeAt }, greater+"they can merge"),
	}
}

func threesTables(levels [3]int, neverMerges func(int) bool) []table {
	single := [3]int{}
	return []table{
		{"low_pair", single, terms, func(t *tileeval.Tables) []int32 { return t.Gap[tileeval.BothLow:] }, alike(-100, 80),
			"added instead of gap for each pair of two tiles below 3"},
		{"trap", single, terms, func(t *tileeval.Tables) []int32 { return t.Trap[:] }, alike(-100, 60),
			"added each time, over rows and columns, that a tile lies right between two of a higher level"},
		{"diagonal_merge", levels, terms, func(t *tileeval.Tables) []int32 { return t.DiagonalMerge[:] }, without(growing(0, 0, 70, 70), neverMerges),
			"like merge, for two tiles that touch at a corner"},
		{"diagonal_gap", [3]int{levels[0] - 1}, terms, func(t *tileeval.Tables) []int32 { return t.DiagonalGap[:] }, alike(0, 30),
			"like gap, for two tiles that touch at a corner"},
		{"diagonal_low_pair", single, terms, func(t *tileeval.Tables) []int32 { return t.DiagonalGap[tileeval.BothLow:] }, alike(0, 80),
			"like low_pair, for two tiles that touch at a corner"},
		{"hint", [3]int{4, 4}, terms, func(t *tileeval.Tables) []int32 { return t.Hint[:] }, alike(0, 100),
			"added by the new tile (1, 2, 3 or a bonus) and by the move that brings it (up, down, left or right)"},
		{"dead", single, amounts, func(t *tileeval.Tables) []int32 { return t.Dead[:] }, alike(1000, 1500),
			"subtracted if no move is legal"},
	}
}
