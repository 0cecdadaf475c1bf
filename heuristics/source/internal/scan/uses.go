package scan

import (
	"fmt"
	"slices"
	"strings"
)

// useFinder finds the sites that the rest of the code uses for something other
// than a weight, such as the counter "int empty = 0", the marker "EMPTY = -1",
// or the board.
type useFinder struct {
	*file
	sites  []Site
	places []declaration
	// latest has the last site so far of each word. changed and compared have a line
	// that changes the word or compares with it, in any scope.
	latest, changed, compared map[string]int
}

func (f *file) addOtherUses(sites []Site, places []declaration) {
	u := useFinder{f, sites, places, map[string]int{}, map[string]int{}, map[string]int{}}
	next := 0
	for i, t := range f.tokens {
		if next < len(places) && places[next].name == i {
			u.noteSite(next)
			next++
		} else if t.class == word {
			u.noteUse(i)
		}
	}
	for i := range sites {
		s, name := &sites[i], f.at(places[i].name).text
		if line := u.changed[name]; line != 0 && s.isZero() {
			s.noteOtherUse("is changed", line)
		} else if line := u.compared[name]; line != 0 && s.Cells != nil && !s.List && s.Cells[0].whole {
			s.noteOtherUse("is tested for", line)
		}
	}
}

func (s *Site) noteOtherUse(use string, line int) {
	if s.Doubt.Level == 0 {
		s.Doubt = Doubt{Contrary, fmt.Sprintf("%s on line %d", use, line)}
	}
}

func (s *Site) isZero() bool {
	return s.Cells != nil && !slices.ContainsFunc(s.Cells, func(l Literal) bool { return l.Text != "0" })
}

// noteSite finds "n = n + 1" and "n = count()" after "n = 0".
func (u *useFinder) noteSite(at int) {
	site, place := u.sites[at], u.places[at]
	name := u.at(place.name)
	earlier, seen := u.latest[name.text]
	computed := site.Cells == nil && !site.Numeric && !place.colon && !u.at(name.parent).is("(")
	if seen && computed && u.sites[earlier].Name == site.Name && u.sites[earlier].isZero() {
		u.sites[earlier].noteOtherUse("is changed", site.Line)
	}
	u.latest[name.text] = at
}

func (u *useFinder) noteUse(i int) {
	t, head, next := u.at(i), u.headOf(i, ".", "::"), i+1
	for next-i < reach && u.at(next).is("[") && u.at(next).partner != 0 {
		next = u.at(next).partner + 1
	}
	switch after := u.at(next); {
	case after.is(".", "::", "("):
	case after.is("+=", "-=", "*=", "/=", "|="), after.is("=") && next > i+1, u.steps(next) && !after.first,
		u.steps(head-2) && u.at(head-1).end() == u.at(head).start:
		u.changed[t.text] = t.line
		if at, seen := u.latest[t.text]; seen && u.reaches(at, head, i) {
			u.sites[at].noteOtherUse("is changed", t.line)
		}
	case next == i+1 && (u.at(head-1).is("==", "!=") || u.at(head-1).is("=") && u.at(head-2).is("==", "!=")):
		u.compared[t.text] = t.line
	}
}

// steps reports whether ++ or -- starts at i.
func (f *file) steps(i int) bool {
	return f.at(i).is("+", "-") && f.at(i+1).is(f.at(i).text) && f.at(i).end() == f.at(i+1).start
}

// reaches reports whether the tokens from head to name stand for a site.
func (u *useFinder) reaches(at, head, name int) bool {
	block := u.at(u.at(u.places[at].name).parent)
	inScope := !block.is("{") || block.partner == 0 || name < block.partner
	return inScope && strings.TrimPrefix(u.joined(head, name), "this.") == u.sites[at].Name
}
