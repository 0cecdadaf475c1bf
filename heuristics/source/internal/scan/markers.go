package scan

import (
	"regexp"
	"strings"
)

// marker is a comment that names a number: "tune: name".
type marker struct {
	name string
	// after is the token before it.
	after, line int
}

var markerText = regexp.MustCompile(`^\W{1,5}\s*tune:[ \t]*([\pL_](?:[\pL\pN_.-]*[\pL\pN_])?)[ \t]*($|[^\pL\pN \t_])`)

// noteMarker is called with a comment that is about to be skipped.
func (l *lexer) noteMarker(comment string) {
	const longest = 200
	if comment = firstLine(comment[:min(len(comment), longest)]); !strings.Contains(comment, "tune:") {
		return
	}
	if found := markerText.FindStringSubmatch(comment); found != nil {
		l.markers = append(l.markers, marker{name: found[1], after: len(l.tokens) - 1, line: l.line})
	}
}

// markedSites gives a marked number that is also a name's value the type of that name.
func (f *file) markedSites(markers []marker, named []Site) (sites []Site) {
	if markers == nil {
		return nil
	}
	known := map[int]Literal{}
	for _, s := range named {
		for _, l := range s.numbers {
			known[l.Start+len(l.Text)] = l
		}
	}
	for _, m := range markers {
		s := Site{Name: m.name, Path: m.name, Line: m.line, Marked: true, file: f}
		number := f.markedNumber(m)
		l, ok := f.operand(number)
		if own, isNamed := known[f.at(number).end()]; isNamed && ok && !l.guarded {
			l = own
		}
		if s.Obstacle = "is marked after no number, on a line that has not just one"; ok {
			s.numbers = []Literal{l}
			s.hold(value{regular: true, to: 1})
		}
		sites = append(sites, s)
	}
	return sites
}

// markedNumber returns the numeral that a marker names, or 0.
func (f *file) markedNumber(m marker) (number int) {
	const longestLine = 400
	last := m.after
	if f.at(last).line != m.line {
		return 0
	}
	if f.at(last).is(")") && f.at(last).partner == last-3 && f.at(last-2).is("-") && f.isGrouping(last-3) {
		last-- // as a negative number is written
	}
	if f.at(last).class == numeral {
		return last
	}
	for i := last; f.at(i).line == m.line; i-- {
		if f.at(i).class == numeral && number != 0 || i < last-longestLine || !f.at(m.after+1).first {
			return 0
		} else if f.at(i).class == numeral {
			number = i
		}
	}
	return number
}

// isGrouping tells a parenthesis in arithmetic from that of a call.
func (f *file) isGrouping(i int) bool { return f.at(i).is("(") && !f.endsOperand(i-1) }

func (f *file) endsOperand(i int) bool {
	t := f.at(i)
	return t.closes() || t.class == numeral || t.class == quoted || t.class == word && !t.isKeyword()
}

// operand reads the numeral at i, in the midst of an expression. Its sign belongs
// to it, and so do the parentheses that a negative number needs there.
func (f *file) operand(i int) (Literal, bool) {
	first, last := i, i
	bindsTightly := func() bool { return f.at(last+1).is("^", ".") || f.at(last+1).is("*") && f.at(last+2).is("*") }
	if f.at(i-1).is("-") && (!f.endsOperand(i-2) || f.at(i-3).is("define")) && !bindsTightly() {
		first--
	}
	l, _, ok := f.number(first)
	if first < i && f.isGrouping(first-1) && f.at(i+1).is(")") {
		first, last = first-1, last+1
	}
	before := f.at(first - 1)
	if l.guarded = bindsTightly() || before.class == symbol && !before.opens() && !before.is(",", "=", ":", ":=", "=>", "->", "<-", "+=", "-=", "*="); l.guarded && ok {
		l.Start, l.Text = f.at(first).start, f.source[f.at(first).start:f.at(last).end()]
	}
	l.settleType(Type{}, f.language)
	return l, ok && f.at(i).class == numeral
}
