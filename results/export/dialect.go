package export

import (
	"fmt"
	"slices"
	"strings"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/results"
)

const positionMeaning = "The positional weights again, by row from the top and column from the left."

// dialect is a format that turns weights into named constants.
type dialect struct {
	prefix     string
	identifier func(prefix, name string) string
	// reserved reports whether a name needs an underscore added. It may be nil.
	reserved func(name string) bool
	// noArrays makes each cell of a table a constant.
	noArrays bool
	write    func(listing) (string, error)
}

// listing is a weights file with the names of one dialect. Its comments are
// single lines.
type listing struct {
	file              results.WeightsFile
	prefix            string
	header            []string
	constants, tables []constant
}

func (d dialect) render(f results.WeightsFile, prefix *string) (string, error) {
	if prefix != nil {
		d.prefix = *prefix
	}
	if d.prefix != "" && !bareKey.MatchString(d.prefix) {
		return "", fmt.Errorf("the prefix %.40q cannot start a name: use a letter, then letters, digits and _", d.prefix)
	}
	l := listing{file: f, prefix: d.prefix, header: describe(f)}
	names := owners{}
	for _, g := range f.Space().Tables() {
		if d.noArrays {
			break
		}
		table, owner := d.table(f, g)
		if err := names.claim(table.name, owner); err != nil {
			return "", err
		}
		l.tables = append(l.tables, table)
	}
	for i, w := range f.Weights {
		if w.Table.Name != "" && !d.noArrays {
			continue
		}
		c := d.constant(w.Name, f.Weights[i:i+1])
		if w.Table.Name != "" {
			c.comment = ""
			if w.Name == w.Table.CellName(0) {
				c.comment = comment(w.Table.Name, w.Meaning)
			}
		}
		if err := names.claim(c.name, fmt.Sprintf("the weight %.60q", w.Name)); err != nil {
			return "", err
		}
		l.constants = append(l.constants, c)
	}
	return d.write(l)
}

// owners says what each constant's name stands for.
type owners map[string]string

func (o owners) claim(name, owner string) error {
	if earlier, taken := o[name]; taken {
		return fmt.Errorf("%s and %s would both be called %s: rename one, or use a data format or --template", earlier, owner, name)
	}
	o[name] = owner
	return nil
}

func (d dialect) constant(name string, cells []results.Weight) constant {
	c := constant{name: d.identifier(d.prefix, name), comment: comment(name, cells[0].Meaning), kind: commonKind(cells), cells: cells}
	if d.reserved != nil && d.reserved(c.name) {
		c.name += "_"
	}
	return c
}

// comment gives the weight's own name as well if more than its case changes.
func comment(name, meaning string) string {
	if bareKey.MatchString(name) {
		return oneLine(meaning)
	}
	return strings.TrimSuffix(oneLine(`"`+name+`": `+meaning), ":")
}

// table also returns what messages call it.
func (d dialect) table(f results.WeightsFile, g heuristics.Group) (c constant, owner string) {
	const longestLine = 16
	c = d.constant(g.Name, cellsOf(f, g))
	c.layout, c.perLine = g.Layout(), longestLine
	if dimensions := g.Dimensions(); len(dimensions) > 1 {
		c.perLine = dimensions[len(dimensions)-1]
	}
	if isPosition(f, g) {
		c.comment = positionMeaning
		return c, "the matrix of positional weights"
	}
	return c, fmt.Sprintf("the table %.60q", g.Name)
}

// declare returns each constant under its comment, and a blank line before each table.
func declare(constants []constant, comment func(string) string, declaration func(constant) string) string {
	var text strings.Builder
	for _, c := range constants {
		if c.layout != nil {
			text.WriteString("\n")
		}
		if c.comment != "" {
			text.WriteString(comment(c.comment))
		}
		text.WriteString(declaration(c) + "\n")
	}
	return text.String()
}

func (l listing) all() []constant { return slices.Concat(l.constants, l.tables) }

// brackets returns a table's dimensions as "[4][4]".
func (c constant) brackets() (text string) {
	for _, length := range c.layout {
		text += fmt.Sprintf("[%d]", length)
	}
	return text
}

func lineComment(marker string) func(string) string {
	return func(line string) string { return commented(marker, line) }
}
