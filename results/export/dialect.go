package export

import (
	"fmt"
	"math"
	"strings"

	"github.com/heurtune/heurtune/results"
	"github.com/heurtune/heurtune/results/internal/datafile"
	"github.com/heurtune/heurtune/results/internal/matrix"
)

// dialect is a format that turns weights into named constants.
type dialect struct {
	prefix     string
	identifier func(prefix, name string) string
	// reserved reports whether a name needs an underscore added. It may be nil.
	reserved func(name string) bool
	write    func(listing) (string, error)
}

// listing is a weights file with the names of one dialect. Its comments are
// single lines.
type listing struct {
	file      results.WeightsFile
	prefix    string
	header    []string
	constants []constant
	matrix    *array // nil without positional weights
}

type constant struct {
	name, comment string
	value         float64
	kind          kind
}

type array struct {
	name string
	rows [][]float64
	kind kind
}

// kind is the narrowest type for a value. A wider kind is a greater one.
type kind uint8

const (
	shortInteger kind = iota // 32 bits
	longInteger
	fractional
)

func kindOf(w results.Weight) kind {
	switch {
	case !w.Integer:
		return fractional
	case math.Abs(w.Value) > math.MaxInt32:
		return longInteger
	}
	return shortInteger
}

func (k kind) literal(x float64) string { return datafile.Number(x, k != fractional) }

// lines returns each row between brackets; suffix follows each number.
func (a array) lines(opening, closing, suffix string) string {
	var text strings.Builder
	for _, row := range a.rows {
		cells := make([]string, len(row))
		for i, x := range row {
			cells[i] = a.kind.literal(x) + suffix
		}
		text.WriteString(opening + strings.Join(cells, ", ") + closing + ",\n")
	}
	return text.String()
}

func (d dialect) render(f results.WeightsFile, prefix *string) (string, error) {
	if prefix != nil {
		d.prefix = *prefix
	}
	if d.prefix != "" && !bareKey.MatchString(d.prefix) {
		return "", fmt.Errorf("the prefix %.40q cannot start a name: use a letter, then letters, digits and _", d.prefix)
	}
	l := listing{file: f, prefix: d.prefix, header: describe(f), matrix: d.array(f)}
	owners := map[string]string{}
	if l.matrix != nil {
		owners[l.matrix.name] = "the matrix of positional weights"
	}
	for _, w := range f.Weights {
		c := d.constant(w)
		if owner, taken := owners[c.name]; taken {
			return "", fmt.Errorf("%s and the weight %.60q would both be called %s: rename one, or use a data format or --template", owner, w.Name, c.name)
		}
		owners[c.name] = fmt.Sprintf("the weight %.60q", w.Name)
		l.constants = append(l.constants, c)
	}
	return d.write(l)
}

func (d dialect) name(of string) string {
	name := d.identifier(d.prefix, of)
	if d.reserved != nil && d.reserved(name) {
		return name + "_"
	}
	return name
}

// constant gives the weight's own name in the comment if more than its case has changed.
func (d dialect) constant(w results.Weight) constant {
	c := constant{name: d.name(w.Name), comment: oneLine(w.Meaning), value: w.Value, kind: kindOf(w)}
	if !bareKey.MatchString(w.Name) {
		c.comment = strings.TrimSuffix(oneLine(`"`+w.Name+`": `+c.comment), ":")
	}
	return c
}

func (d dialect) array(f results.WeightsFile) *array {
	cells := matrix.Find(f.Names())
	if cells == nil {
		return nil
	}
	a := &array{name: d.name(matrix.Name), rows: make([][]float64, len(cells))}
	for r, places := range cells {
		for _, place := range places {
			a.rows[r] = append(a.rows[r], f.Weights[place].Value)
			a.kind = max(a.kind, kindOf(f.Weights[place]))
		}
	}
	return a
}

// declarations returns each constant under its comment.
func (l listing) declarations(comment func(string) string, declare func(constant) string) string {
	var text strings.Builder
	for _, c := range l.constants {
		if c.comment != "" {
			text.WriteString(comment(c.comment))
		}
		text.WriteString(declare(c) + "\n")
	}
	return text.String()
}

func lineComment(marker string) func(string) string {
	return func(line string) string { return commented(marker, line) }
}
