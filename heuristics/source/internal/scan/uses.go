package scan

import (
	"fmt"
	"strings"
)

// variable is what a name stands for. Without a scope it is a member of some object.
type variable struct {
	scope *scope
	// owner is the name that it is reached through, or anyOwner.
	owner, name string
}

const anyOwner = "?"

// usage is the first use of each sort, such as "is changed on line 7".
type usage struct {
	// changed is for += and the like, and reassigned for a computed value.
	changed, reassigned string
	// counted is a use that only a count or a code has, and other any further use outside a score.
	counted, other string
	// inScore says that it is part of a score's arithmetic, and nearScore that it is passed to something like a score.
	inScore, nearScore bool
}

// uses sorts all that the code does with each variable.
type uses struct {
	*file
	// bound has the scopes' own names, and says which of them stand for the file's.
	bound  map[variable]bool
	usages map[variable]*usage
	// scoring has the lines that speak of a score, and summing those that return or add up.
	scoring, summing map[int]bool
}

func (f *file) findUses(sites []Site, declarations []declaration) *uses {
	u := &uses{f, map[variable]bool{}, map[variable]*usage{}, map[int]bool{}, map[int]bool{}}
	if f.has(config) {
		return u
	}
	siteAt := map[int]int{}
	for i, d := range declarations {
		if d.form != keyed {
			siteAt[d.name] = i
		}
	}
	introduced, isScore := make([]bool, len(f.tokens)), map[string]bool{}
	for i := range f.tokens {
		t := f.at(i)
		at, isSite := siteAt[i]
		if t.class == word {
			introduced[i] = u.bind(i, isSite && declarations[at].form <= macro)
			if _, seen := isScore[t.text]; !seen {
				isScore[t.text] = isScoreName(t.text)
			}
			u.scoring[t.line] = u.scoring[t.line] || isScore[t.text]
		}
		if t.is("return", "+=", "-=") {
			u.summing[t.line] = true
		}
	}
	for i := range f.tokens {
		if at, isSite := siteAt[i]; isSite {
			if s := &sites[at]; s.Cells == nil && !s.Numeric && declarations[at].form == assignment && f.at(i).scope.kind != data {
				u.note(i, func(found *usage, where string) { first(&found.reassigned, "is changed"+where) })
			}
		} else if t := f.at(i); t.class == word && !introduced[i] || t.class == quoted && f.qualifier(i) != 0 {
			u.noteUse(i)
		}
	}
	return u
}

// bind reports whether the word at i brings a name into its scope, and notes that.
func (u *uses) bind(i int, isAssigned bool) bool {
	t, before, after := u.at(i), u.at(i-1), u.at(i+1)
	home := t.scope
	for !u.has(typed|regexLiterals) && home.kind == branch {
		home = home.parent
	}
	isParameter := home.kind == function && u.at(t.parent).is("(") && t.parent >= home.header
	switch {
	case u.qualifier(i) != 0 || before.is("@") || t.isKeyword():
		return false
	case before.is("global"):
		u.bound[variable{scope: home, name: t.text}] = false
		return true
	case isParameter && (after.is(",", ")", ":", "=", "[") && !before.is("=") || u.has(typeAfter) && before.is("(", ",")),
		before.is("var", "let", "const", "val", "local", "mut", "for", "define", "static"), after.is(":="), u.has(typeAfter) && u.startsGoDeclaration(i),
		u.has(typeAfter) && u.at(t.parent-1).is("struct"),
		after.is("=", ";", "[", "{", ":", ",") && u.followsType(i) && (before.class == word || isAssigned),
		isAssigned && (home.kind != function && home.kind != branch || u.has(implicitLocals)):
		name := variable{scope: home, name: t.text}
		if _, known := u.bound[name]; !known {
			u.bound[name] = true
		}
		return true
	}
	return false
}

