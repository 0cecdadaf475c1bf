package results

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/heurtune/heurtune/configs/document"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/option"
	"github.com/heurtune/heurtune/results/internal/datafile"
	"github.com/heurtune/heurtune/results/internal/spelling"
)

// maxNameLength is above a config's limit, since the games of Go programs name
// their weights without a config.
const maxNameLength = 1000

// addWeights reads a mapping of weights. Nested mappings give dotted names, as
// TOML has it, and a list gives a table.
func (f *decoder) addWeights(weights node, prefix string) error {
	for _, entry := range weights.Children {
		var err error
		switch name := prefix + entry.Key; {
		case len(name) > maxNameLength:
			err = entry.Errorf("a name is longer than the limit of %d bytes", maxNameLength)
		case entry.Kind == document.Map && len(entry.Children) > 0:
			err = f.addWeights(entry, name+".")
		case entry.Kind == document.List:
			err = f.addTable(name, entry)
		default:
			err = f.addWeight(name, heuristics.Table{}, entry)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (f *decoder) addWeight(name string, table heuristics.Table, n node) error {
	choice, isChoice := f.choiceIn(cmp.Or(table.Name, name), n)
	value, err := option.ParseNumber(n.Text)
	switch {
	case len(f.Weights) == heuristics.MaxWeights:
		return fmt.Errorf("more than the limit of %d weights", heuristics.MaxWeights)
	case name == "":
		return n.Errorf("a weight has no name")
	case datafile.HasParts(n):
		return n.Errorf("weight %.60q: expected one number", name)
	case isChoice:
		f.Weights = append(f.Weights, Weight{Name: name, Table: table, Choice: choice, line: n.Line})
		return nil
	case n.Text == "" || n.Kind == document.Empty:
		return n.Errorf("weight %.60q has no value", name)
	case err != nil:
		return n.Errorf("weight %.60q: %v", name, err)
	}
	integer := whole(value) && !strings.ContainsAny(n.Text, ".eE")
	if value == 0 && integer {
		value = 0 // no integer is -0
	}
	f.Weights = append(f.Weights, Weight{Name: name, Value: value, Integer: integer, Table: table, line: n.Line})
	return nil
}

// choiceIn returns n as a string or a boolean, if it can be one and is not a number.
func (f *decoder) choiceIn(name string, n node) (heuristics.Literal, bool) {
	_, notNumber := option.ParseNumber(n.Text)
	choice := heuristics.Literal{Text: n.Text}
	choice.IsString = n.Quoted || !choice.IsBool()
	if f.hasTypes {
		return choice, n.Kind == document.Scalar && (n.Quoted || notNumber != nil && n.Text != "" && !n.Literal || choice.IsBool())
	}
	return choice, n.Kind == document.Scalar && f.choices[spelling.Loosen(name)]
}

func (f *WeightsFile) checkNames() error {
	lines := make(map[string]int, len(f.Weights))
	for _, w := range f.Weights {
		if first, seen := lines[w.Name]; seen {
			return w.errorf("duplicate weight %.60q, first given on line %d", w.Name, first)
		}
		lines[w.Name] = w.line
	}
	return nil
}

func (w Weight) errorf(format string, args ...any) error {
	return &document.Error{Line: w.line, Problem: fmt.Sprintf(format, args...)}
}

// addTypes reads the list of integer weights. A listed weight that the user has
// changed to a fraction is no longer an integer.
func (f *WeightsFile) addTypes(integers node) error {
	if integers.Kind == document.Empty {
		return nil
	}
	if integers.Kind != document.List {
		return integers.Errorf("integers: expected a list of names")
	}
	listed := map[string]bool{}
	names := spelling.NewIndex(f.Names())
	for _, name := range integers.Children {
		if i, ok := names.Find(name.Text); ok {
			listed[f.Weights[i].Name] = true
		} else {
			listed[name.Text] = true // a table
		}
	}
	for i, w := range f.Weights {
		f.Weights[i].Integer = (listed[w.Name] || w.Table.Name != "" && listed[w.Table.Name]) && w.IsNumber() && whole(w.Value)
	}
	f.typed = true
	return nil
}

func (f *WeightsFile) addMeanings(meanings node) {
	names := spelling.NewIndex(f.Names())
	for _, meaning := range meanings.Children {
		if i, ok := names.Find(meaning.Key); ok {
			f.Weights[i].Meaning = cmp.Or(f.Weights[i].Meaning, meaning.Text)
		}
	}
}

// checkMatrix warns if the copy of the positional weights disagrees with the
// weights, since editing the copy has no effect.
func (f *WeightsFile) checkMatrix(rows node) {
	names := spelling.NewIndex(f.Names())
	for r, row := range rows.Children {
		for c, cell := range row.Children {
			value, _ := option.ParseNumber(cell.Text)
			if i, ok := names.Find(heuristics.PositionCell(r, c)); !ok || f.Weights[i].Value != value {
				f.warn(cell.Errorf(`ignoring %q, which disagrees with "weights" at %s`, heuristics.PositionTable, heuristics.PositionCell(r, c)))
				return
			}
		}
	}
}

func (f *WeightsFile) warn(problem error) {
	const most = 20
	if len(f.Warnings) < most {
		f.Warnings = append(f.Warnings, problem.Error())
	}
}
