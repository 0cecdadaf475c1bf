package weights

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/heurtune/heurtune/configs/document"
	"github.com/heurtune/heurtune/configs/internal/settings"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/option"
)

var lastIndex = regexp.MustCompile(`\s*\[[^\[\]]*\]$`)

// layOut returns the names and tables of the weights that the entries bring in.
// An entry for a row or a cell of a table brings in nothing.
func layOut(entries []settings.Entry) (space heuristics.Space, err error) {
	tables, err := readTables(entries)
	if err != nil {
		return nil, err
	}
	defined := map[string]bool{}
	for _, entry := range entries {
		switch owner := ownerOf(entry.Name, tables); {
		case entry.Amends || defined[entry.Name] || defined[owner]:
			continue
		case owner != "":
			return nil, settings.Errorf(entry.Line, entry.Path(""), "must come after the entry of its table %s", owner)
		}
		table, isTable := tables[entry.Name]
		switch defined[entry.Name] = true; {
		case len(space)+table.Size() > heuristics.MaxWeights:
			return nil, settings.Errorf(entry.Line, entry.Path(""), "brings the weights past the limit of %d, counting each cell", heuristics.MaxWeights)
		case isTable:
			space = append(space, table.Cells(heuristics.Weight{})...)
		default:
			space = append(space, heuristics.Weight{Name: entry.Name})
		}
	}
	return space, nil
}

// ownerOf returns the table that name is a row or a cell of, or "".
func ownerOf(name string, tables map[string]heuristics.Table) (owner string) {
	for lastIndex.MatchString(name) {
		name = lastIndex.ReplaceAllString(name, "")
		if _, ok := tables[name]; ok {
			owner = name
		}
	}
	return owner
}

// readTables gives each name its last shape, or else that of its last list of starts.
func readTables(entries []settings.Entry) (map[string]heuristics.Table, error) {
	shapes, layouts := map[string][]int{}, map[string][]int{}
	tables := map[string]heuristics.Table{}
	for _, entry := range entries {
		for _, key := range []string{"fixed", "start", "shape"} {
			var err error
			switch node := entry.Keys[key]; {
			case node == nil:
			case key == "shape":
				shapes[entry.Name], err = readShape(node)
			case node.Kind == document.List:
				layouts[entry.Name], _, err = node.Table()
			}
			if err != nil {
				return nil, located(err, entry, key)
			}
		}
		shape, layout := shapes[entry.Name], layouts[entry.Name]
		if shape == nil {
			shape = layout
		}
		if table := (heuristics.Table{Name: entry.Name, Flat: len(shape) > 1 && len(layout) == 1}); shape != nil {
			copy(table.Shape[:], shape)
			tables[entry.Name] = table
		}
	}
	return tables, nil
}

func readShape(node *document.Node) (shape []int, err error) {
	lengths := node.Children
	if node.Kind != document.List {
		lengths = []*document.Node{node}
	}
	size := 1.0
	for _, item := range lengths {
		length, err := option.ParseNumber(item.Text)
		if size *= length; err != nil || length < 1 || length != round(length) {
			return nil, node.Errorf("must be whole numbers from 1, such as [8, 8]")
		}
		if size > heuristics.MaxWeights {
			return nil, node.Errorf("has more cells than the limit of %d", heuristics.MaxWeights)
		}
		shape = append(shape, int(length))
	}
	if len(shape) == 0 || len(shape) > document.MaxDimensions {
		return nil, node.Errorf("a table has 1 to %d dimensions", document.MaxDimensions)
	}
	return shape, nil
}

// cellsOf returns a key's value for each cell of part: the items of a list of
// that shape or of a flat one, or else the same for all.
func cellsOf(node *document.Node, part heuristics.Group) ([]*document.Node, error) {
	if node.Kind != document.List {
		return slices.Repeat([]*document.Node{node}, len(part.Places)), nil
	}
	shape, cells, err := node.Table()
	switch {
	case !part.IsTable():
		return nil, node.Errorf("is a list, where one value is needed")
	case err == nil && !slices.Equal(shape, part.Dimensions()) && !slices.Equal(shape, []int{part.Size()}):
		return nil, node.Errorf("has the shape %s, but %s has %s", shapeText(shape), part.Name, shapeText(part.Dimensions()))
	}
	return cells, err
}

func shapeText(shape []int) string { return strings.ReplaceAll(fmt.Sprint(shape), " ", ", ") }

// located names the entry's key in a mistake that has only a line.
func located(err error, entry settings.Entry, key string) error {
	if mistake, ok := errors.AsType[*document.Error](err); ok {
		mistake.Key = entry.Path(key)
	}
	return err
}