// variableAt returns what the name at i stands for.
func (u *uses) variableAt(i int) variable {
	t, owner := u.at(i), u.qualifier(i)
	switch {
	case owner > 0 && !u.at(owner).isSelf():
		return variable{owner: u.at(owner).text, name: t.text}
	case owner < 0:
		return variable{owner: anyOwner, name: t.text}
	case owner == 0 && !u.at(i-1).is("@"):
		for s := t.scope; s != nil; s = s.parent {
			if v := (variable{scope: s, name: t.text}); u.bound[v] && s.kind != data && s.kind != namespace && s.kind != enum {
				return v
			}
		}
	}
	return variable{name: t.text}
}

func (u *uses) note(i int, record func(found *usage, where string)) {
	v, where := u.variableAt(i), fmt.Sprintf(" on line %d", u.at(i).line)
	for {
		if u.usages[v] == nil {
			u.usages[v] = &usage{}
		}
		if record(u.usages[v], where); v.owner == "" || v.owner == anyOwner {
			return
		}
		v.owner = anyOwner
	}
}

func first(kept *string, found string) {
	if *kept == "" {
		*kept = found
	}
}

// use is the tokens of one mention of a variable, with its qualifiers and subscripts.
type use struct{ head, name, next int }

func (u *uses) noteUse(i int) {
	at := use{u.start(i), i, i + 1}
	if u.at(i).class == quoted {
		at.next++
	}
	if u.at(at.head-1).is("$", "@") {
		at.head--
	}
	bare := at.next
	for at.next-i < reach && u.at(at.next).is("[") && u.at(at.next).partner != 0 && !u.at(at.next).first {
		at.next = u.at(at.next).partner + 1
	}
	after := u.at(at.next)
	if after.is(".", "::", "(") && !after.first && !u.at(at.next+1).is(".") || after.is("->") && u.has(pointers) || u.qualifier(bare+1) == i {
		return // this is about a part of it
	}
	u.note(i, func(found *usage, where string) {
		counted := u.countedUse(at)
		switch {
		case after.is("+=", "-=", "*=", "/=", "|=", "&=", "^="), after.is("=") && at.next > bare, u.doubled(at.next, "+", "-") && !after.first,
			u.doubled(at.head-2, "+", "-") && u.at(at.head-1).end() == u.at(at.head).start:
			first(&found.changed, "is changed"+where)
		case counted != "":
			first(&found.counted, counted+where)
		case u.isArithmetic(at) && (u.summing[u.at(i).line] || u.speaksOfScore(i)),
			at.next > bare && u.at(at.head-1).is("=", ":=", "return") && u.speaksOfScore(i):
			found.inScore = true
		case !u.isIdle(at):
			found.nearScore = found.nearScore || u.speaksOfScore(i)
			first(&found.other, "is used"+where+", but in no score")
		}
	})
}

func (u *uses) speaksOfScore(i int) bool { return u.scoring[u.at(i).line] || u.at(i).scope.isScore }

// doubled reports whether one of the symbols stands twice at i, as in ++.
func (f *file) doubled(i int, symbols ...string) bool {
	return f.at(i).is(symbols...) && f.at(i+1).is(f.at(i).text) && f.at(i).end() == f.at(i+1).start
}

// testedFor is the one counted use that a fraction can have too.
const testedFor = "is tested for"

