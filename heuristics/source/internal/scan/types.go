package scan

import (
	"regexp"
	"strconv"
	"strings"
)

// Domain is which numbers a place can hold.
type Domain uint8

// The domains, of which the zero value stands for an unknown type.
const (
	// Inferred is an integer only for want of a point in its literal.
	Inferred Domain = iota + 1
	Integer
	// Untyped is a macro or a constant that has been whole so far. It can hold
	// a fraction, but the code that uses it may not expect one.
	Untyped
	Single // a 32-bit float
	Real
)

// Type is what a declaration says of its number.
type Type struct {
	Name     string
	Domain   Domain
	Bits     int // of an integer
	Unsigned bool
}

var sizedInteger = regexp.MustCompile(`^(u?)(?:int|i|)(?:_fast|_least)?(8|16|32|64|128)(?:_t)?$`)

var namedTypes = map[string]Type{
	"int": {Domain: Integer, Bits: 32}, "integer": {Domain: Integer, Bits: 32}, "signed": {Domain: Integer, Bits: 32},
	"short": {Domain: Integer, Bits: 16}, "long": {Domain: Integer, Bits: 64}, "isize": {Domain: Integer, Bits: 64},
	"char": {Domain: Integer, Bits: 8}, "sbyte": {Domain: Integer, Bits: 8}, "byte": {Domain: Integer, Bits: 8},
	"bigint":   {Domain: Integer, Bits: 64},
	"unsigned": {Domain: Integer, Bits: 32, Unsigned: true}, "uint": {Domain: Integer, Bits: 32, Unsigned: true},
	"ushort": {Domain: Integer, Bits: 16, Unsigned: true}, "ulong": {Domain: Integer, Bits: 64, Unsigned: true},
	"size_t": {Domain: Integer, Bits: 64, Unsigned: true}, "usize": {Domain: Integer, Bits: 64, Unsigned: true},
	"float": {Domain: Single}, "float32": {Domain: Single}, "f32": {Domain: Single}, "single": {Domain: Single},
	"double": {Domain: Real}, "float64": {Domain: Real}, "f64": {Domain: Real}, "decimal": {Domain: Real},
	"number": {Domain: Real}, "real": {Domain: Real},
}

// typeNamed also knows arrays by their element: IntArray, doubleArrayOf, Int32Array.
func (f *file) typeNamed(t *token) Type {
	const longest = 24
	if t.class != word || len(t.text) > longest {
		return Type{}
	}
	name := strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(t.text), "arrayof"), "array")
	found := namedTypes[name]
	if found.Domain == 0 && len(name) > 1 && (name[0] == 'i' || name[0] == 'u') {
		if parts := sizedInteger.FindStringSubmatch(name); parts != nil {
			bits, _ := strconv.Atoi(parts[2])
			found = Type{Domain: Integer, Bits: bits, Unsigned: parts[1] != ""}
		}
	}
	switch {
	case found.Domain == 0:
		return Type{}
	case name == "float" && !f.has(typed):
		found.Domain = Real
	case name == "int" && (!f.has(typed) || f.has(typeAfter)):
		found.Bits = 64
	case name == "byte" && f.has(typeAfter|verbatim):
		found.Unsigned = true
	}
	found.Name = t.text
	return found
}

// typeBefore reads back to the start of the statement, over earlier
// declarators, as in "int a = 1, b = 2".
func (f *file) typeBefore(head int) Type {
	const farthest = 400 // beyond it, the literal's own form decides
	for i := head - 1; i > max(head-farthest, 0) && f.has(typeFirst); i-- {
		t := f.at(i)
		if t.is(",") {
			i = f.declaratorStart(i-1, head-farthest)
			continue
		}
		if t.is("]") && t.partner != 0 {
			i = t.partner
		} else if t.is(";", "#", "=") || t.opens() || t.closes() {
			break
		} else if found := f.typeNamed(t); found.Domain != 0 && !f.inDirective(i) {
			return f.withModifiers(found, i)
		}
	}
	return Type{}
}

