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
	// Path starts with all that encloses it, such as a class or a section: "Bot.empty".
	Name, Path string
	Line       int
	// Cells holds the one number of a scalar, or those of a regular list row by
	// row. It is nil if the value is anything else.
	Cells []Literal
	List  bool
	// Sizes is how a list's brackets nest. Sizes of 1 are left out, since they
	// look like the brackets of a constructor.
	Sizes []int
	// Shape is the declared dimensions, such as "4", "4".
	Shape []string
	// Word is the value if it is one string or one word, and otherwise nil.
	Word *Word
	// Obstacle says why Cells is nil. Numeric says that the value starts with a
	// number all the same, and Constant that it is declared as constants are.
	Obstacle          string
	Numeric, Constant bool
	// Local says that it stands in a function.
	Local bool
	// Marked says that a comment gives the name. Neighbour says that the name
	// only stands next to the number, as in put("holes", 4).
	Marked, Neighbour bool
	Doubt             Doubt

	file  *file
	value value
	// numbers has all the numbers of the whole value.
	numbers []Literal
}

// Item returns a row or an element of a list.
func (s *Site) Item(i int) (*Site, bool) {
	if i >= len(s.value.items) {
		return nil, false
	}
	item, index := *s, fmt.Sprintf("[%d]", i)
	item.Name, item.Path, item.Shape = s.Name+index, s.Path+index, nil
	item.hold(s.value.items[i])
	item.Line = s.file.at(item.value.token).line
	return &item, true
}

// Items returns the rows or elements of a list.
func (s *Site) Items() []*Site {
	items := make([]*Site, len(s.value.items))
	for i := range items {
		items[i], _ = s.Item(i)
	}
	return items
}

// Numbers returns a site for each plain number of the value.
func (s *Site) Numbers() (numbers []*Site) {
	if s.Cells != nil && !s.List {
		return []*Site{s}
	}
	for _, item := range s.Items() {
		numbers = append(numbers, item.Numbers()...)
	}
	return numbers
}

func (s *Site) hold(v value) {
	s.value, s.Sizes, s.List, s.Cells, s.Obstacle = v, v.sizes, v.items != nil && v.regular, nil, ""
	if v.regular {
		s.Cells = s.numbers[v.from:v.to]
	} else {
		s.Obstacle = "is set to " + s.file.excerpt(v.token) + ", which is not a plain number"
	}
}

func (s *Site) obstruct(obstacle string) {
	s.value, s.Cells, s.List, s.Word, s.Obstacle = value{}, nil, false, nil, obstacle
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

// reach is the most tokens that a type or a dotted name is followed for.
const reach = 40

// Sites returns every place in text that gives a name a value, and then the
// marked numbers. The file's name chooses the language.
func Sites(fileName, text string) ([]Site, error) {
	const advice = "keep the weights in a smaller file"
	f := &file{language: languageOf(fileName), source: text, unicode: utf8.ValidString(text)}
	var markers []marker
	if f.tokens, markers = lex(text, f.language); len(f.tokens) > maxTokens {
		return nil, fmt.Errorf("has more than the limit of %d words and symbols; %s", maxTokens, advice)
	}
	f.declared = f.declaredTypes()
	declarations := f.declarations()
	if len(declarations)+len(markers) > maxSites {
		return nil, fmt.Errorf("has more than the limit of %d assignments; %s", maxSites, advice)
	}
	f.findScopes(declarations)
	sites := make([]Site, len(declarations))
	for i, d := range declarations {
		sites[i] = f.site(d)
	}
	f.addDoubts(sites, declarations)
	return append(sites, f.markedSites(markers, sites)...), nil
}

// at returns a boundary for a place outside the file.
func (f *file) at(i int) *token { return &f.tokens[min(max(i, 0), len(f.tokens)-1)] }

func (f *file) site(d declaration) Site {
	s := Site{Name: f.nameOf(d), Line: f.at(d.name).line, Shape: d.shape, Word: f.word(d), Neighbour: d.form >= neighbour, file: f}
	s.Path = f.pathOf(d)
	r := valueReader{file: f}
	v := r.declaredValue(d)
	s.numbers = r.numbers
	s.hold(v)
	if s.numbers != nil {
		declared := f.typeOf(d, v.items != nil)
		if declared.Domain == 0 && slices.ContainsFunc(s.Cells, func(l Literal) bool { return !l.whole }) && s.List {
			declared.Domain = Real
		}
		for i := range s.numbers {
			s.numbers[i].settleType(declared, f.language)
		}
	}
	first := d.value
	for first < d.value+reach && f.at(first).is("(", "-", "+") {
		first++
	}
	s.Numeric = f.at(first).class == numeral || d.form == macro
	name := f.at(d.name)
	s.Local = name.scope.enclosing(function) != nil
	s.Constant = !s.Local && (s.List || s.Numeric || name.text != strings.ToLower(name.text) || f.isConst(d))
	if f.sharesStatement(d) {
		s.obstruct("shares its assignment with another name")
	} else if next := f.repeater(d); next != nil {
		s.obstruct(fmt.Sprintf("also sets %s, which repeats the line above it", next.text))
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
	if d.form != assignment || head.first || f.has(config) {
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
	return !isList || f.at(head.parent-1).is("var", "const")
}

// repeater returns the bare name that follows a Go constant, and so has its value.
func (f *file) repeater(d declaration) *token {
	block := f.at(d.name).parent
	if !f.has(typeAfter) || !f.at(block-1).is("const") {
		return nil
	}
	next := f.statementEnd(d.value) + 1
	if name, after := f.at(next), f.at(next+1); name.class == word && name.parent == block && (after.first || after.is(";", ")")) {
		return name
	}
	return nil
}
