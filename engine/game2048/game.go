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

// Game is a game in progress. A copy continues independently.
type Game struct {
	Board     board.Board
	chance    rng.Stream
	fourBelow uint64 // 32 random bits below this make the new tile a 4
	fours     int
}

// New deals the first two tiles.
func New(fourProbability float64, chance rng.Stream) Game {
	g := Game{chance: chance, fourBelow: uint64(fourProbability * (1 << 32))}
	g.Advance(0)
	g.Advance(g.Board)
	return g
}

// Advance takes the board after a legal slide, and adds the new tile.
func (g *Game) Advance(after board.Board) {
	random := g.chance.Uint64()
	four := int((uint64(uint32(random)) - g.fourBelow) >> 63)
	g.fours += four
	g.Board = after.With(after.Empty().Pick(uint32(random>>32)), 1+four)
}

// Score returns the sum of all tiles that merges have made.
func (g *Game) Score() int { return worth(g.Board) - 4*g.fours }

// worth is the score of a board built from 2s alone.
func worth(b board.Board) int {
	sum := 0
	for cell := range 16 {
		rank := b.Rank(cell)
		sum += (rank - 1) * Tile(rank)
	}
	return sum
}
