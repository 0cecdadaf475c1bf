package export

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"text/template"

	"github.com/heurtune/heurtune/configs/document"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/option"
	"github.com/heurtune/heurtune/results"
	"github.com/heurtune/heurtune/results/internal/datafile"
)

// templateData is what a template sees. A number is an int64 or an exact, so
// that it prints in full and also works with printf and comparisons. Any other
// value is a string, a bool, or a list of values.
type templateData struct {
	Game, Evaluator string
	Revision        int
	Rules, Player   option.Values
	Weights         []templateWeight
	Tables          []templateTable
	Position        [][]any
	Holdout         *results.Holdout
	Origin          results.Origin
	Comment         []string

	space heuristics.Space
	parts map[string]heuristics.Group
}

type templateWeight struct {
	Name, Meaning, Type string
	// Table is the name of the table that this is a cell of, or "".
	Table   string
	Value   any
	Integer bool
}

type templateTable struct {
	Name, Meaning, Type string
	// Shape is the dimensions of Value. Cells has the same values in one list.
	Shape   []int
	Value   any
	Cells   []any
	Integer bool
}

type exact float64

func (x exact) String() string { return document.Number(float64(x), false) }

// Template returns the weights as a text/template shows them. name is the
// template's, for messages.
func Template(file results.WeightsFile, name, text string) ([]byte, error) {
	data := newTemplateData(file.Explained())
	parsed, err := template.New(name).Option("missingkey=error").Funcs(template.FuncMap{
		"weight":   data.weight,
		"constant": func(name string) string { return asciiUpperName("", name) },
		"array":    templateArray,
		"quote":    datafile.Quote,
		"upper":    strings.ToUpper,
		"lower":    strings.ToLower,
	}).Parse(text)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = parsed.Execute(&out, data)
	return out.Bytes(), err
}

func newTemplateData(f results.WeightsFile) templateData {
	data := templateData{
		Game: f.Game, Evaluator: f.Evaluator, Revision: f.Revision, Rules: f.Rules, Player: f.Player,
		Holdout: f.Holdout, Origin: f.Origin, Comment: describe(f), space: f.Space(),
	}
	data.parts = data.space.Parts()
	for _, w := range f.Weights {
		k := kindOf(w)
		data.Weights = append(data.Weights, templateWeight{
			Name: w.Name, Meaning: oneLine(w.Meaning), Type: k.String(), Table: w.Table.Name, Value: templateValue(k, w), Integer: k < fractional,
		})
	}
	for _, g := range data.space.Tables() {
		cells := cellsOf(f, g)
		k := commonKind(cells)
		table := templateTable{Name: g.Name, Meaning: oneLine(cells[0].Meaning), Type: k.String(), Shape: g.Layout(), Integer: k < fractional}
		for _, w := range cells {
			table.Cells = append(table.Cells, templateValue(k, w))
		}
		if table.Value = nest(table.Cells, table.Shape); isPosition(f, g) {
			table.Meaning, data.Position = positionMeaning, slices.Collect(slices.Chunk(data.values(g), g.Shape[1]))
		}
		data.Tables = append(data.Tables, table)
	}
	return data
}

func templateValue(k kind, w results.Weight) any {
	switch k {
	case textual:
		return plain(w)
	case boolean:
		return w.Choice.Text == "true"
	case fractional:
		return exact(w.Value)
	default:
		return int64(w.Value)
	}
}

func (d templateData) values(g heuristics.Group) (values []any) {
	for _, place := range g.Places {
		values = append(values, d.Weights[place].Value)
	}
	return values
}

// nest returns cells as lists in lists, or the one cell if there are no dimensions.
func nest(cells []any, dimensions []int) any {
	if len(dimensions) == 0 {
		return cells[0]
	}
	var rows []any
	for row := range slices.Chunk(cells, len(cells)/dimensions[0]) {
		rows = append(rows, nest(row, dimensions[1:]))
	}
	return rows
}

// weight returns the value of a weight, a table, a row or a cell.
func (d templateData) weight(name string) (any, error) {
	if part, ok := d.parts[name]; ok {
		return nest(d.values(part), part.Layout()), nil
	}
	return nil, fmt.Errorf("unknown weight %.60q; %s", name, d.space.Suggest(name))
}

// templateArray writes a value on one line, with these brackets around each list.
func templateArray(opening, closing string, value any) string {
	switch value := value.(type) {
	case []any:
		items := make([]string, len(value))
		for i, item := range value {
			items[i] = templateArray(opening, closing, item)
		}
		return opening + strings.Join(items, ", ") + closing
	case string:
		return datafile.Quote(value)
	}
	return fmt.Sprint(value)
}
