package scan

import (
	"fmt"
	"slices"
	"strings"
)

// doubter finds the sites that the rest of the code treats as no weight: the
// counter "int empty = 0", the marker "EMPTY = -1", and the board.
type doubter struct {
	*file
	sites  []Site
	places []declaration
	// latest has the last site so far of each word. changed and compared have
	// a line that does so to the word, in any scope.
	latest, changed, compared map[string]int
}

func (f *file) addDoubts(sites []Site, places []declaration) {
	d := doubter{f, sites, places, map[string]int{}, map[string]int{}, map[string]int{}}
	next := 0
	for i, t := range f.tokens {
		if next < len(places) && places[next].name == i {
			d.noteSite(next)
			next++
		} else if t.class == word {
			d.noteUse(i)
		}
	}
	for i := range sites {
		s, name := &sites[i], f.at(places[i].name).text
		if line := d.changed[name]; line != 0 && s.isZero() {
			s.doubt("is changed", line)
		} else if line := d.compared[name]; line != 0 && s.Rows != nil && !s.List && s.Rows[0][0].whole {
			s.doubt("is tested for", line)
		}
	}
}

func (s *Site) doubt(use string, line int) {
	if s.Doubt == "" {
		s.Doubt = fmt.Sprintf("%s on line %d", use, line)
	}
}

func (s *Site) isZero() bool {
	return s.Rows != nil && !slices.ContainsFunc(slices.Concat(s.Rows...), func(l Literal) bool { return l.Text != "0" })
}

// noteSite finds "n = n + 1" and "n = count()" after "n = 0".
func (d *doubter) noteSite(at int) {
	site, place := d.sites[at], d.places[at]
	name := d.at(place.name)
	earlier, seen := d.latest[name.text]
	computed := site.Rows == nil && !site.Numeric && !place.colon && !d.at(name.parent).is("(")
	if seen && computed && d.sites[earlier].Name == site.Name && d.sites[earlier].isZero() {
		d.sites[earlier].doubt("is changed", site.Line)
	}
	d.latest[name.text] = at
}

func (d *doubter) noteUse(i int) {
	t, head, next := d.at(i), d.headOf(i, ".", "::"), i+1
	for next-i < reach && d.at(next).is("[") && d.at(next).partner != 0 {
		next = d.at(next).partner + 1
	}
	switch after := d.at(next); {
	case after.is(".", "::", "("):
	case after.is("+=", "-=", "*=", "/=", "|="), after.is("=") && next > i+1, d.steps(next) && !after.first,
		d.steps(head-2) && d.at(head-1).end() == d.at(head).start:
		d.changed[t.text] = t.line
		if at, seen := d.latest[t.text]; seen && d.reaches(at, head, i) {
			d.sites[at].doubt("is changed", t.line)
		}
	case next == i+1 && (d.at(head-1).is("==", "!=") || d.at(head-1).is("=") && d.at(head-2).is("==", "!=")):
		d.compared[t.text] = t.line
	}
}

// steps reports whether ++ or -- starts at i.
func (f *file) steps(i int) bool {
	return f.at(i).is("+", "-") && f.at(i+1).is(f.at(i).text) && f.at(i).end() == f.at(i+1).start
}

// reaches reports whether the tokens from head to name stand for a site.
func (d *doubter) reaches(at, head, name int) bool {
	block := d.at(d.at(d.places[at].name).parent)
	inScope := !block.is("{") || block.partner == 0 || name < block.partner
	return inScope && strings.TrimPrefix(d.joined(head, name), "this.") == d.sites[at].Name
}
