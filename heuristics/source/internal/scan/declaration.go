package scan

import (
	"slices"
	"strings"
)

// form is how a declaration joins a name and a value.
type form uint8

const (
	assignment  form = iota
	field            // "name: value"
	macro            // "#define name value"
	initializer      // in a C++ constructor's list: "Player() : name(value) {"
	neighbour        // put("name", value) or PARAM(name, value)
	keyed            // the name stands for something else: "case PAWN: return 100"
)

// declaration is the places of a site's tokens.
type declaration struct {
	head, name int // the first and last token of the name
	value      int
	form       form
	shape      []string
}

// declarations stops soon after maxSites.
func (f *file) declarations() (found []declaration) {
	for i := 0; i < len(f.tokens) && len(found) <= maxSites; i++ {
		if t := f.at(i); t.class == word || t.class == quoted || t.class == numeral && (t.first || f.has(spacedKeys)) {
			d, ok := f.declarationAt(i)
			if !ok {
				d, ok = f.neighbourAt(i)
			}
			// In "name: Type = 1" the type is no second name of the value.
			if ok && (found == nil || found[len(found)-1].value != d.value) {
				found = append(found, d)
			}
		}
	}
	return found
}

func (f *file) declarationAt(name int) (d declaration, ok bool) {
	d = declaration{head: name, name: name, value: name + 1}
	if f.at(name-1).is("define") && f.at(name-2).is("#") {
		d.form = macro
		next := f.at(name + 1)
		return d, !next.first && next.start > f.at(name).end() // not a function
	}
	d.head = f.headOf(name)
	if f.has(typeAfter) && f.at(d.head-1).class == word && f.startsGoDeclaration(d.head-1) && !f.at(d.head-1).is("var", "const", "if", "for") && !f.at(d.head).first {
		return d, false // this is the type
	}
	next := f.skipDimensions(&d)
	d.value, ok = f.skipAssignment(&d, next)
	return d, ok
}

// headOf returns the first token of the dotted name, or of the key with spaces, that ends with name.
func (f *file) headOf(name int) int {
	head := name
	for name-head < reach && f.at(head-1).is(".") && f.at(head-2).class == word && !f.at(head-1).first {
		head -= 2
	}
	for f.has(spacedKeys) && name-head < reach && !f.at(head).first && (f.at(head-1).class == word || f.at(head-1).class == numeral) {
		head--
	}
	return head
}

func (f *file) nameOf(d declaration) string {
	var name strings.Builder
	for i := d.head; i <= d.name; i++ {
		if i > d.head && f.at(i).class != symbol && f.at(i-1).class != symbol && f.at(i).start > f.at(i-1).end() {
			name.WriteByte(' ')
		}
		name.WriteString(f.at(i).text)
	}
	return name.String()
}

// qualifier returns the place of the a of a.b, a->b, a::b and a["b"], given that of b.
// It is 0 if there is none, and -1 if there is one that has no name, as in f().b.
func (f *file) qualifier(i int) int {
	before, owner := f.at(i-1), i-2
	isKey := f.at(i).class == quoted && before.is("[") && f.at(i+1).is("]") && !before.first
	isMember := before.is(".") && !f.at(owner).is(".") || before.is("->") && f.has(pointers) || before.is("::") && !f.has(doubleColon)
	switch {
	case !isKey && !isMember:
		return 0
	case f.at(owner).is("]") && f.at(owner-1).class == quoted:
		return owner - 1
	case f.at(owner).class == word && !before.first:
		return owner
	}
	return -1
}

// start returns the first token of a name with all its qualifiers.
func (f *file) start(name int) int {
	for limit := name - reach; name > limit && f.qualifier(name) > 0; {
		name = f.qualifier(name)
	}
	return name
}

func (t *token) isSelf() bool { return t.is("self", "this", "cls", "Self", "$this") }

// pathOf puts a name after those of its scopes. One that belongs to an object skips the function.
func (f *file) pathOf(d declaration) string {
	path, around := f.nameOf(d), f.at(d.name).scope
	for i, first := d.head, f.start(d.head); i > first; {
		i = f.qualifier(i)
		path = f.at(i).text + "." + path
	}
	first := f.start(d.head)
	if isOwn := f.at(first).isSelf() && first < d.name; isOwn || f.at(first-1).is("@") || d.form == initializer {
		if isOwn {
			_, path, _ = strings.Cut(path, ".")
		}
		if method := around.enclosing(function); method != nil {
			around = method.parent
		}
	}
	return around.pathTo(path)
}

// isKeyword finds the words that can stand before a name without being its type.
func (t *token) isKeyword() bool {
	return t.is("if", "elif", "elseif", "while", "else", "return", "case", "default", "do", "then", "in", "of", "not", "and", "or", "is",
		"new", "throw", "yield", "await", "lambda", "with", "as", "to", "until", "when", "range", "sizeof", "assert", "print", "match", "switch")
}

// followsType reports whether a name at head is being declared, where the type comes first.
func (f *file) followsType(head int) bool {
	before := f.at(head - 1)
	return f.has(typeFirst) && (before.class == word && !before.isKeyword() || before.is(",", ">", "::", "]")) && !f.inDirective(head-1)
}

// skipDimensions returns the place after the name and its brackets.
func (f *file) skipDimensions(d *declaration) int {
	next := d.name + 1
	if f.at(d.name).class == quoted && f.at(d.name-1).is("[") && f.at(next).is("]") {
		return next + 1 // table["name"]
	}
	if f.at(next).is("{") && f.at(next+1).is("get") && f.at(f.at(next).partner+1).is("=") {
		return f.at(next).partner + 1 // a C# property
	}
	// Without a type before the name, brackets pick an element.
	for f.at(next).is("[") && f.at(next).partner != 0 && len(d.shape) < reach && f.followsType(d.head) {
		d.shape = append(d.shape, f.at(next+1).text)
		next = f.at(next).partner + 1
	}
	return next
}

