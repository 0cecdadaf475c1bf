package results

import (
	"fmt"
	"slices"
	"strings"

	"github.com/heurtune/heurtune/configs/document"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/option"
	"github.com/heurtune/heurtune/results/internal/spelling"
)

// addTable reads nested lists. Before format 2, rows named position stood for
// the weights position_R_C.
func (f *decoder) addTable(name string, lists node) error {
	shape, cells, err := lists.Table()
	if err != nil {
		return fmt.Errorf("weight %.60q: %w", name, err)
	}
	table := heuristics.Table{Name: name}
	copy(table.Shape[:], shape)
	for i, cell := range cells {
		switch {
		case !f.hasTypes && len(shape) == 2 && strings.EqualFold(name, heuristics.PositionTable):
			err = f.addWeight(heuristics.PositionCell(i/shape[1], i%shape[1]), heuristics.Table{}, cell)
		case name == "":
			err = f.addWeight("", table, cell)
		default:
			err = f.addWeight(table.CellName(i), table, cell)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// addShapes gives flat lists their rows.
func (f *decoder) addShapes(shapes node) error {
	var tables []heuristics.Group
	for _, entry := range shapes.Children {
		table, size := heuristics.Table{Name: entry.Key}, 1.0
		for i, item := range entry.Children {
			length, _ := option.ParseNumber(item.Text)
			if size *= length; i == document.MaxDimensions || length < 1 || !whole(length) || size > heuristics.MaxWeights {
				return entry.Errorf("the shape of %.60q: expected up to %d lengths, such as [8, 8]", entry.Key, document.MaxDimensions)
			}
			table.Shape[i] = int(length)
		}
		tables = append(tables, heuristics.Group{Table: table})
	}
	f.Weights = f.reshaped(tables)
	return nil
}

// shapedFor returns the weights with each flat list laid out as the table of
// its name in space.
func (f WeightsFile) shapedFor(space heuristics.Space) []Weight { return f.reshaped(space.Tables()) }

func (f WeightsFile) reshaped(tables []heuristics.Group) []Weight {
	byName := map[string]heuristics.Table{}
	for _, g := range tables {
		byName[spelling.Loosen(g.Name)] = g.Table
	}
	weights := slices.Clone(f.Weights)
	for _, list := range f.Space().Groups() {
		table := byName[spelling.Loosen(list.Name)]
		if len(list.Dimensions()) != 1 || len(table.Dimensions()) < 2 || table.Size() != len(list.Places) {
			continue
		}
		table.Name, table.Flat = list.Name, true
		for i, place := range list.Places {
			weights[place].Name, weights[place].Table = table.CellName(i), table
		}
	}
	return weights
}
