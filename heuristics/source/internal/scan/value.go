package scan

// value returns the numbers of a declaration, if it has nothing else.
func (f *file) value(d declaration) (a array, list bool) {
	if f.startsItem(d.value) && f.at(d.value).first {
		a, _ = f.dashed(d.value, deepest)
		list = true
	} else if number, next, ok := f.number(d.value); ok && f.ends(d, next) {
		a.cells = []Literal{number}
	} else {
		a, list = f.bracketed(d)
	}
	if a.cells == nil {
		return array{}, false
	}
	declared := f.typeOf(d, list)
	for i := range a.cells {
		a.cells[i].settleType(declared, f.language)
	}
	return a, list
}

// number reads a literal with its sign, within any parentheses.
func (f *file) number(i int) (number Literal, next int, ok bool) {
	depth := 0
	for ; depth < reach && f.at(i).is("("); i++ {
		depth++
	}
	start := f.at(i).start
	if f.at(i).is("-", "+") {
		i++
	}
	t := f.at(i)
	if t.class != numeral && (t.class != quoted || !f.has(config)) {
		return number, 0, false
	}
	if number, ok = parseLiteral(f.source[start:t.end()]); !ok {
		return number, 0, false
	}
	number.Start, number.Line = start, t.line
	for ; depth > 0 && f.at(i+1).is(")"); i++ {
		depth--
	}
	return number, i + 1, depth == 0
}

// ends reports whether a value ends before the token at next.
func (f *file) ends(d declaration, next int) bool {
	t := f.at(next)
	switch {
	case t.is(",") && !t.first:
		return !f.commaContinues(next)
	case t.class == boundary, t.closes(), t.is(";", "as"), d.member:
		return true
	case !t.first:
		return f.has(config) && f.has(heredocs) && t.class == word // a shell's "A=1 B=2 command"
	case d.macro, f.has(config), f.has(tuples) && (f.has(typeAfter) || t.parent == 0):
		return true
	}
	return !t.is("+", "-", "*", "/", "%", "?", "<", ">", "&", "|", "^", ".")
}

// commaContinues finds a decimal comma, and a tuple without parentheses.
func (f *file) commaContinues(comma int) bool {
	after := f.at(comma + 1)
	return f.at(comma).parent == 0 && !after.first && (after.class == numeral || after.is("-"))
}
