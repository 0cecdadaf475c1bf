package export

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"text/template"

	"github.com/heurtune/heurtune/heuristics/option"
	"github.com/heurtune/heurtune/results"
	"github.com/heurtune/heurtune/results/internal/datafile"
	"github.com/heurtune/heurtune/results/internal/matrix"
)

// templateData is what a template sees. A value is an int64 or an exact, so
// that it prints in full and also works with printf and comparisons.
type templateData struct {
	Game, Evaluator string
	Revision        int
	Rules, Player   option.Values
	Weights         []templateWeight
	Position        [][]any
	Holdout         *results.Holdout
	Origin          results.Origin
	Comment         []string
}

type templateWeight struct {
	Name, Meaning string
	Value         any
	Integer       bool
}

type exact float64

func (x exact) String() string { return datafile.Number(float64(x), false) }

// Template returns the weights as a text/template shows them. name is the
// template's, for messages.
func Template(file results.WeightsFile, name, text string) ([]byte, error) {
	data := newTemplateData(file.Explained())
	parsed, err := template.New(name).Option("missingkey=error").Funcs(template.FuncMap{
		"weight":   data.weight,
		"constant": func(name string) string { return asciiUpperName("", name) },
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
		Holdout: f.Holdout, Origin: f.Origin, Comment: describe(f),
	}
	for _, w := range f.Weights {
		shown := templateWeight{Name: w.Name, Meaning: oneLine(w.Meaning), Value: exact(w.Value), Integer: w.Integer}
		if w.Integer {
			shown.Value = int64(w.Value)
		}
		data.Weights = append(data.Weights, shown)
	}
	for _, places := range matrix.Find(f.Names()) {
		var row []any
		for _, place := range places {
			row = append(row, data.Weights[place].Value)
		}
		data.Position = append(data.Position, row)
	}
	return data
}

func (d templateData) weight(name string) (any, error) {
	names := make([]string, len(d.Weights))
	for i, w := range d.Weights {
		names[i] = w.Name
	}
	if i := slices.Index(names, name); i >= 0 {
		return d.Weights[i].Value, nil
	}
	return nil, fmt.Errorf("unknown weight %.60q; %s", name, option.Suggest(name, names))
}
