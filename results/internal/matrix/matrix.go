// Package matrix finds the positional weights among a file's weights.
package matrix

import (
	"fmt"
	"strings"
)

// Name is what the positional weights are called together.
const Name = "position"

// Cell returns the name of one positional weight.
func Cell(row, column int) string { return fmt.Sprintf("%s_%d_%d", Name, row, column) }

// Find returns, by row and column, where each positional weight is in names.
// It returns nil unless they fill a rectangle of two rows and columns or more.
func Find(names []string) (rows [][]int) {
	places := map[string]int{}
	for i, name := range names {
		places[strings.ToLower(name)] = i
	}
	for {
		var row []int
		for place, ok := places[Cell(len(rows), 0)]; ok; place, ok = places[Cell(len(rows), len(row))] {
			row = append(row, place)
		}
		switch {
		case len(row) == 0 && len(rows) >= 2:
			return rows
		case len(row) < 2, len(rows) > 0 && len(row) != len(rows[0]):
			return nil
		}
		rows = append(rows, row)
	}
}
