// Package vectors reads the test vectors of the tile games.
package vectors

import (
	"encoding/csv"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/heurtune/heurtune/engine/board"
)

// Read returns the records of a CSV file after its header.
func Read(t *testing.T, path string) [][]string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	records, err := csv.NewReader(strings.NewReader(string(text))).ReadAll()
	if err != nil || len(records) < 2 {
		t.Fatalf("%s has no vectors: %v", path, err)
	}
	return records[1:]
}

// Board reads rows of tiles parted by slashes.
func Board(t *testing.T, text string, tile func(rank int) int) (b board.Board) {
	t.Helper()
	for cell, number := range strings.Fields(strings.ReplaceAll(text, "/", " ")) {
		rank := 0
		for strconv.Itoa(tile(rank)) != number {
			if rank++; rank > board.MaxRank {
				t.Fatalf("%s is no tile", number)
			}
		}
		b = b.With(board.Cell(cell), rank)
	}
	return b
}

// Slide returns the named move and the board after it.
func Slide(s *board.Slider, b board.Board, name string) (board.Direction, board.Board) {
	var after [4]board.Board
	s.Slide(b, &after)
	move := board.Up
	for move.String() != name {
		move++
	}
	return move, after[move]
}
