package tilegame

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/heurtune/heurtune/engine/board"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/option"
)

// Position is a position as a person gave it.
type Position struct {
	Board board.Board
	// Next has the ranks that the next tile may have, and Deck those of the
	// cards left after it. Each is sorted, and nil if not given.
	Next, Deck []int
}

// Mistake returns a *heuristics.PositionError.
func Mistake(format string, args ...any) error {
	return &heuristics.PositionError{Problem: fmt.Sprintf(format, args...)}
}

const longestPosition = 1 << 16

var (
	label = regexp.MustCompile(`\b(next|hint|deck)\b`)
	// fillers may stand among the tiles after a label.
	fillers = []string{"tile", "card", "is", "or"}
)

// parse reads four rows and then, for a game with hints, "next" and "deck".
func (g *Game) parse(text string) (Position, error) {
	if len(text) > longestPosition {
		return Position{}, Mistake("it is longer than %d bytes", longestPosition)
	}
	text = tidy(text)
	var position Position
	parts := label.Split(text, -1)
	rows := parts[0]
	for i, name := range label.FindAllString(text, -1) {
		list, rest := cutList(parts[i+1])
		if err := g.parseList(&position, name, list); err != nil {
			return Position{}, err
		}
		rows += "\n" + rest
	}
	var err error
	position.Board, err = g.parseBoard(splitRows(rows))
	return position, err
}

func (g *Game) parseList(position *Position, name, text string) error {
	list := &position.Next
	if name == "deck" {
		list = &position.Deck
	}
	switch {
	case !g.Hints:
		return Mistake("%q has no meaning under these rules: give the board alone", name)
	case *list != nil:
		return Mistake("%q is given twice", name)
	}
	*list = []int{}
	for _, item := range word.FindAllString(text, -1) {
		if slices.Contains(fillers, item) {
			continue
		}
		rank, err := g.parseTile(item)
		if err != nil {
			return Mistake("%s: %v", name, err)
		}
		*list = append(*list, rank)
	}
	slices.Sort(*list)
	return nil
}

func (g *Game) parseBoard(rows [][]string) (board.Board, error) {
	var b board.Board
	for r, row := range rows[:min(len(rows), 4)] {
		for c, cell := range row[:min(len(row), 4)] {
			rank, err := g.parseTile(cell)
			if err != nil {
				return 0, Mistake("row %d, column %d: %v", r+1, c+1, err)
			}
			b = b.With(board.Cell(4*r+c), rank)
		}
		if len(row) != 4 {
			return 0, Mistake("row %d needs 4 cells and has %d; write . or 0 for an empty cell, and part rows by / or new lines", r+1, len(row))
		}
	}
	switch {
	case len(rows) != 4:
		return 0, Mistake("a board needs 4 rows and this has %d; part them by / or new lines", len(rows))
	case b == 0:
		return 0, Mistake("the board has no tile")
	}
	return b, nil
}

func (g *Game) parseTile(text string) (rank int, err error) {
	if slices.Contains([]string{".", "_", "-", "·"}, text) {
		return 0, nil
	}
	number, err := option.ParseNumber(text)
	if err == nil && number == 0 {
		return 0, nil
	}
	if err == nil && number > 0 && number < 1<<30 && number == float64(int(number)) {
		if rank, exists := g.Tiles.rank(int(number)); exists {
			return rank, nil
		}
	}
	return 0, fmt.Errorf("%.20q is no tile: %s", text, g.Tiles.describe())
}
