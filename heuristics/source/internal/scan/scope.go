package scan

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// kind is what a scope is.
type kind uint8

const (
	wholeFile kind = iota
	namespace      // a class, a struct or a module
	enum
	function
	branch // the body of an if, a switch or a loop
	data   // the inside of a value, or a section of settings
)

// scope is a stretch of tokens that names can belong to.
type scope struct {
	parent *scope
	kind   kind
	depth  int
	// name is "" for a branch, and like "[2]" for an item of a list.
	name, path string
	// header is the token that opens it, and body its brace, if it has one.
	header, body int
	// It ends after the token last, or at a line in the header's brackets that starts at column or before.
	last, column int
	// owner is the token that names a value, and isScore says that the path speaks of a score.
	owner   int
	isScore bool
	// items counts the items of a list so far.
	items int
}

func (s *scope) enclosing(k kind) *scope {
	for s != nil && s.kind != k {
		s = s.parent
	}
	return s
}

func (s *scope) pathTo(name string) string {
	if s.path == "" || name == "" || name[0] == '[' {
		return s.path + name
	}
	return s.path + "." + name
}

// scopeFinder follows the scopes from token to token.
type scopeFinder struct {
	*file
	current *scope
	// owners has the declaration of the value that starts at a token, or has its brackets there.
	owners map[int]declaration
	// indent is the column at which the line starts.
	indent int
	// tables counts the TOML tables of each name.
	tables map[string]int
}

func (f *file) findScopes(declarations []declaration) {
	s := scopeFinder{file: f, current: &scope{last: math.MaxInt, column: -1}, owners: map[int]declaration{}, tables: map[string]int{}}
	for _, d := range declarations {
		s.owners[d.value] = d
		if bracket := f.skipConstructor(d.value); f.at(bracket).opens() {
			s.owners[bracket] = d
		}
		if f.has(blockScalars) && d.form == field {
			s.owners[d.name+1] = d
		}
	}
	for i := range f.tokens {
		if f.at(i).first {
			s.indent = f.at(i).column
		}
		for s.endsBefore(i) {
			s.current = s.current.parent
		}
		if opened, ok := s.opensAt(i); ok && s.current.depth < reach {
			s.enter(opened, i)
		}
		f.at(i).scope = s.current
	}
}

func (s *scopeFinder) enter(opened scope, header int) {
	const longestPath = 400
	opened.parent, opened.depth, opened.header = s.current, s.current.depth+1, header
	if opened.path = s.current.pathTo(opened.name); len(opened.path) > longestPath {
		opened.path = s.current.path
	}
	opened.owner = s.owners[header].name
	opened.isScore = isScoreName(opened.name) || s.current.isScore && (opened.kind >= branch && s.current.kind != namespace || opened.name == "")
	if opened.last == 0 {
		opened.last = s.current.last
		if closing := s.at(s.at(header).parent).partner; closing != 0 {
			opened.last = min(opened.last, closing)
		}
	} else {
		opened.last, opened.column = min(opened.last, s.current.last), -1
	}
	s.current = &opened
}

func (s *scopeFinder) endsBefore(i int) bool {
	t, c := s.at(i), s.current
	switch {
	case c.parent == nil:
		return false
	case i > c.last, s.startsSection(i):
		return true
	case !t.first || t.closes() || t.parent != s.at(c.header).parent:
		return false
	}
	// The dashes of a YAML list may line up with its key.
	return t.column < c.column || t.column == c.column && (!s.startsItem(i) || s.startsItem(c.header))
}

func (s *scopeFinder) startsSection(i int) bool {
	t := s.at(i)
	return s.has(sections) && t.is("[") && t.first && t.parent == 0 && t.partner != 0 && s.at(t.partner).line == t.line
}

func (s *scopeFinder) opensAt(i int) (opened scope, ok bool) {
	t := s.at(i)
	owner, isOwned := s.owners[i]
	switch {
	case s.startsSection(i):
		return scope{kind: data, name: s.sectionName(i), last: math.MaxInt}, true
	case s.has(blockScalars) && isOwned && t.is(":") && t.parent == 0:
		return scope{kind: data, name: s.nameOf(owner), column: s.at(owner.head).column}, true
	case s.has(blockScalars) && s.startsItem(i) && (t.first || s.startsItem(i-1)):
		s.current.items++
		return scope{kind: data, name: fmt.Sprintf("[%d]", s.current.items-1), column: t.column}, true
	case t.is(",") && t.parent == s.current.header:
		s.current.items++
	case t.class == word && !s.has(config) && s.qualifier(i) == 0:
		return s.opensAtKeyword(i)
	case t.opens() && t.partner != 0 && i != s.current.body && !s.isDimension(i):
		return s.opensAtBracket(i)
	}
	return scope{}, false
}

func (s *scopeFinder) sectionName(i int) string {
	name := strings.TrimSpace(strings.NewReplacer("[", "", "]", "", `"`, "").Replace(s.source[s.at(i).start:s.at(s.at(i).partner).start]))
	if !s.at(i + 1).is("[") {
		return name
	}
	s.tables[name]++
	return fmt.Sprintf("%s[%d]", name, s.tables[name]-1)
}

