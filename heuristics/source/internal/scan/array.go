package scan

import (
	"slices"
	"strings"

	"github.com/heurtune/heurtune/heuristics"
)

// array is numbers row by row, and the sizes above 1 in which they nest.
type array struct {
	cells []Literal
	sizes []int
}

// deepest is how far lists may nest: three dimensions, each in doubled braces
// or a constructor.
const deepest = 7

// join makes one array of items. It is empty unless they all have one shape.
func join(items []array) (joined array) {
	for _, item := range items {
		if item.cells == nil || !slices.Equal(item.sizes, items[0].sizes) || len(joined.cells)+len(item.cells) > heuristics.MaxWeights {
			return array{}
		}
		joined.cells, joined.sizes = append(joined.cells, item.cells...), item.sizes
	}
	if len(items) > 1 {
		joined.sizes = append([]int{len(items)}, joined.sizes...)
	}
	return joined
}

// bracketed reads a list of any depth, past whatever constructs it: "new int[][]"
// or "np.array(". One number in braces is a scalar, as in C++.
func (f *file) bracketed(d declaration) (a array, list bool) {
	end := 0
	for i := d.value; i < d.value+reach; i++ {
		t := f.at(i)
		switch {
		case i > d.value && t.first && end == 0 && !t.opens(), t.opens() && t.partner == 0:
			return array{}, false
		case t.opens() && f.isDimension(i):
			i = t.partner
		case t.opens():
			if end = max(end, t.partner); !f.ends(d, end+1) || t.partner < end && !f.isOnlyList(t.partner+1) {
				return array{}, false
			}
			if a = f.items(i, deepest); a.cells != nil {
				return f.shaped(d, i, a)
			}
		case !constructs(t):
			return array{}, false
		}
	}
	return array{}, false
}

// isOnlyList reports whether the tokens at next, which follow a list inside
// other brackets, are at most options such as ", dtype=int".
func (f *file) isOnlyList(next int) bool {
	if !f.at(next).is(",") {
		return f.at(next).closes()
	}
	after := f.at(f.skipConstructor(next + 1))
	return !after.opens() && after.class != numeral
}

func (f *file) shaped(d declaration, opening int, a array) (_ array, list bool) {
	switch t := f.at(opening); {
	case len(a.cells) > 1:
		return a, true
	case t.is("("): // a call
		return array{}, false
	default:
		return a, opening != d.value || !t.is("{") || !f.has(preprocessor) || d.shape != nil
	}
}

func constructs(t *token) bool { return t.class == word || t.is(".", "::", "!", "&", "<", ">") }

func (f *file) skipConstructor(i int) int {
	for limit := i + reach; i < limit && (constructs(f.at(i)) || f.isDimension(i)); {
		i = max(i, f.at(i).partner) + 1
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
	if t.partner-i <= 2 && (t.partner == i+1 || before.class == word || before.is("]")) {
		return true
	}
	after := f.at(t.partner + 1)
	return f.has(typed) && (after.is("{") || !after.first && (after.is("[") || after.class == word && !after.is("as")))
}

// items reads the brackets at opening as numbers, or as lists of one shape.
func (f *file) items(opening, depth int) array {
	if !f.at(opening).opens() || depth == 0 {
		return array{}
	}
	var items []array
	for i, closing := opening+1, f.at(opening).partner; i < closing; {
		item, next := f.item(i, depth)
		if item.cells == nil || next != closing && !f.at(next).is(",") || len(items) == heuristics.MaxWeights {
			return array{}
		}
		items, i = append(items, item), next+1
	}
	return join(items)
}

func (f *file) item(i, depth int) (item array, next int) {
	if number, next, ok := f.number(i); ok {
		return array{cells: []Literal{number}}, next
	}
	opening := f.skipConstructor(i)
	if item = f.items(opening, depth-1); len(item.cells) == 1 && f.at(opening).is("(") {
		return array{}, 0 // "sqrt(2)" is no plain number
	}
	return item, f.at(opening).partner + 1
}

// startsItem finds the dash of an item in a YAML list.
func (f *file) startsItem(i int) bool {
	return f.has(config) && f.at(i).is("-") && f.at(i+1).start > f.at(i).end()
}

// dashed reads a YAML list whose items each start with a dash in one column.
func (f *file) dashed(i, depth int) (_ array, next int) {
	var items []array
	for column := f.column(i); f.startsItem(i) && f.column(i) == column; i = next {
		var item array
		if !f.startsItem(i + 1) {
			item, next = f.item(i+1, depth)
		} else if depth > 1 {
			item, next = f.dashed(i+1, depth-1)
		}
		if item.cells == nil || !f.at(next).first {
			return array{}, 0
		}
		items = append(items, item)
	}
	return join(items), i
}

func (f *file) column(i int) int {
	start := f.at(i).start
	return start - strings.LastIndexAny(f.source[:start], "\r\n")
}
