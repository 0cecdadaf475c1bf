package results

import (
	"slices"

	"github.com/heurtune/heurtune/configs/document"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/results/internal/datafile"
)

func (f WeightsFile) format() int {
	if slices.ContainsFunc(f.Weights, func(w Weight) bool { return w.Table.Name != "" || !w.IsNumber() }) {
		return newestFormat
	}
	return plainFormat
}

func (f WeightsFile) weightNodes() []node {
	weights, integers, meanings := mapping("weights"), list("integers"), mapping("meanings")
	space := f.Space()
	var tables []heuristics.Table
	for _, group := range space.Groups() {
		weights.Add(f.groupNode(group))
		integers.Add(f.integerNames(group)...)
		tables = append(tables, group.Table)
	}
	for _, w := range f.Weights {
		if w.Meaning != "" {
			meanings.Add(text(w.Name, w.Meaning))
		}
	}
	nodes := []node{weights, integers}
	if shapes := datafile.Shapes(tables); len(shapes.Children) > 0 {
		nodes = append(nodes, shapes)
	}
	if position, ok := space.Position(); ok {
		nodes = append(nodes, f.groupNode(position))
	}
	if _, explainsItself := builtIn(f.Game); len(meanings.Children) > 0 && !explainsItself {
		nodes = append(nodes, meanings)
	}
	return nodes
}

func (f WeightsFile) groupNode(group heuristics.Group) node {
	var nodes []node
	for _, place := range group.Places {
		nodes = append(nodes, f.Weights[place].node())
	}
	return datafile.Nest(group.Table, nodes)
}

func (w Weight) node() node {
	switch {
	case w.IsNumber():
		return literal("", document.Number(w.Value, w.Integer))
	case w.Choice.IsString:
		return text("", w.Choice.Text)
	}
	return literal("", w.Choice.Text)
}

// integerNames names a table once if all its cells are integers.
func (f WeightsFile) integerNames(group heuristics.Group) (names []node) {
	for _, place := range group.Places {
		if w := f.Weights[place]; w.Integer {
			names = append(names, text("", w.Name))
		}
	}
	if len(names) == len(group.Places) {
		return []node{text("", group.Name)}
	}
	return names
}
