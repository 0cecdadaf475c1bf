package export

import (
	"math"
	"slices"
	"strings"

	"github.com/heurtune/heurtune/configs/document"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/results"
	"github.com/heurtune/heurtune/results/internal/datafile"
)

// constant is a weight or a table under its name in one dialect.
type constant struct {
	name, comment string
	kind          kind
	// cells has a table's weights row by row, or else the one weight.
	cells []results.Weight
	// layout is a table's dimensions, and perLine how many cells of a list go on a line.
	layout  []int
	perLine int
}

// kind is the narrowest type for a value. A wider kind of number is a greater one.
type kind uint8

const (
	shortInteger kind = iota // 32 bits
	longInteger
	fractional
	boolean
	textual
)

func kindOf(w results.Weight) kind {
	switch {
	case w.Choice.IsString:
		return textual
	case !w.IsNumber():
		return boolean
	case !w.Integer:
		return fractional
	case math.Abs(w.Value) > math.MaxInt32:
		return longInteger
	}
	return shortInteger
}

// commonKind returns one type for all cells. Only text can hold both numbers and booleans.
func commonKind(cells []results.Weight) (common kind) {
	for _, w := range cells {
		common = max(common, kindOf(w))
	}
	if common == boolean && slices.ContainsFunc(cells, results.Weight.IsNumber) {
		return textual
	}
	return common
}

// String returns the name that CSV and templates have for k.
func (k kind) String() string { return [...]string{"int", "int", "float", "bool", "string"}[k] }

// plain returns a weight's value with no quotes.
func plain(w results.Weight) string {
	if w.IsNumber() {
		return document.Number(w.Value, w.Integer)
	}
	return w.Choice.Text
}

// spelled returns a weight's value as JSON has it.
func spelled(w results.Weight) string {
	if w.Choice.IsString {
		return datafile.Quote(w.Choice.Text)
	}
	return plain(w)
}

func cellsOf(f results.WeightsFile, g heuristics.Group) []results.Weight {
	cells := make([]results.Weight, len(g.Places))
	for i, place := range g.Places {
		cells[i] = f.Weights[place]
	}
	return cells
}

// isPosition reports whether a table's cells are weights in their own right.
func isPosition(f results.WeightsFile, table heuristics.Group) bool {
	return f.Weights[table.Places[0]].Table.Name == ""
}

// notation is how a language writes values.
type notation struct {
	quote func(string) string
	// capitalized is for True and False, and long follows a long integer.
	capitalized bool
	long        string
	// opening and closing go around a list, and indent before each of its lines.
	opening, closing, indent string
}

func (n notation) literal(k kind, w results.Weight) string {
	switch {
	case k == textual:
		return n.quote(plain(w))
	case k == boolean && n.capitalized:
		return strings.ToUpper(w.Choice.Text[:1]) + w.Choice.Text[1:]
	case k == boolean:
		return w.Choice.Text
	case k == longInteger:
		return document.Number(w.Value, true) + n.long
	}
	return document.Number(w.Value, k != fractional)
}

// value returns c's literal. margin goes before each line but the first.
func (n notation) value(c constant, margin string) string {
	if c.layout == nil {
		return n.literal(c.kind, c.cells[0])
	}
	if len(c.layout) == 1 && len(c.cells) <= c.perLine {
		return n.opening + n.line(c.kind, c.cells) + n.closing
	}
	var lines strings.Builder
	if len(c.layout) == 1 {
		for cells := range slices.Chunk(c.cells, c.perLine) {
			lines.WriteString(margin + n.indent + n.line(c.kind, cells) + ",\n")
		}
	} else {
		for i := range c.layout[0] {
			lines.WriteString(margin + n.indent + n.value(c.row(i), margin+n.indent) + ",\n")
		}
	}
	return n.opening + "\n" + lines.String() + margin + n.closing
}

func (n notation) line(k kind, cells []results.Weight) string {
	literals := make([]string, len(cells))
	for i, w := range cells {
		literals[i] = n.literal(k, w)
	}
	return strings.Join(literals, ", ")
}

// rows returns the part of a table between two indexes of its first dimension.
func (c constant) rows(from, to int) constant {
	size := len(c.cells) / c.layout[0]
	c.cells, c.layout = c.cells[from*size:to*size], append([]int{to - from}, c.layout[1:]...)
	return c
}

// row returns the table that has one dimension less.
func (c constant) row(index int) constant {
	c = c.rows(index, index+1)
	c.layout = c.layout[1:]
	return c
}