func (s *scopeFinder) opensAtBracket(i int) (opened scope, ok bool) {
	t, before := s.at(i), s.at(i-1)
	owner, isOwned := s.owners[i]
	name := ""
	if isOwned && (!s.has(blockScalars) || t.parent != 0) {
		name = s.ownName(owner)
	}
	body := 0
	if t.is("(") && !s.has(config|indented) {
		body = s.bodyAfter(t.partner + 1)
	}
	switch c := s.current; {
	case body != 0 && body != c.body && (!isOwned || s.at(t.partner+1).is("=>", "->")):
		if !isOwned && before.class == word {
			name = before.text
		}
		return scope{kind: function, name: name, body: body, last: s.at(body).partner}, true
	case isOwned, s.has(config) && t.parent == 0:
	case c.kind == data && t.parent == c.header:
		if !s.at(c.header).is("(") || c.items > 0 || s.at(t.partner+1).is(",") {
			name = fmt.Sprintf("[%d]", c.items)
		}
	case t.is("{") && (before.closes() || before.is(";", "{", "=>", "->")):
		return scope{kind: branch, last: t.partner}, true
	case t.is("["), t.is("(") && c.kind != data && c.header >= i-reach && (c.body > i || s.has(indented) && s.at(c.header).line == t.line && c.kind == function):
		return scope{}, false // a subscript, or the parameters of a function
	case t.is("(") && before.is("const", "var"):
		return scope{}, false
	}
	return scope{kind: data, name: name, last: t.partner}, true
}

// ownName is the name of a declaration within the current scope.
func (s *scopeFinder) ownName(d declaration) string {
	if s.at(d.head).isSelf() && d.head < d.name {
		d.head += 2
	}
	return s.nameOf(d)
}

func (s *scopeFinder) opensAtKeyword(i int) (opened scope, ok bool) {
	t, next := s.at(i), s.at(i+1)
	switch {
	case next.is("=", ",", ")", ".") || i < s.current.body && s.current.kind != function:
		return scope{}, false
	case t.is("enum"):
		opened.kind = enum
	case t.is("class", "struct", "interface", "object", "impl", "namespace", "trait", "record", "union", "module", "mod", "extension") && (next.class == word || next.is("{", "<")):
		opened.kind = namespace
	case t.is("def", "function", "func", "fn", "fun") && !s.has(typeFirst):
		opened.kind = function
	case t.is("if", "else", "elif", "elseif", "for", "foreach", "while", "switch", "match", "when", "loop", "do", "catch", "try") && (t.first || !s.has(indented)):
		opened.kind = branch
	default:
		return scope{}, false
	}
	if opened.kind != branch {
		opened.name = s.nameAfter(i)
	}
	if s.has(indented) {
		if opened.column = s.indent; opened.kind == namespace && slices.ContainsFunc(s.tokens[i+1:min(s.statementEnd(i)+1, i+reach)], isEnumBase) {
			opened.kind = enum
		}
		return opened, true
	}
	return s.withBody(opened, i)
}

func isEnumBase(t token) bool { return t.is("Enum", "IntEnum", "Flag", "IntFlag") }

// withBody ends a scope at the brace after its keyword, or with a branch's one statement.
func (s *scopeFinder) withBody(opened scope, keyword int) (_ scope, ok bool) {
	next := keyword + 1
	isTypeOfVariable := s.has(preprocessor) && opened.kind != branch && s.at(next).class == word && s.at(keyword+2).class == word && !s.at(next).is("class", "struct") && !s.at(keyword+2).is("final")
	if s.at(next).is("(") && opened.kind == branch && (s.has(typeFirst) || !s.has(typed)) {
		next = max(next, s.at(next).partner) + 1
		if s.at(next).is("{") {
			opened.body = next
		}
	} else if !isTypeOfVariable {
		opened.body = s.bodyAfter(next)
	}
	if opened.last = s.at(opened.body).partner; opened.last == 0 && !isTypeOfVariable && !s.at(keyword-1).is("#") {
		opened.last = s.statementEnd(next)
	}
	return opened, opened.last != 0
}

// nameAfter returns the name of the function or the type whose keyword is at i.
func (s *scopeFinder) nameAfter(i int) string {
	if owner, ok := s.owners[i]; ok {
		return s.ownName(owner)
	}
	if s.has(typeAfter) && s.at(i-2).is("type") {
		return s.at(i - 1).text
	}
	for i++; s.at(i).is("class", "struct") || s.has(typeAfter) && s.at(i).is("("); {
		i = max(i, s.at(i).partner) + 1
	}
	for limit := i + reach; i < limit && s.at(i+1).is(".", ":") && s.at(i+3).is(".", ":", "("); {
		i += 2
	}
	if s.at(i).class != word {
		return ""
	}
	return s.at(i).text
}

// bodyAfter returns the brace that ends the header which goes on at i, or 0.
func (s *scopeFinder) bodyAfter(i int) int {
	inList := false // of a C++ constructor
	for range reach {
		t := s.at(i)
		switch inList = inList || t.is(":") && s.has(preprocessor); {
		case t.is("{") && t.partner != 0 && (!inList || s.at(i-1).class != word || !s.at(t.partner+1).is(",", "{")):
			return i
		case t.closes(), t.class == boundary, t.is(";") && !s.has(typeAfter), t.is("=", "?") && s.has(typeFirst), t.first && !inList && !t.is("throws", "where", "const"):
			return 0
		case t.is(",") && !inList && !s.has(typeAfter) && s.at(t.parent).is("(", "["):
			return 0
		}
		i = max(i, t.partner) + 1
	}
	return 0
}
