package heuristics

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Table describes an array of weights. Its cells stand together in a Space, row
// by row, and each has the name that [Table.CellName] gives it.
type Table struct {
	Name string `json:"name"`
	// Shape has the length of each dimension, and then zeros.
	Shape [3]int `json:"shape"`
	// Flat says that the table is written as one list, whatever its Shape.
	Flat bool `json:"flat,omitempty"`
}

// Dimensions returns Shape without its zeros.
func (t Table) Dimensions() []int {
	return slices.DeleteFunc(t.Shape[:], func(length int) bool { return length == 0 })
}

// Layout returns the dimensions that the table is written with.
func (t Table) Layout() []int {
	if t.Flat {
		return []int{t.Size()}
	}
	return t.Dimensions()
}

// Size returns the number of cells.
func (t Table) Size() int { return max(t.Shape[0], 1) * max(t.Shape[1], 1) * max(t.Shape[2], 1) }

// indexesOf returns where a cell lies in each dimension. Cells count from 0, row by row.
func (t Table) indexesOf(cell int) []int {
	indexes := t.Dimensions()
	for i, length := range slices.Backward(indexes) {
		indexes[i], cell = cell%length, cell/length
	}
	return indexes
}

// CellName returns a name such as "squares[2][3]".
func (t Table) CellName(cell int) string {
	name := []byte(t.Name)
	for _, index := range t.indexesOf(cell) {
		name = append(strconv.AppendInt(append(name, '['), int64(index), 10), ']')
	}
	return string(name)
}

// Cells returns a copy of each for every cell, with the cell's Name and Table.
func (t Table) Cells(each Weight) Space {
	cells := make(Space, t.Size())
	for i := range cells {
		cells[i] = each
		cells[i].Name, cells[i].Table = t.CellName(i), t
	}
	return cells
}

// Group is what has one name for users: a table, or a single weight, whose
// Shape is all zeros.
type Group struct {
	Table
	// Places has each cell's place in the Space, row by row.
	Places []int
}

// IsTable reports whether g is more than a single weight.
func (g Group) IsTable() bool { return g.Shape[0] > 0 }

// Nest writes g as nested lists in its Layout, or a single weight alone. cell
// gets a place in the Space.
func (g Group) Nest(opening, separator, closing string, cell func(place int) string) string {
	if !g.IsTable() {
		return cell(g.Places[0])
	}
	texts := make([]string, len(g.Places))
	for i, place := range g.Places {
		texts[i] = cell(place)
	}
	for _, length := range slices.Backward(g.Layout()) {
		var lists []string
		for items := range slices.Chunk(texts, length) {
			lists = append(lists, opening+strings.Join(items, separator)+closing)
		}
		texts = lists
	}
	return texts[0]
}

// Groups returns the tables and the single weights in order, as programs and
// weights files get them. The cells of [Space.Position] are single weights here.
func (s Space) Groups() (groups []Group) {
	for i, w := range s {
		last := len(groups) - 1
		switch {
		case w.Table.Name == "":
			groups = append(groups, Group{Table{Name: w.Name}, []int{i}})
		case last >= 0 && groups[last].Table == w.Table:
			groups[last].Places = append(groups[last].Places, i)
		default:
			groups = append(groups, Group{w.Table, []int{i}})
		}
	}
	return groups
}

// Tables returns the groups that are tables, and then [Space.Position].
func (s Space) Tables() []Group {
	tables := slices.DeleteFunc(s.Groups(), func(g Group) bool { return !g.IsTable() })
	if position, ok := s.Position(); ok {
		tables = append(tables, position)
	}
	return tables
}

// PositionTable is the name of the table whose cells are named position_R_C.
const PositionTable = "position"

// PositionCell returns the name of a cell of [PositionTable].
func PositionCell(row, column int) string { return fmt.Sprintf("%s_%d_%d", PositionTable, row, column) }

// Position returns the table that weights named position_R_C form if they fill
// a rectangle of two rows and columns or more. Programs and files know its
// cells by those names.
func (s Space) Position() (Group, bool) {
	places := map[string]int{}
	for i, w := range s {
		if name := strings.ToLower(w.Name); strings.HasPrefix(name, PositionTable) {
			places[name] = i
		}
	}
	g := Group{Table: Table{Name: PositionTable}}
	for ; ; g.Shape[0]++ {
		width := 0
		for place, ok := places[PositionCell(g.Shape[0], 0)]; ok; place, ok = places[PositionCell(g.Shape[0], width)] {
			g.Places, width = append(g.Places, place), width+1
		}
		switch {
		case width == 0 && g.Shape[0] >= 2:
			return g, true
		case width < 2, g.Shape[0] > 0 && width != g.Shape[1]:
			return Group{}, false
		}
		g.Shape[1] = width
	}
}

// Parts returns, for the name of each weight, table, row and cell, that part as
// a Group. A weight's own name hides any other.
func (s Space) Parts() map[string]Group {
	parts := make(map[string]Group, len(s))
	for _, table := range slices.Backward(s.Tables()) {
		if len(table.Places) == table.Size() {
			table.addParts(parts)
		}
	}
	for i, w := range s {
		parts[w.Name] = Group{Table{Name: w.Name}, []int{i}}
	}
	return parts
}

func (g Group) addParts(parts map[string]Group) {
	parts[g.Name] = g
	for i := range g.Shape[0] {
		row := Table{Name: g.Name + "[" + strconv.Itoa(i) + "]", Shape: [3]int{g.Shape[1], g.Shape[2]}}
		Group{row, g.Places[i*row.Size() : (i+1)*row.Size()]}.addParts(parts)
	}
}
