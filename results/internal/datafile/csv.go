package datafile

import (
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/heurtune/heurtune/configs/document"
)

var (
	separatorLine = regexp.MustCompile(`^"?(?i:sep)=([,;\t|])"?[,;\t]*(?m:$)`)
	nameColumns   = []string{"name", "weight", "parameter", "feature", "key"}
	valueColumns  = []string{"value", "weight"}
)

type row struct {
	line  int
	cells []string // trimmed, and without the empty ones at the end
	width int      // with them
}

func (r row) cell(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

func (r row) errorf(format string, args ...any) error {
	return &document.Error{Line: r.line, Problem: fmt.Sprintf(format, args...)}
}

// parseCSV reads a row for each weight, under a header or as bare "name, value"
// lines. The separator is the one that gives a header, or else the most pairs.
func parseCSV(text string) (*document.Node, error) {
	text = separatorLine.ReplaceAllString(text, "")
	var best []row
	mostPairs := -1
	for _, separator := range ";\t|," { // a comma wins no tie: it may be a decimal one
		rows := splitRows(text, separator)
		if at := slices.IndexFunc(rows, isHeader); at >= 0 {
			return fromRows(rows[at], rows[at+1:])
		}
		if pairs := countPairs(rows); pairs > mostPairs {
			best, mostPairs = rows, pairs
		}
	}
	if mostPairs == 0 {
		return nil, errors.New(`found no weights: expected JSON, YAML, TOML, NAME=VALUE lines, or CSV with a "name" and a "value" column`)
	}
	// The weights start at the first row with a digit in its second cell. That skips
	// titles, but not a first weight that was mistyped.
	return fromPairs(best[slices.IndexFunc(best, func(r row) bool { return isPair(r) || strings.ContainsAny(r.cell(1), "0123456789") }):])
}

func splitRows(text string, separator rune) (rows []row) {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes = separator, -1, true
	reader.TrimLeadingSpace = separator != '\t'
	for {
		// With lazy quotes and any number of fields, every text is CSV.
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) || len(cells) == 0 {
			return rows
		}
		line, _ := reader.FieldPos(0)
		used, isComment := 0, strings.HasPrefix(cells[0]+" ", "# ")
		for i, cell := range cells {
			if cells[i] = unguardCell(strings.TrimSpace(cell)); cells[i] != "" {
				used = i + 1
			}
		}
		if r := (row{line, cells[:used], len(cells)}); used > 0 && (!isComment || cells[0] == "#" && isHeader(r)) {
			rows = append(rows, r)
		}
	}
}

func (r row) column(names []string, except int) int {
	for _, name := range names {
		for i, cell := range r.cells {
			if i != except && strings.EqualFold(cell, name) {
				return i
			}
		}
	}
	return -1
}

func (r row) nameAndValue() (name, value int) {
	value = r.column(valueColumns, -1)
	return r.column(nameColumns, value), value
}

func isHeader(r row) bool {
	name, value := r.nameAndValue()
	return name >= 0 && value >= 0
}

var numberLike = regexp.MustCompile(`(?i)^[-+\x{2212}]?(\.?\d|nan$|inf)`)

func isPair(r row) bool { return numberLike.MatchString(r.cell(1)) }

func countPairs(rows []row) (pairs int) {
	for _, r := range rows {
		if isPair(r) {
			pairs++
		}
	}
	return pairs
}

func fromPairs(rows []row) (*document.Node, error) {
	for _, r := range rows {
		if len(r.cells) > 3 {
			return nil, r.errorf(`%d cells, where "name, value" was expected; a wider table needs a header with those two columns`, len(r.cells))
		}
	}
	return fromRows(row{cells: []string{"name", "value"}, width: 2}, rows)
}

// fromRows reads the rows under a header.
func fromRows(header row, rows []row) (*document.Node, error) {
	c, err := newColumnReader(header)
	for _, r := range rows {
		err = cmp.Or(err, c.add(r))
	}
	return c.tree(), err
}