// countedUse describes a use that suits only an index, a size or a code, or returns "".
func (u *uses) countedUse(at use) string {
	before, after := u.at(at.head-1), u.at(at.next)
	header := u.at(u.at(at.name).scope.header)
	isStep := after.is("-", "+") && u.at(at.next+1).is("1")
	switch {
	case u.isTested(at):
		return testedFor
	case before.is("%", "%="), u.isBitwise(at):
		return "is used as bits or a count"
	case before.is(".") && u.at(at.head-2).is("."), before.is("until"), u.has(typed) && before.is("=", "<") && u.at(at.head-2).is("."),
		before.is("<", "<=") && (u.at(before.parent-1).is("for") || header.is("for") && header.line == before.line):
		return "bounds a loop"
	case before.is("*") && u.at(at.head-2).is("]") && !u.endsOperand(u.at(at.head-2).partner-1), isStep && u.at(at.next+2).is(")", ";", ",", "]", ":", "-"):
		return "is used as a size"
	}
	for around, depth := u.at(at.head).parent, 0; around != 0 && depth < 3; around, depth = u.at(around).parent, depth+1 {
		switch t := u.at(around); {
		case t.is("[") && (u.endsOperand(around-1) && !u.at(around-1).is("!") && !t.first || u.isDimension(around) || before.is(";")):
			return "is an index or a size"
		case t.is("(") && u.at(around-1).is("range", "xrange", "Array", "zeros", "make", "resize", "repeat", "malloc"):
			return "is used as a size"
		case !u.isGrouping(around):
			return ""
		}
	}
	return ""
}

// isTested finds a comparison for equality with anything but a literal, and a key or a label.
func (u *uses) isTested(at use) bool {
	before, after, isEquality := u.at(at.head-1), u.at(at.next), func(i int) bool { return u.at(i).is("==", "!=", "~=", "is") }
	right := at.next + 1
	if u.at(right).is("=") {
		right++
	}
	isKey := after.is(":") && before.is("{", ",") && u.at(u.at(at.head).parent).is("{") || after.is("=>", "to") || after.is("->") && u.at(at.head).first
	return isEquality(at.head-1) || before.is("=") && isEquality(at.head-2) || isEquality(at.next) && !u.startsNumber(right) && !u.at(right).is("None", "null") ||
		before.is("case", "when") || isKey
}

func (u *uses) isBitwise(at use) bool {
	isBit := func(i, step int) bool {
		return u.at(i).is("&", "|") && !u.at(i+step).is(u.at(i).text) && u.at(i+step).class != symbol || u.at(i).is("&=", "|=", "^=")
	}
	isStream := u.has(preprocessor) && u.at(at.head-3).class == quoted
	return isBit(at.head-1, -1) && u.endsOperand(at.head-2) || isBit(at.next, 1) ||
		!isStream && (u.doubled(at.head-2, "<", ">") && u.at(at.head-3).class == numeral || u.doubled(at.head-2, ">"))
}

func (u *uses) isArithmetic(at use) bool {
	before, after := u.at(at.head-1), u.at(at.next)
	for depth := 0; depth < 3 && before.is("(") && after.is(")") && (u.isGrouping(at.head-1) || u.typeNamed(u.at(at.head-2)).Domain != 0); depth++ {
		if at.head, at.next = at.head-1, at.next+1; !u.isGrouping(at.head) {
			at.head--
		}
		before, after = u.at(at.head-1), u.at(at.next)
	}
	isText := u.at(at.head-2).class == quoted || u.at(at.next+1).class == quoted
	return !isText && (before.is("*", "/", "+", "-", "+=", "-=", "*=", "/=") || after.is("*", "/", "+", "-") && !after.first) ||
		before.is("(", ",") && u.at(u.at(at.head).parent-1).is("pow", "powf", "powi", "Pow", "exp", "dot", "zip")
}

// isIdle finds a use that tells nothing: a copy under the same name, an export, its address, or a test against a literal.
func (u *uses) isIdle(at use) bool {
	around := u.at(u.at(at.head).parent - 1)
	plain := func(i int) string { return strings.ToLower(strings.ReplaceAll(u.at(i).text, "_", "")) }
	return u.at(at.head-1).is("=", ":", "(") && plain(at.head-2) == plain(at.name) || u.at(at.head-1).is("ifndef", "ifdef", "undef", "&") ||
		u.at(at.next).is("==", "!=", "::") || around.is("export", "print", "printf", "println", "Println", "Printf", "log") || u.at(u.at(at.head).parent-2).is("exports")
}
