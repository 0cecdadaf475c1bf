package export

import (
	"encoding/csv"
	"fmt"
	"io"
	"iter"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/heurtune/heurtune/configs/document"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/option"
	"github.com/heurtune/heurtune/results"
	"github.com/heurtune/heurtune/results/internal/datafile"
	"github.com/heurtune/heurtune/tuner"
)

// writeCSV repeats the game on every row, so that it survives sorting and
// filtering, and the file stays one plain table.
func writeCSV(f results.WeightsFile) (string, error) {
	root, err := treeOf(f)
	if err != nil {
		return "", err
	}
	titles, shared := sharedColumns(root)
	rows := [][]string{append([]string{"name", "value", "type", "meaning"}, titles...)}
	for _, w := range f.Weights {
		kind := "float"
		if w.Integer {
			kind = "int"
		}
		rows = append(rows, append([]string{datafile.GuardCell(w.Name), number(w), kind, datafile.GuardCell(w.Meaning)}, shared...))
	}
	var text strings.Builder
	err = csv.NewWriter(&text).WriteAll(rows)
	return markForExcel(text.String()) + text.String(), err
}

// markForExcel returns the byte order mark that must start a CSV file with this
// text, lest Excel read it in a legacy encoding. ASCII needs none, which spares
// the scripts that would take the mark for part of the first title.
func markForExcel(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII }) {
		return "\ufeff"
	}
	return ""
}

func sharedColumns(root *document.Node) (titles, cells []string) {
	add := func(title string, n *document.Node) {
		switch titles = append(titles, title); {
		case n.Literal:
			cells = append(cells, n.Text)
		case n.Kind == document.List:
			cells = append(cells, datafile.InlineJSON(n))
		default:
			cells = append(cells, datafile.GuardCell(n.Text))
		}
	}
	for _, entry := range root.Children {
		switch entry.Key {
		case "game", "revision", "evaluator":
			add(entry.Key, entry)
		case "rules", "player":
			for _, setting := range entry.Children {
				add(entry.Key+"."+setting.Key, setting)
			}
		}
	}
	return titles, cells
}

func number(w results.Weight) string { return datafile.Number(w.Value, w.Integer) }

var openBenchName = regexp.MustCompile(`^[\pL\pN_]([\pL\pM\pN_.\[\]()/ -]*[\pL\pM\pN_.\])])?$`)

func writeOpenBench(f results.WeightsFile) (string, error) {
	var text strings.Builder
	for _, w := range f.Weights {
		if !openBenchName.MatchString(w.Name) {
			return "", fmt.Errorf("OpenBench's lines have no quoting, so they cannot hold the name %.60q: rename the weight, or export csv", w.Name)
		}
		fmt.Fprintf(&text, "%s, %s\n", w.Name, number(w))
	}
	return text.String(), nil
}

var historyColumns = []string{"generation", "games", "seconds", "population_score", "failures"}

// History writes CSV with a row for each generation as it comes: its figures,
// and the weights that the run would have handed out then.
func History(w io.Writer, space heuristics.Space, generations iter.Seq2[tuner.Generation, error]) error {
	out, header := csv.NewWriter(w), historyHeader(space)
	header[0] = markForExcel(strings.Join(header, "")) + header[0]
	if err := out.Write(header); err != nil {
		return err
	}
	for generation, err := range generations {
		if err == nil {
			err = out.Write(historyRow(space, generation.Overview))
		}
		if err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

// historyHeader marks all weights' columns if one would repeat a title.
func historyHeader(space heuristics.Space) []string {
	mark := ""
	if slices.ContainsFunc(space.Names(), func(name string) bool { return slices.Contains(historyColumns, strings.ToLower(name)) }) {
		mark = "weights."
	}
	header := slices.Clone(historyColumns)
	for _, name := range space.Names() {
		header = append(header, datafile.GuardCell(mark+name))
	}
	return header
}

func historyRow(space heuristics.Space, o tuner.Overview) []string {
	row := []string{
		strconv.Itoa(o.Number), strconv.Itoa(o.Games), strconv.FormatFloat(o.Elapsed.Seconds(), 'f', 3, 64),
		option.FormatNumber(o.Score), strconv.Itoa(o.Failures),
	}
	for i, x := range o.Recommended {
		row = append(row, datafile.Number(x, space[i].Integer && x == math.Trunc(x)))
	}
	return row
}
