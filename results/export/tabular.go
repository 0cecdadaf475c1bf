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
	hasTables := slices.ContainsFunc(f.Weights, func(w results.Weight) bool { return w.Table.Name != "" })
	if hasTables {
		rows[0] = append(rows[0], "shape")
	}
	for _, w := range f.Weights {
		row := append([]string{datafile.GuardCell(w.Name), csvValue(w), kindOf(w).String(), datafile.GuardCell(w.Meaning)}, shared...)
		if hasTables {
			row = append(row, datafile.ShapeText(w.Table))
		}
		rows = append(rows, row)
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

func csvValue(w results.Weight) string {
	if w.Choice.IsString {
		return datafile.GuardCell(w.Choice.Text)
	}
	return plain(w)
}

var openBenchName = regexp.MustCompile(`^[\pL\pN_]([\pL\pM\pN_.\[\]()/ -]*[\pL\pM\pN_.\])])?$`)

// writeOpenBench puts the numbers first, since a reader takes any lines before
// the first number for titles.
func writeOpenBench(f results.WeightsFile) (string, error) {
	var numbers, choices strings.Builder
	for _, w := range f.Weights {
		switch {
		case !openBenchName.MatchString(w.Name):
			return "", fmt.Errorf("OpenBench's lines have no quoting, so they cannot hold the name %.60q: rename the weight, or export csv", w.Name)
		case w.IsNumber():
			fmt.Fprintf(&numbers, "%s, %s\n", w.Name, plain(w))
		case openBenchName.MatchString(w.Choice.Text):
			fmt.Fprintf(&choices, "%s, %s\n", w.Name, w.Choice.Text)
		default:
			return "", fmt.Errorf("OpenBench's lines have no quoting, so they cannot hold the option %.60q of %s: export csv", w.Choice.Text, w.Name)
		}
	}
	return numbers.String() + choices.String(), nil
}

var historyColumns = []string{"generation", "games", "seconds", "population_score", "failures"}

// answerColumns follow the weights, which so keep the places that they were released with.
var answerColumns = []string{"answer_games", "answer_score", "answer_trend"}

// History writes CSV with a row for each generation as it comes: its figures,
// and the weights that the run would have handed out then. An inactive weight's
// cell is empty.
func History(w io.Writer, space heuristics.Space, generations iter.Seq2[tuner.Generation, error]) error {
	out, header, domain := csv.NewWriter(w), historyHeader(space), space.Domain()
	text := strings.Join(header, "")
	for _, weight := range space {
		for _, o := range weight.Choices.Options() {
			text += markForExcel(o.Text)
		}
	}
	header[0] = markForExcel(text) + header[0]
	if err := out.Write(header); err != nil {
		return err
	}
	for generation, err := range generations {
		if err == nil {
			err = out.Write(historyRow(space, domain, generation.Overview))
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
	mark, titles := "", slices.Concat(historyColumns, answerColumns)
	if slices.ContainsFunc(space.Names(), func(name string) bool { return slices.Contains(titles, strings.ToLower(name)) }) {
		mark = "weights."
	}
	header := slices.Clone(historyColumns)
	for _, name := range space.Names() {
		header = append(header, datafile.GuardCell(mark+name))
	}
	return append(header, answerColumns...)
}

func historyRow(space heuristics.Space, domain *heuristics.Domain, o tuner.Overview) []string {
	row := []string{
		strconv.Itoa(o.Number), strconv.Itoa(o.Games), strconv.FormatFloat(o.Elapsed.Seconds(), 'f', 3, 64),
		option.FormatNumber(o.Score), strconv.Itoa(o.Failures),
	}
	active := domain.Active(o.Recommended)
	for i, x := range o.Recommended {
		switch w := space[i]; {
		case !active[i]:
			row = append(row, "")
		case w.Choices.Numeric():
			row = append(row, document.Number(x, w.Integer && x == math.Trunc(x)))
		default:
			row = append(row, csvValue(results.Weight{Choice: w.Literal(x)}))
		}
	}
	if o.AnswerGames == 0 {
		return append(row, "0", "", "")
	}
	return append(row, strconv.Itoa(o.AnswerGames), option.FormatNumber(o.AnswerScore), option.FormatNumber(o.AnswerTrend))
}
