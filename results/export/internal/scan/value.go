package scan

// value returns the numbers of a declaration, if it has nothing else.
func (f *file) value(d declaration) (rows [][]Literal, list bool) {
	if number, next, ok := f.number(d.value); ok && f.ends(d, next) {
		rows = [][]Literal{{number}}
	} else if rows = f.dashedRows(d.value); rows != nil {
		list = true
	} else {
		rows, list = f.bracketed(d)
	}
	if rows == nil {
		return nil, false
	}
	declared := f.typeOf(d, list)
	for _, row := range rows {
		for i := range row {
			row[i].settleType(declared, f.language)
		}
	}
	return rows, list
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

// bracketed reads a list or a matrix, past whatever constructs it: "new int[][]",
// "np.array(" or doubled braces. One number in braces is a scalar, as in C++.
func (f *file) bracketed(d declaration) (rows [][]Literal, list bool) {
	end := 0
	for i := d.value; i < d.value+reach; i++ {
		t := f.at(i)
		switch {
		case i > d.value && t.first && end == 0 && !t.opens(), t.opens() && t.partner == 0:
			return nil, false
		case t.opens() && f.isDimension(i):
			i = t.partner
		case t.opens():
			if end = max(end, t.partner); !f.ends(d, end+1) {
				return nil, false
			}
			if rows = f.rows(i); rows != nil {
				return f.shaped(d, i, rows)
			}
		case !constructs(t):
			return nil, false
		}
	}
	return nil, false
}

func (f *file) shaped(d declaration, opening int, rows [][]Literal) (_ [][]Literal, list bool) {
	if len(rows) > 1 || len(rows[0]) > 1 {
		return rows, true
	}
	if opening == d.value && f.at(opening).is("{") && f.has(preprocessor) && d.shape == nil {
		return rows, false
	}
	return nil, false
}

func constructs(t *token) bool { return t.class == word || t.is(".", "::", "!", "&", "<", ">") }

// isDimension finds the brackets of a type, as in "[4][4]int" or "new int[,]".
func (f *file) isDimension(i int) bool {
	inside := f.at(i).partner - i - 1
	return f.at(i).is("[") && (inside <= 1 || inside == 3 && f.has(typed) && !f.has(lifetimes))
}

// rows reads the brackets at opening as rows of numbers, or as one row.
func (f *file) rows(opening int) (rows [][]Literal) {
	if row := f.row(opening); row != nil {
		return [][]Literal{row}
	}
	for i, closing := opening+1, f.at(opening).partner; i < closing; {
		for limit := i + reach; i < limit && (constructs(f.at(i)) || f.at(i).opens() && f.isDimension(i)); {
			i = max(i, f.at(i).partner) + 1
		}
		row := f.row(i)
		if row == nil || len(rows) == longestRow {
			return nil
		}
		rows, i = append(rows, row), f.at(i).partner+1
		if f.at(i).is(",") {
			i++
		} else if i != closing {
			return nil
		}
	}
	return rows
}

// longestRow is the most numbers that a list of weights can have, and the most rows.
const longestRow = 1024

func (f *file) row(opening int) (row []Literal) {
	if !f.at(opening).opens() {
		return nil
	}
	closing := f.at(opening).partner
	if f.at(opening).is("{") && f.at(opening+1).is("{") && f.at(opening+1).partner == closing-1 {
		opening, closing = opening+1, closing-1 // a std::array's doubled braces
	}
	for i := opening + 1; i < closing; {
		number, next, ok := f.number(i)
		if !ok || next != closing && !f.at(next).is(",") || len(row) == longestRow {
			return nil
		}
		row, i = append(row, number), next+1
	}
	return row
}

// dashedRows reads YAML's "- [1, 2]" lines.
func (f *file) dashedRows(i int) (rows [][]Literal) {
	for ; f.has(config) && f.at(i).is("-") && f.at(i).first; i = f.at(i+1).partner + 1 {
		row := f.row(i + 1)
		if row == nil {
			return nil
		}
		rows = append(rows, row)
	}
	return rows
}