// skipAssignment returns the place of the value, if the tokens at next give one.
func (f *file) skipAssignment(d *declaration, next int) (value int, ok bool) {
	t := f.at(next)
	switch {
	case t.is("=", ":=", "<-"):
		return next + 1, true
	case t.is("=>"):
		return next + 1, f.at(d.name).class == quoted || f.at(d.head-1).class == word && f.followsType(d.head)
	case t.is("::") && f.has(doubleColon):
		equals, annotated := f.skipType(next + 1)
		return equals + 1, annotated
	case t.is("(", "{") && f.initializesMember(d.head):
		d.form = initializer
		return next, true
	case t.is(":") && !f.has(preprocessor): // in C it would be a label or a bit-field
		return f.skipColon(d, next)
	case t.is("{") && f.has(preprocessor):
		return next, f.at(d.name).class == word && (f.typeBefore(d.head) != Type{} || len(d.shape) > 0) && f.at(t.partner+1).is(";", ",")
	case f.has(typeAfter) && f.startsGoDeclaration(d.head) && !f.at(d.name).is("var", "const", "if", "for"):
		equals, annotated := f.skipType(next)
		return equals + 1, annotated && f.at(equals).is("=")
	}
	return 0, false
}

// skipColon tells "name: Type = value" and "name: value" from "if name: other = value".
func (f *file) skipColon(d *declaration, colon int) (value int, ok bool) {
	head, before := f.at(d.head), f.at(d.head-1)
	if equals, annotated := f.skipType(colon + 1); annotated && !f.has(config) {
		starts := head.first || before.is("(", ",", ";", "{", "#") || before.class == word && !before.isKeyword()
		return equals + 1, starts && !head.isKeyword() && !f.has(typeFirst|typeAfter)
	}
	around := f.at(head.parent)
	if d.form = field; f.at(d.name).class == word && around.is("{", "[") && (f.has(keysAreValues) || f.has(typeAfter) && f.at(f.start(head.parent-1)-1).is("]")) {
		d.form = keyed
	}
	return colon + 1, before.is("{", ",", "(", "[") && (!around.is("[") || f.has(typed) && f.has(keysAreValues)) || before.is("-") && f.has(config) ||
		head.first && (f.has(config) || !before.is("?"))
}

// neighbourAt finds a name that is not assigned to, but has a number or a list beside it.
func (f *file) neighbourAt(name int) (d declaration, ok bool) {
	d = declaration{head: name, name: name, value: name + 2, form: neighbour}
	t, next, first := f.at(name), f.at(name+1), f.start(name)
	switch before := f.at(first - 1); {
	case t.class == numeral:
		return d, false
	case t.first && !next.first && t.parent == 0 && (f.language == &unknownLanguage || f.has(sections)) && f.statementEnd(name) <= name+2:
		d.value = name + 1 // "holes 4" in a plain text
	case next.is("value") && f.at(name+2).line == t.line && f.optionStart(name) != 0:
		d.head = f.optionStart(name)
	case f.has(config):
		return d, false
	case t.class == quoted && next.is(",") && before.is("(", "{", "[", ","):
		return d, f.startsNumber(d.value) || f.at(d.value).opens() && before.opens()
	case next.is(",") && before.is("(") && f.at(first-2).first && f.at(first-2).isUpper() && f.has(preprocessor|lifetimes):
	case next.is("to", "=>") || next.is("->") && !f.has(pointers), next.is(",") && before.is("{", "(") && f.at(t.parent).partner <= name+4:
		d.form = keyed
	case next.is("]") && before.is("[") && f.at(first-2).is("{", ",") && f.at(name+2).is("=", ":"),
		next.is(":") && before.is("case") && f.at(name+2).is("return"):
		d.form, d.value = keyed, name+3
	default:
		return d, false
	}
	if t.class == quoted && d.form == keyed {
		d.form = neighbour
	}
	return d, f.startsNumber(d.value)
}

// optionStart returns the first word of the name in UCI's "setoption name King Safety value 100", or 0.
func (f *file) optionStart(last int) int {
	for i := last; i > last-reach && !f.at(i).first; i-- {
		if f.at(i-1).is("name") && f.at(i-2).is("setoption") {
			return i
		}
	}
	return 0
}

func (f *file) startsNumber(i int) bool {
	return f.at(i).class == numeral || f.at(i).is("-", "+") && f.at(i+1).class == numeral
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
		case t.class != word && !t.is(".", "::", "<", ">", "&", "?", "|", "'", ","), t.is(",") && !f.at(i-2).is("<"):
			return 0, false
		}
	}
	return 0, false
}

// statementEnd returns the last token before the next line, semicolon or unmatched bracket.
func (f *file) statementEnd(i int) int {
	for range reach {
		i = max(i, f.at(i).partner)
		if next := f.at(i + 1); next.first || next.closes() || f.at(i).is(";") {
			break
		}
		i++
	}
	return i
}

// isConst reports whether a declaration says that its value never changes.
func (f *file) isConst(d declaration) bool {
	first := d.head
	for first > max(d.head-reach, 0) && !f.at(first).first && !f.at(first-1).is(";", "{", "(") {
		first--
	}
	return d.form == macro || f.at(d.name).isUpper() || f.at(f.at(d.head).parent-1).is("const") ||
		slices.ContainsFunc(f.tokens[first:d.head], func(t token) bool { return t.is("const", "constexpr", "final", "readonly", "val") })
}
