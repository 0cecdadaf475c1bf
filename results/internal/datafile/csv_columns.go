package datafile

import (
	"slices"
	"strings"

	"github.com/heurtune/heurtune/configs/document"
)

// A CSV file may repeat these parts of a weights file in columns of their own. A
// section's keys have titles such as "player.depth". Any other column is the
// user's.
var (
	scalarColumns  = []string{"format", "game", "revision", "evaluator"}
	sectionColumns = []string{"rules", "player"}
)

// columnReader builds a weights file from the rows of a CSV file, by the titles of its columns.
type columnReader struct {
	header                      row
	name, value, kind, meaning  int
	shape                       int
	weights, integers, meanings *document.Node
	shared                      []document.Node // by column
	hasChoices                  bool
	shapes                      map[string]string // by the table's name
}

func newColumnReader(header row) (*columnReader, error) {
	c := &columnReader{
		header: header, kind: header.column([]string{"type"}, -1), meaning: header.column([]string{"meaning"}, -1),
		weights: &document.Node{Key: "weights", Kind: document.Map}, integers: &document.Node{Key: "integers", Kind: document.List}, meanings: &document.Node{Key: "meanings", Kind: document.Map},
		shared: make([]document.Node, len(header.cells)), shape: header.column([]string{"shape"}, -1), shapes: map[string]string{},
	}
	c.name, c.value = header.nameAndValue()
	seen := map[string]bool{}
	for i, title := range header.cells {
		title = strings.ToLower(title)
		if title != "" && seen[title] {
			return c, header.errorf("duplicate column %.40q", title)
		}
		seen[title] = true
		if section, _, dotted := strings.Cut(title, "."); dotted && slices.Contains(sectionColumns, section) || slices.Contains(scalarColumns, title) {
			c.shared[i].Key = title
		}
	}
	return c, nil
}

func (c *columnReader) add(r row) error {
	name := r.cell(c.name)
	switch {
	case slices.Equal(r.cells, c.header.cells):
		return nil
	case digitsOnly(r.cell(c.value+1)) && (r.width > c.header.width || c.header.cell(c.value+1) == "" || c.kind == c.value+1):
		return r.errorf("%.40q: %.40q is ambiguous: %s", name, r.cell(c.value)+","+r.cell(c.value+1), commaAdvice)
	case len(r.cells) > len(c.header.cells):
		return r.errorf("%d cells in a table of %d columns", len(r.cells), len(c.header.cells))
	}
	kind := strings.ToLower(r.cell(c.kind))
	isNumber := kind == "float" || strings.HasPrefix(kind, "int")
	c.weights.Add(&document.Node{Key: name, Line: r.line, Kind: document.Scalar, Text: r.cell(c.value), Quoted: kind == "string", Literal: isNumber})
	c.hasChoices = c.hasChoices || kind == "string" || kind == "bool"
	if table, isCell := tableOfCell(name, r.cell(c.shape)); isCell {
		c.shapes[table] = r.cell(c.shape)
	}
	if strings.HasPrefix(kind, "int") {
		c.integers.Add(&document.Node{Kind: document.Scalar, Text: name})
	}
	if meaning := r.cell(c.meaning); meaning != "" {
		c.meanings.Add(&document.Node{Key: name, Kind: document.Scalar, Text: meaning})
	}
	return c.share(r)
}

func digitsOnly(cell string) bool { return cell != "" && strings.Trim(cell, "0123456789") == "" }

// share takes the cells that describe the whole file, which must agree.
func (c *columnReader) share(r row) error {
	for i, cell := range r.cells {
		switch shared := &c.shared[i]; {
		case shared.Key == "" || cell == "":
		case shared.Kind == document.Empty:
			shared.Kind, shared.Text, shared.Line = document.Scalar, cell, r.line
		case !strings.EqualFold(shared.Text, cell):
			return r.errorf("%.40s is %.40q here, but %.40q on line %d", shared.Key, cell, shared.Text, shared.Line)
		}
	}
	return nil
}

func (c *columnReader) tree() *document.Node {
	root, sections := &document.Node{Kind: document.Map}, map[string]*document.Node{}
	for _, shared := range c.shared {
		switch section, key, dotted := strings.Cut(shared.Key, "."); {
		case shared.Kind == document.Empty:
		case !dotted:
			root.Add(&shared)
		default:
			if sections[section] == nil {
				sections[section] = &document.Node{Key: section, Kind: document.Map}
				root.Add(sections[section])
			}
			shared.Key = key
			sections[section].Add(&shared)
		}
	}
	if (c.hasChoices || len(c.shapes) > 0) && c.header.column([]string{"format"}, -1) < 0 {
		root.Add(&document.Node{Key: "format", Kind: document.Scalar, Text: "2"})
	}
	root.Add(c.weights, c.meanings)
	gatherCells(root, c.weights, c.shapes)
	if c.kind >= 0 {
		root.Add(c.integers)
	}
	return root
}
