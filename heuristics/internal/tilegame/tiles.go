package tilegame

import (
	"fmt"

	"github.com/heurtune/heurtune/engine/board"
)

// Tiles says what a game's ranks stand for.
type Tiles struct {
	// Number returns the number on a tile, and 0 for an empty cell.
	Number func(rank int) int
	// Goal is the rank that players usually aim at.
	Goal int
	// Lowest is the first rank whose rate is reported.
	Lowest int
}

func (t Tiles) rank(number int) (rank int, exists bool) {
	for rank := 1; rank <= board.MaxRank; rank++ {
		if t.Number(rank) == number {
			return rank, true
		}
	}
	return 0, false
}

func (t Tiles) describe() string {
	return fmt.Sprintf("tiles are %d, %d, %d, %d, %d and so on up to %d",
		t.Number(1), t.Number(2), t.Number(3), t.Number(4), t.Number(5), t.Number(board.MaxRank))
}

// grid returns the numbers on a board, by row.
func (t Tiles) grid(b board.Board) [][]int {
	rows := make([][]int, 4)
	for cell := range 16 {
		rows[cell/4] = append(rows[cell/4], t.Number(b.Rank(cell)))
	}
	return rows
}
