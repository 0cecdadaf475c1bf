// Package game2048 has the rules of 2048. Rank r is the tile 2^r.
package game2048

import (
	"sync"

	"github.com/heurtune/heurtune/engine/board"
	"github.com/heurtune/heurtune/engine/rng"
)

// Tile returns the number on a tile, and 0 for an empty cell.
func Tile(rank int) int { return 1 << rank &^ 1 }

// Merge is the game's [board.Merge]. Two tiles of 32768 do not merge, since a
// cell could not hold the result.
func Merge(a, b int) int {
	if a != b || a == 0 || a == board.MaxRank {
		return 0
	}
	return a + 1
}

// Slider returns the game's moves.
func Slider() *board.Slider { return slider() }

var slider = sync.OnceValue(func() *board.Slider { return board.NewSlider(board.Merge(Merge).SlideFully) })

// Game is a game in progress. A copy continues independently. A player reads
// its Board and Moves alone; the rest is for a kernel that restates Advance.
type Game struct {
	Board  board.Board
	Moves  int
	Chance rng.Stream
	// FourBelow is the bound below which 32 random bits make the new tile a 4.
	FourBelow uint64
}

const firstTiles = 2

// New deals the first two tiles.
func New(fourProbability float64, chance rng.Stream) Game {
	g := Game{Moves: -firstTiles, Chance: chance, FourBelow: uint64(fourProbability * (1 << 32))}
	for range firstTiles {
		g.Advance(g.Board)
	}
	return g
}

// Advance takes the board after a legal slide, and adds the new tile.
func (g *Game) Advance(after board.Board) {
	random := g.Chance.Uint64()
	four := int((uint64(uint32(random)) - g.FourBelow) >> 63)
	g.Board = after.With(after.Empty().Pick(uint32(random>>32)), 1+four)
	g.Moves++
}

// Score returns the sum of all tiles that merges have made.
func (g *Game) Score() int {
	sum := 0
	for cell := range 16 {
		sum += Tile(g.Board.Rank(cell))
	}
	fours := sum/2 - (firstTiles + g.Moves)
	return worth(g.Board) - 4*fours
}

// worth is the score of a board built from 2s alone.
func worth(b board.Board) int {
	sum := 0
	for cell := range 16 {
		rank := b.Rank(cell)
		sum += (rank - 1) * Tile(rank)
	}
	return sum
}
