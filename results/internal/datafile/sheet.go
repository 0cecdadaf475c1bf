package datafile

import (
	"slices"
	"strings"

	"github.com/heurtune/heurtune/configs/document"
)

// A sheet may repeat these parts of a weights file in columns of their own, a
// table's keys as "player.depth". Any other column is the user's.
var (
	scalarColumns = []string{"format", "game", "revision", "evaluator"}
	tableColumns  = []string{"rules", "player"}
)

// sheet gathers the rows of a CSV file.
type sheet struct {
	header                      row
	name, value, kind, meaning  int
	weights, integers, meanings *document.Node
	shared                      []document.Node // by column
}

func newSheet(header row) (*sheet, error) {
	s := &sheet{
		header: header, kind: header.column([]string{"type"}, -1), meaning: header.column([]string{"meaning"}, -1),
		weights: &document.Node{Key: "weights", Kind: document.Map}, integers: &document.Node{Key: "integers", Kind: document.List}, meanings: &document.Node{Key: "meanings", Kind: document.Map},
		shared: make([]document.Node, len(header.cells)),
	}
	s.name, s.value = header.nameAndValue()
	seen := map[string]bool{}
	for i, title := range header.cells {
		title = strings.ToLower(title)
		if title != "" && seen[title] {
			return s, header.errorf("duplicate column %.40q", title)
		}
		seen[title] = true
		if table, _, dotted := strings.Cut(title, "."); dotted && slices.Contains(tableColumns, table) || slices.Contains(scalarColumns, title) {
			s.shared[i].Key = title
		}
	}
	return s, nil
}

func (s *sheet) add(r row) error {
	name := r.cell(s.name)
	switch {
	case slices.Equal(r.cells, s.header.cells):
		return nil
	case digitsOnly(r.cell(s.value+1)) && (r.width > s.header.width || s.header.cell(s.value+1) == "" || s.kind == s.value+1):
		return r.errorf("%.40q: %.40q is ambiguous: %s", name, r.cell(s.value)+","+r.cell(s.value+1), commaAdvice)
	case len(r.cells) > len(s.header.cells):
		return r.errorf("%d cells in a table of %d columns", len(r.cells), len(s.header.cells))
	}
	s.weights.Add(&document.Node{Key: name, Line: r.line, Kind: document.Scalar, Text: r.cell(s.value)})
	if strings.HasPrefix(strings.ToLower(r.cell(s.kind)), "int") {
		s.integers.Add(&document.Node{Kind: document.Scalar, Text: name})
	}
	if meaning := r.cell(s.meaning); meaning != "" {
		s.meanings.Add(&document.Node{Key: name, Kind: document.Scalar, Text: meaning})
	}
	return s.share(r)
}

func digitsOnly(cell string) bool { return cell != "" && strings.Trim(cell, "0123456789") == "" }

// share takes the cells that describe the whole file, which must agree.
func (s *sheet) share(r row) error {
	for i, cell := range r.cells {
		switch shared := &s.shared[i]; {
		case shared.Key == "" || cell == "":
		case shared.Kind == document.Empty:
			shared.Kind, shared.Text, shared.Line = document.Scalar, cell, r.line
		case !strings.EqualFold(shared.Text, cell):
			return r.errorf("%.40s is %.40q here, but %.40q on line %d", shared.Key, cell, shared.Text, shared.Line)
		}
	}
	return nil
}

func (s *sheet) tree() *document.Node {
	root, tables := &document.Node{Kind: document.Map}, map[string]*document.Node{}
	for _, shared := range s.shared {
		switch table, key, dotted := strings.Cut(shared.Key, "."); {
		case shared.Kind == document.Empty:
		case !dotted:
			root.Add(&shared)
		default:
			if tables[table] == nil {
				tables[table] = &document.Node{Key: table, Kind: document.Map}
				root.Add(tables[table])
			}
			shared.Key = key
			tables[table].Add(&shared)
		}
	}
	root.Add(s.weights, s.meanings)
	if s.kind >= 0 {
		root.Add(s.integers)
	}
	return root
}
