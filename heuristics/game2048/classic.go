package game2048

import (
	"fmt"
	"slices"

	"github.com/heurtune/heurtune/engine/board"
	rules "github.com/heurtune/heurtune/engine/game2048"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/internal/lookahead"
)

// classic is the evaluator of the tutorial program cyanray/Game_2048_AI.
type classic struct{}

const classicCaveat = "in cyanray/Game_2048_AI these weights gain nothing until its loop over pairs stops at the board's edge; " +
	"see \"In the tutorial's program\" in docs/games/2048.md"

// The weights are the 16 cells' and then these.
const (
	columnPairs = 16 + iota
	emptyCells
)

// stuckPenalty outweighs any board at the tutorial's scale of weights.
const stuckPenalty = 1e9

var classicSpace = func() (space heuristics.Space) {
	for cell, start := range [16]float64{255, 127, 63, 63, 11, 17, 15, 19, 0, 0, 0, 0, -3, -5, -7, -9} {
		space = append(space, heuristics.Weight{
			Name: fmt.Sprintf("position_%d_%d", cell/4, cell%4), Start: start, Min: -100, Max: 500, Integer: true,
			Meaning: fmt.Sprintf("the value of the tile in row %d, column %d", cell/4, cell%4),
		})
	}
	return append(space,
		heuristics.Weight{Name: "column_pairs", Start: 100, Max: 2000, Integer: true, Meaning: "the number of vertically adjacent pairs of equal tiles"},
		heuristics.Weight{Name: "empty", Start: 100, Max: 2000, Integer: true, Meaning: "the number of empty cells"})
}()

func (classic) Space() heuristics.Space { return classicSpace }

func (classic) CodePath() string { return "portable" }

func (classic) NewJudge(int) lookahead.Judge { return &classicJudge{moves: rules.Slider()} }

// lifted adds to the whole matrix the least that leaves no entry negative. That
// adds the same to every move, since a slide keeps the sum of the tiles.
func lifted(weights []float64) []float64 {
	weights = slices.Clone(weights)
	lift(weights[:columnPairs])
	return weights
}

func lift(matrix []float64) {
	lowest := min(slices.Min(matrix), 0)
	for cell := range matrix {
		matrix[cell] -= lowest
	}
}

type classicJudge struct {
	moves *board.Slider
	// worth has what each rank adds on each cell.
	worth  [16][16]float64
	pair   float64
	slides lookahead.Slides
}

func (j *classicJudge) Slots() int { return 1 }

func (j *classicJudge) Unit() float64 { return 1 }

// Load lifts the matrix, so that the weights play exactly as their lifted form does.
func (j *classicJudge) Load(_ int, weights []float64) {
	matrix := [16]float64(weights)
	lift(matrix[:])
	for cell := range j.worth {
		j.worth[cell][0] = weights[emptyCells]
		for rank := 1; rank <= board.MaxRank; rank++ {
			j.worth[cell][rank] = matrix[cell] * float64(rules.Tile(rank))
		}
	}
	j.pair = weights[columnPairs]
}

func (j *classicJudge) Judge(queries []lookahead.Query, verdicts []lookahead.Verdict) {
	var after [4]board.Board
	for i, query := range queries {
		verdict := &verdicts[i]
		j.moves.Slide(query.Board, &after)
		for move, b := range &after {
			verdict.Values[0][move] = lookahead.Illegal
			if b != query.Board {
				verdict.Values[0][move] = j.features(b)
			}
		}
		verdict.Choose(&after)
	}
}

func (j *classicJudge) Reply(ply *lookahead.Ply) {
	ply.Slide(j.moves, &j.slides)
	for i := range 2 * ply.RunCount {
		slide := &j.slides[i/2][i%2]
		for move, b := range &slide.After {
			slide.Values[move] = j.features(b)
		}
	}
	ply.Sum(&j.slides)
}

func (j *classicJudge) Evaluate(b board.Board) float64 {
	if j.moves.Stuck(b) {
		return j.features(b) - stuckPenalty
	}
	return j.features(b)
}

func (j *classicJudge) features(b board.Board) float64 {
	pairs := (b ^ b>>16).Empty() & b.Tiles()
	return float64(j.pair*float64(pairs.Count())) + (j.row(0, b) + j.row(4, b>>16)) + (j.row(8, b>>32) + j.row(12, b>>48))
}

func (j *classicJudge) row(first int, b board.Board) float64 {
	return (j.worth[first][b&15] + j.worth[first+1][b>>4&15]) + (j.worth[first+2][b>>8&15] + j.worth[first+3][b>>12&15])
}