// declaratorStart passes over "= value", whose casts say nothing of the type.
func (f *file) declaratorStart(end, farthest int) int {
	for i := end; i > max(farthest, 0) && !f.at(i).is(",", ";") && !f.at(i).opens(); i-- {
		if t := f.at(i); t.is("=") {
			return i - 1
		} else if t.closes() && t.partner != 0 {
			i = t.partner
		}
	}
	return end + 1
}

func (f *file) inDirective(i int) bool {
	for limit := i - reach; i > limit && !f.at(i).first; {
		i--
	}
	return f.at(i).is("#")
}

// withModifiers adds the "unsigned long" of "unsigned long int".
func (f *file) withModifiers(t Type, at int) Type {
	for i := at - 1; t.Domain == Integer && i > at-4 && f.at(i).is("unsigned", "signed", "long", "short"); i-- {
		t.Name, t.Unsigned = f.at(i).text+" "+t.Name, t.Unsigned || f.at(i).is("unsigned")
		if f.at(i).is("long", "short") {
			t.Bits = namedTypes[f.at(i).text].Bits
		}
	}
	return t
}

// typeWithin returns the first type that tokens name.
func (f *file) typeWithin(from, to int) Type {
	for i := from; i < min(to, from+200); i++ {
		if found := f.typeNamed(f.at(i)); found.Domain != 0 {
			return found
		}
	}
	return Type{}
}

func (f *file) typeOf(d declaration, list bool) Type {
	end := d.value
	if list { // its constructor may name the type, also last: np.array([...], dtype=int)
		for end < d.value+reach && (constructs(f.at(end)) || f.at(end).opens()) && (end == d.value || !f.at(end).first) {
			end = max(end, f.at(end).partner) + 1
		}
	}
	around := f.at(d.head).parent
	if found := f.typeWithin(d.name+1, end); found.Domain != 0 && !f.has(config) {
		return found
	}
	switch before := f.typeBefore(d.head); {
	case d.macro, f.has(typeAfter) && d.value == d.name+2 && (f.at(d.head-1).is("const") || f.at(around-1).is("const")):
		return Type{Domain: Untyped}
	case d.member:
		return f.declared[f.at(d.name).text]
	case before.Domain != 0:
		return before
	case f.has(typed) && f.at(around).is("{") && f.opensEnum(around):
		return Type{Name: "enum", Domain: Integer, Bits: 32}
	case f.has(typed) && (d.colon || d.head < d.name || f.at(d.head).first || f.at(d.head-1).class == symbol):
		return f.declared[f.at(d.name).text] // an assignment, or a field of a struct
	}
	return Type{}
}

func (f *file) opensEnum(brace int) bool {
	for i := brace - 1; i > brace-8 && (f.at(i).class == word || f.at(i).is(":", "::")); i-- {
		if f.at(i).is("enum") {
			return true
		}
	}
	return false
}

// declarations returns the type of each declared name. A name that is declared
// with several types gets the narrowest.
func (f *file) declarations() map[string]Type {
	declared := map[string]Type{}
	var previous Type // of the last word
	for i, t := range f.tokens {
		var found Type
		switch {
		case t.class != word || !f.has(typed):
		case f.has(typeFirst) && f.at(i-2).class == word && f.at(i-1).is(",") && f.at(i+1).is(",", ";"):
			found = previous // "double a, b;"
		case f.has(typeFirst):
			found = f.withModifiers(f.typeNamed(f.at(i-1)), i-1)
		case f.at(i+1).is(":", "::"):
			found = f.typeNamed(f.at(i + 2))
		case f.has(typeAfter) && !f.at(i+1).first:
			found = f.typeNamed(f.at(i + 1))
		}
		if old := declared[t.text]; found.Domain != 0 && (old.Domain == 0 || found.Domain < old.Domain) {
			declared[t.text] = found
		}
		if t.class == word {
			previous = found
		}
	}
	return declared
}
