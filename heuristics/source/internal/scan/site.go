package scan

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// Site is a place that gives a name a value.
type Site struct {
	// Name is as the file has it, with any dotted path before it: "self.empty".
	Name string
	Line int
	// Cells holds the one number of a scalar, or those of a list row by row. It
	// is nil if the value is anything else.
	Cells []Literal
	List  bool
	// Sizes is how a list's brackets nest. Sizes of 1 are left out, since they
	// look like the brackets of a constructor.
	Sizes []int
	// Shape is the declared dimensions, such as "4", "4".
	Shape []string
	// Word is the value if it is one string or one word, and otherwise nil.
	Word *Word
	// Obstacle says why Cells is nil. Numeric says that the value is a constant
	// all the same, and not just something stored under the name.
	Obstacle                    string
	Numeric                     bool
	Doubt                       Doubt
	Path                        string
	Marked, Neighbour, Constant bool
}

// Level is how strongly the code speaks against a weight.
type Level uint8

// The levels of doubt.
const (
	Unlikely Level = iota + 1
	Doubtful
	Contrary
)

// Doubt is a use that a weight would not have, such as "is changed on line 7".
type Doubt struct {
	Level  Level
	Reason string
}

// Item returns a row or an element of a list.
func (s *Site) Item(i int) (*Site, bool) {
	if !s.List || len(s.Sizes) == 0 || i >= s.Sizes[0] {
		return nil, false
	}
	item, size, index := *s, len(s.Cells)/s.Sizes[0], fmt.Sprintf("[%d]", i)
	item.Name, item.Path, item.Cells, item.Sizes, item.List = s.Name+index, s.Path+index, s.Cells[i*size:][:size], s.Sizes[1:], size > 1
	return &item, true
}

// Numbers returns a site for each cell.
func (s *Site) Numbers() (numbers []*Site) {
	if len(s.Sizes) == 0 {
		return []*Site{s}
	}
	for i := range s.Sizes[0] {
		item, _ := s.Item(i)
		numbers = append(numbers, item.Numbers()...)
	}
	return numbers
}

// file is the tokens of a source.
type file struct {
	*language
	source string
	tokens []token
	// unicode says that the source is not in a legacy encoding.
	unicode bool
	// declared has the type of each name that stands beside one.
	declared map[string]Type
}

// These limits keep a scan quick and small. The work on each token is bounded.
const maxTokens, maxSites = 500_000, 50_000

// Sites returns every place in text that gives a name a value. The file's name
// chooses the language.
func Sites(fileName, text string) ([]Site, error) {
	const advice = "keep the weights in a smaller file"
	f := file{language: languageOf(fileName), source: text, unicode: utf8.ValidString(text)}
	if f.tokens = lex(text, f.language); len(f.tokens) > maxTokens {
		return nil, fmt.Errorf("has more than the limit of %d words and symbols; %s", maxTokens, advice)
	}
	f.declared = f.declarations()
	places := f.assignments()
	if len(places) > maxSites {
		return nil, fmt.Errorf("has more than the limit of %d assignments; %s", maxSites, advice)
	}
	sites := make([]Site, len(places))
	for i, d := range places {
		sites[i] = f.site(d)
	}
	if !f.has(config) {
		f.addOtherUses(sites, places)
	}
	return sites, nil
}

// assignments stops soon after maxSites.
func (f *file) assignments() (places []declaration) {
	for i := 0; i < len(f.tokens) && len(places) <= maxSites; i++ {
		if t := f.at(i); t.class == word || t.class == quoted || t.class == numeral && t.first {
			if d, ok := f.declarationAt(i); ok {
				places = append(places, d)
			}
		}
	}
	return places
}

// at returns a boundary for a place outside the file.
func (f *file) at(i int) *token { return &f.tokens[min(max(i, 0), len(f.tokens)-1)] }

// headOf returns the first token of the path that ends with name.
func (f *file) headOf(name int, separators ...string) int {
	head := name
	for name-head < reach && f.at(head-1).is(separators...) && f.at(head-2).class == word && !f.at(head-1).first {
		head -= 2
	}
	return head
}

func (f *file) joined(first, last int) string {
	var text strings.Builder
	for i := first; i <= last; i++ {
		text.WriteString(f.at(i).text)
	}
	return text.String()
}

// declaration is the places of a site's tokens.
type declaration struct {
	head, name int // the first and last token of the dotted name
	value      int
	macro      bool
	colon      bool // "name: value"
	member     bool // in a C++ constructor's list: "Player() : name(value) {"
	shape      []string
}

// reach is the most tokens that a type or a dotted name is followed for.
const reach = 40

func (f *file) declarationAt(name int) (d declaration, ok bool) {
	d = declaration{head: name, name: name, value: name + 1}
	if f.at(name-1).is("define") && f.at(name-2).is("#") {
		d.macro = true
		next := f.at(name + 1)
		return d, !next.first && next.start > f.at(name).end() // not a function
	}
	d.head = f.headOf(name, ".")
	if f.has(typeAfter) && f.at(d.head-1).class == word && f.startsGoDeclaration(d.head-1) && !f.at(d.head-1).is("var", "const", "if", "for") && !f.at(d.head).first {
		return d, false // this is the type
	}
	next := f.skipDimensions(&d)
	d.value, ok = f.skipAssignment(&d, next)
	return d, ok
}

