package scan

import (
	"slices"

	"github.com/heurtune/heurtune/heuristics"
)

// value is a number, a list of values, or anything else.
type value struct {
	token int
	items []value
	// regular says that it is a number, or a list of regular values of one shape.
	// Then from and to bound its numbers, and sizes are the sizes above 1 in which they nest.
	regular  bool
	from, to int
	sizes    []int
}

// valueReader gathers the numbers of one declaration.
type valueReader struct {
	*file
	numbers []Literal
}

// deepest is how far lists may nest: four dimensions, each in doubled braces or a constructor.
const deepest = 9

func (r *valueReader) declaredValue(d declaration) value {
	if r.startsItem(d.value) && r.at(d.value).first {
		v, _ := r.dashed(d.value, deepest)
		return v
	}
	v, next := r.read(d.value, deepest)
	switch {
	case !r.ends(d, next):
		return value{token: d.value}
	case len(v.items) == 1 && r.at(d.value).is("{") && r.has(preprocessor) && d.shape == nil:
		return v.items[0] // one number in braces is a scalar in C++
	}
	return v
}

// read reads a number, or a list past whatever constructs it: "new int[][]" or "np.array(".
func (r *valueReader) read(i, depth int) (v value, next int) {
	if number, next, ok := r.number(i); ok {
		r.numbers = append(r.numbers, number)
		return value{token: i, regular: true, from: len(r.numbers) - 1, to: len(r.numbers)}, next
	}
	opening := r.skipConstructor(i)
	closing := r.at(opening).partner
	if closing <= opening || depth == 0 {
		return value{token: i}, i
	}
	items := r.items(opening, depth)
	if r.at(opening).is("(") && len(items) == 1 && items[0].items == nil {
		if name := r.at(opening - 1); opening == i || r.typeNamed(name).Domain == 0 && !name.is("Value", "V") {
			return value{token: i}, i // "sqrt(2)" is no plain number
		}
		return items[0], closing + 1
	}
	return list(i, items), closing + 1
}

// items leaves out a constructor's options, such as "dtype=int".
func (r *valueReader) items(opening, depth int) (items []value) {
	for i, closing := opening+1, r.at(opening).partner; i < closing; {
		item, next := r.read(i, depth-1)
		end := next
		for end < closing && !r.at(end).is(",") {
			end = max(end, r.at(end).partner) + 1
		}
		if end != next {
			item = value{token: i}
		}
		isOption := r.at(opening).is("(") && len(items) == 1 && items[0].items != nil && item.items == nil &&
			(r.at(i+1).is("=") || r.typeWithin(i, end).Domain != 0)
		if i = end + 1; !isOption {
			items = append(items, item)
		}
	}
	return items
}

// list takes brackets around one list for part of a constructor, and a row of one number for that number.
func list(token int, items []value) value {
	if len(items) == 1 && items[0].items != nil {
		items[0].token = token
		return items[0]
	}
	v := value{token: token, items: items, regular: items != nil}
	for i, item := range items {
		if len(item.items) == 1 {
			items[i] = item.items[0]
		}
		v.regular = v.regular && item.regular && slices.Equal(item.sizes, items[0].sizes) && item.to-items[0].from <= heuristics.MaxWeights
	}
	if v.regular {
		if v.from, v.to = items[0].from, items[len(items)-1].to; len(items) > 1 {
			v.sizes = append([]int{len(items)}, items[0].sizes...)
		}
	}
	return v
}

// skipConstructor returns the place after the names and dimensions at i, which stand on one line.
func (f *file) skipConstructor(i int) int {
	for start := i; i < start+reach && (i == start || !f.at(i).first); i = max(i, f.at(i).partner) + 1 {
		t := f.at(i)
		isGeneric := t.is(",") && f.at(i-2).is("<")
		if t.class != word && !t.is(".", "::", "!", "&", "<", ">") && !isGeneric && !f.isDimension(i) && (t.class != numeral || !f.at(i+1).is(">")) {
			break
		}
	}
	return i
}

// isDimension finds the brackets of a type or an index, as in "[4][4]int",
// "new int[,] {" or "table[2]".
func (f *file) isDimension(i int) bool {
	t, before := f.at(i), f.at(i-1)
	if !t.is("[") || t.partner == 0 {
		return false
	}
	if t.partner == i+1 || f.at(f.start(i-1)-1).is("new") || (before.class == word && !before.is("return") || before.is("]")) && (t.partner == i+2 || f.has(tuples) && !f.has(doubleColon)) {
		return true
	}
	after := f.at(t.partner + 1)
	return f.has(typed) && (after.is("{") || !after.first && (after.is("[") || after.class == word && !after.is("as")))
}

// startsItem finds the dash of an item in a YAML list.
func (f *file) startsItem(i int) bool {
	return f.has(config) && f.at(i).is("-") && f.at(i+1).start > f.at(i).end()
}

// dashed reads a YAML list whose items each start with a dash in one column.
func (r *valueReader) dashed(first, depth int) (_ value, next int) {
	var items []value
	for next = first; r.startsItem(next) && r.at(next).column == r.at(first).column; {
		var item value
		start := next + 1
		if r.startsItem(start) && depth > 1 {
			item, next = r.dashed(start, depth-1)
		} else {
			item, next = r.read(start, depth)
		}
		if items = append(items, item); !r.at(next).first || next == start {
			return value{token: first}, next
		}
	}
	return list(first, items), next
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
	case t.class == boundary, t.closes(), t.is(";", "as"), d.form == initializer:
		return true
	case !t.first:
		return f.has(config) && f.has(heredocs) && t.class == word // a shell's "A=1 B=2 command"
	case d.form == macro, f.has(config), f.has(tuples) && (f.has(typeAfter) || t.parent == 0):
		return true
	}
	return !t.is("+", "-", "*", "/", "%", "?", "<", ">", "&", "|", "^", ".")
}

// commaContinues finds a decimal comma, and a tuple without parentheses.
func (f *file) commaContinues(comma int) bool {
	after := f.at(comma + 1)
	return f.at(comma).parent == 0 && !after.first && (after.class == numeral || after.is("-"))
}
