package weights

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/heurtune/heurtune/configs/document"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/option"
)

// byValues is the symmetry whose ties are known only once the starts are.
const byValues = "values"

var symmetries = []string{"none", "mirror", "flip", "square", byValues}

// labelsOf returns a label for each cell of a table, the same for cells that
// share a value. The last two dimensions are the rows and the columns.
func labelsOf(symmetry string, table heuristics.Table) (labels []int, problem string) {
	shape := append([]int{1}, table.Dimensions()...)
	rows, columns := shape[len(shape)-2], shape[len(shape)-1]
	switch {
	case symmetry == "flip" && len(shape) == 2:
		return nil, "flip needs rows and columns; give the table a shape, or use mirror"
	case symmetry == "square" && (rows != columns || len(shape) == 2):
		return nil, fmt.Sprintf("square needs as many rows as columns, and the shape is %s", shapeText(shape[1:]))
	}
	for cell := range table.Size() {
		plane, row, column := cell/(rows*columns), cell/columns%rows, cell%columns
		if symmetry == "mirror" || symmetry == "square" {
			column = min(column, columns-1-column)
		}
		if symmetry == "flip" || symmetry == "square" {
			row = min(row, rows-1-row)
		}
		if symmetry == "square" {
			row, column = min(row, column), max(row, column)
		}
		labels = append(labels, (plane*rows+row)*columns+column)
	}
	return labels, ""
}

// ties returns each place's Tie: the first place with its label counted from 1,
// or 0 if it is alone.
func ties[Label comparable](places []int, labels []Label) []int {
	first, result := map[Label]int{}, make([]int, len(places))
	for i, label := range labels {
		if at, seen := first[label]; seen {
			result[i], result[at] = places[at]+1, places[at]+1
		} else {
			first[label] = i
		}
	}
	return result
}

// readSymmetry takes a symmetry's name, or a table of labels.
func (p *Plan) readSymmetry(node *document.Node, part heuristics.Group) error {
	var tied []int
	switch name := strings.ToLower(strings.TrimSpace(node.Text)); {
	case !part.IsTable():
		return node.Errorf("is only for a table: give the weight a list as its start, or a shape")
	case node.Kind == document.List:
		cells, err := cellsOf(node, part)
		if err != nil {
			return err
		}
		labels := make([]string, len(cells))
		for i, cell := range cells {
			labels[i] = cell.Text
		}
		tied = ties(part.Places, labels)
	case !slices.Contains(symmetries, name):
		return node.Errorf("unknown choice %.40q; %s", node.Text, option.Suggest(name, symmetries))
	default:
		labels, problem := labelsOf(name, part.Table)
		if problem != "" {
			return node.Errorf("%s", problem)
		}
		if tied = ties(part.Places, labels); name == byValues {
			p.tiedByValues = append(p.tiedByValues, part)
		}
	}
	for i, place := range part.Places {
		p.requests[place].base.Tie = tied[i]
	}
	return nil
}

// anonymous leaves out what may differ between weights that share a value.
func anonymous(w heuristics.Weight) heuristics.Weight {
	w.Name, w.Meaning, w.Table, w.Constraints, w.Switch, w.Since, w.Off = "", "", heuristics.Table{}, "", "", 0, 0
	w.Place = ""
	return w
}

// tieByValues ties the cells that the config describes alike.
func (p *Plan) tieByValues(space heuristics.Space) {
	for _, part := range p.tiedByValues {
		labels := make([]heuristics.Weight, len(part.Places))
		for i, place := range part.Places {
			labels[i] = anonymous(space[place])
		}
		for i, tie := range ties(part.Places, labels) {
			space[part.Places[i]].Tie = tie
		}
	}
}

func (p *Plan) checkTies(space heuristics.Space) error {
	for i, w := range space {
		if w.Tie == 0 {
			continue
		}
		switch first, r := space[w.Tie-1], &p.requests[i]; {
		case w.Start != first.Start:
			return r.refuse(r.blame("fixed", "start"), "starts at %s, but by symmetry it shares its value with %s, which starts at %s",
				w.Literal(w.Start), first.Name, first.Literal(first.Start))
		case anonymous(w) != anonymous(first):
			return r.refuse("", "differs in its bounds or other keys from %s, with which it shares its value by symmetry", first.Name)
		}
	}
	return nil
}

// Symmetry returns the value of the key that gives a table of space its ties, or
// "" if it has none.
func Symmetry(space heuristics.Space, table heuristics.Group) string {
	tied := make([]int, len(table.Places))
	for i, place := range table.Places {
		tied[i] = space[place].Tie
	}
	for _, name := range symmetries {
		if labels, problem := labelsOf(name, table.Table); problem == "" && slices.Equal(ties(table.Places, labels), tied) {
			return strings.TrimPrefix(name, "none")
		}
	}
	return table.Nest("[", ", ", "]", func(place int) string { return fmt.Sprint(cmp.Or(space[place].Tie, place+1)) })
}