// skipDimensions returns the place after the name and its brackets.
func (f *file) skipDimensions(d *declaration) int {
	next := d.name + 1
	if f.at(d.name).class == quoted && f.at(d.name-1).is("[") && f.at(next).is("]") {
		return next + 1 // table["name"]
	}
	// Without a type before the name, brackets pick an element.
	before := f.at(d.head - 1)
	for f.has(typeFirst) && (before.class == word || before.is(",", ">", "::", "]")) && f.at(next).is("[") && f.at(next).partner != 0 && len(d.shape) < reach {
		d.shape = append(d.shape, f.at(next+1).text)
		next = f.at(next).partner + 1
	}
	return next
}

// skipAssignment returns the place of the value, if the tokens at next give one.
func (f *file) skipAssignment(d *declaration, next int) (value int, ok bool) {
	t := f.at(next)
	switch {
	case t.is("=", ":=", "<-"), t.is("=>") && f.at(d.name).class == quoted:
		return next + 1, true
	case t.is("::") && f.has(doubleColon):
		equals, annotated := f.skipType(next + 1)
		return equals + 1, annotated
	case t.is("(", "{") && f.initializesMember(d.head):
		d.member = true
		return next, true
	case t.is(":") && !f.has(preprocessor): // in C it would be a label or a bit-field
		if equals, annotated := f.skipType(next + 1); annotated && !f.has(config) {
			return equals + 1, true
		}
		before := f.at(d.head - 1)
		d.colon = true
		return next + 1, before.is("{", ",", "(", "[") && !f.at(f.at(d.head).parent).is("[") || before.is("-") && f.has(config) ||
			f.at(d.head).first && (f.has(config) || !before.is("?"))
	case t.is("{") && f.has(preprocessor):
		return next, f.at(d.name).class == word && (f.typeBefore(d.head) != Type{} || len(d.shape) > 0) && f.at(t.partner+1).is(";", ",")
	case f.has(typeAfter) && f.startsGoDeclaration(d.head) && !f.at(d.name).is("var", "const", "if", "for"):
		equals, annotated := f.skipType(next)
		return equals + 1, annotated && f.at(equals).is("=")
	}
	return 0, false
}

// initializesMember finds each name of "Player() : a(1), b{2} {".
func (f *file) initializesMember(name int) bool {
	if !f.has(preprocessor) || f.at(name+1).partner == 0 || !f.at(f.at(name+1).partner+1).is(",", "{") {
		return false
	}
	for range reach {
		if !f.at(name-1).is(",") || !f.at(name-2).closes() {
			break
		}
		name = f.at(name-2).partner - 1
	}
	return f.at(name-1).is(":") && f.at(name-2).is(")", "noexcept")
}

func (f *file) startsGoDeclaration(i int) bool {
	return f.at(i-1).is("var", "const") || f.at(i).first && f.at(f.at(i).parent-1).is("var", "const")
}

// skipType returns the place of the "=" that follows a type on the same line.
func (f *file) skipType(start int) (equals int, ok bool) {
	for i := start; i < start+reach && !f.at(i).first; i++ {
		switch t := f.at(i); {
		case t.is("=", ":="):
			return i, i > start
		case t.is("[") && t.partner != 0:
			i = t.partner
		case t.class != word && !t.is(".", "::", "<", ">", "&", "?", "|", "'"):
			return 0, false
		}
	}
	return 0, false
}

func (f *file) site(d declaration) Site {
	s := Site{Name: f.joined(d.head, d.name), Line: f.at(d.name).line, Shape: d.shape, Word: f.word(d)}
	s.Path = s.Name
	numbers, list := f.value(d)
	s.Cells, s.Sizes, s.List = numbers.cells, numbers.sizes, list
	first := d.value
	for first < d.value+reach && f.at(first).is("(", "-", "+") {
		first++
	}
	s.Numeric = f.at(first).class == numeral || d.macro
	switch {
	case f.sharesStatement(d):
		s.Cells, s.Word, s.Obstacle = nil, nil, "shares its assignment with another name"
	case s.Cells == nil:
		s.Obstacle = "is set to " + f.excerpt(d.value) + ", which is not a plain number"
	}
	return s
}

func (f *file) excerpt(i int) string {
	const longest = 40
	rest := f.source[f.at(i).start:]
	text, _, _ := strings.Cut(firstLine(rest[:min(len(rest), longest)]), ";")
	return "`" + strings.TrimSpace(strings.ToValidUTF8(text, "?")) + "`"
}

// sharesStatement finds the b of "a = b = 1" and of "a, b = 1, 2".
func (f *file) sharesStatement(d declaration) bool {
	head := f.at(d.head)
	if d.colon || d.macro || head.first || f.has(config) {
		return false
	}
	if f.at(d.head - 1).is("=") {
		return true
	}
	if !f.has(tuples) || !f.at(d.head-1).is(",") {
		return false
	}
	// Among arguments or a table's fields, the commas part assignments.
	around := f.at(head.parent)
	isList := around.is("(", "[") || around.is("{") && !f.has(typeAfter)
	return !isList || slices.Contains([]string{"var", "const"}, f.at(head.parent-1).text)
}
