package document

// MaxDimensions is how deep the lists of a table may be nested.
const MaxDimensions = 3

// Table reads a List as a table: it returns the length of each dimension, and
// the cells row by row. It refuses one that is empty or ragged.
func (n *Node) Table() (shape []int, cells []*Node, err error) {
	for cells = []*Node{n}; cells[0].Kind == List; {
		length := len(cells[0].Children)
		switch shape = append(shape, length); {
		case length == 0:
			return nil, nil, cells[0].Errorf("a table cannot have an empty list")
		case len(shape) > MaxDimensions:
			return nil, nil, n.Errorf("a table has at most %d dimensions", MaxDimensions)
		}
		var items []*Node
		for i, row := range cells {
			if row.Kind != List || len(row.Children) != length {
				return nil, nil, row.Errorf("the table is ragged: row %d is not a list of %d like row 0", i, length)
			}
			items = append(items, row.Children...)
		}
		cells = items
	}
	for _, cell := range cells {
		if cell.Kind == List || cell.Kind == Map {
			return nil, nil, cell.Errorf("the table is ragged: a cell is not a single value")
		}
	}
	return shape, cells, nil
}
