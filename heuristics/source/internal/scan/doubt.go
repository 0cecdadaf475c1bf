package scan

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// Level is how strongly a file speaks against taking a number for a weight.
type Level uint8

// The levels, above the zero value for no doubt.
const (
	// Unlikely is for a number of which nothing shows that it is a weight.
	Unlikely Level = iota + 1
	// Doubtful is for one that the code uses, but not as it would a weight.
	Doubtful
	// Contrary is for an index, a size, a code or a counter.
	Contrary
)

// Doubt is what speaks against a weight, such as "is changed on line 7".
type Doubt struct {
	Level  Level
	Reason string
	// isWeak says that only evidence is lacking, which the numbers around it may give.
	isWeak bool
}

// judge weighs one site.
type judge struct {
	*uses
	*Site
	declaration
	// isScore says that its name, or that of the list or enum around it, speaks of a score.
	isScore bool
	// isCount says that it holds only whole numbers, and is not declared to hold others.
	isCount, isZero bool
	// isCode says that the file has functions, and so is more than a list of settings.
	isCode bool
}

func (f *file) addDoubts(sites []Site, declarations []declaration) {
	u, runs := f.findUses(sites, declarations), f.countingRuns(sites, declarations)
	hasWidth := slices.ContainsFunc(sites, func(s Site) bool { return slices.Contains(wordsOf(s.Name), "width") })
	isCode := slices.ContainsFunc(f.tokens, func(t token) bool { return t.scope.kind == function })
	for i := range sites {
		s := &sites[i]
		around := f.at(declarations[i].name).scope
		j := judge{uses: u, Site: s, declaration: declarations[i], isScore: isScoreName(s.Name) || around.isScore && (around.kind == data || around.kind == enum || declarations[i].form == keyed)}
		j.isCount, j.isZero, j.isCode = j.all(Literal.isCount), j.all(func(l Literal) bool { return l.Value == 0 }), isCode
		switch {
		case s.numbers == nil:
		case j.isCount && !j.isScore && !s.List && s.numbers[0].Value > 1 &&
			(hasWidth && slices.Contains(wordsOf(s.Name), "height") || boardSize.MatchString(strings.Join(wordsOf(s.Name), ""))):
			s.Doubt = cmp.Or(j.contrary(), Doubt{Level: Doubtful, Reason: "is named like a board's size"})
		case runs[i] && !j.usage().inScore:
			s.Doubt = cmp.Or(j.contrary(), Doubt{Level: Doubtful, Reason: "is one of several names that count up"})
		default:
			s.Doubt = cmp.Or(j.contrary(), j.doubtful(), j.unlikely())
		}
	}
	f.judgeByCompany(sites, declarations)
}

func (j judge) all(holds func(Literal) bool) bool {
	return j.numbers != nil && !slices.ContainsFunc(j.numbers, func(l Literal) bool { return !holds(l) })
}

func (j judge) scope() *scope { return j.at(j.name).scope }

// usage joins the uses of all the names by which the site can be reached.
func (j judge) usage() (joined usage) {
	own, around := j.variableAt(j.name), j.scope()
	if around.kind == data {
		own = variable{owner: around.name[strings.LastIndexByte(around.name, '.')+1:], name: own.name}
	}
	certain, possible := []variable{own}, []variable{}
	if own.scope == nil {
		certain = append(certain, variable{owner: around.name, name: own.name})
		possible = append(possible, variable{owner: anyOwner, name: own.name}, variable{name: own.name})
	}
	if j.form == keyed {
		certain, possible = nil, nil
	}
	for i, v := range append(certain, possible...) {
		found := *cmp.Or(j.usages[v], &usage{})
		joined.inScore, joined.nearScore = joined.inScore || found.inScore, joined.nearScore || found.nearScore
		// A member of the same name may be another object's, such as the count that this weight multiplies.
		if isSame := v.owner != "" || around.kind != data; i < len(certain) || isSame && (j.isZero || j.isCount && !j.isScore && !around.isScore) {
			joined.changed, joined.reassigned = cmp.Or(joined.changed, found.changed), cmp.Or(joined.reassigned, found.reassigned)
			joined.counted, joined.other = cmp.Or(joined.counted, found.counted), cmp.Or(joined.other, found.other)
		}
	}
	for around.kind == data && around.owner == 0 {
		around = around.parent
	}
	if whole := j.usages[j.variableAt(around.owner)]; around.kind == data && whole != nil {
		if joined.inScore = joined.inScore || whole.inScore; j.isZero {
			joined.changed = cmp.Or(joined.changed, whole.changed)
		}
	}
	return joined
}

func (j judge) contrary() Doubt {
	used, isLarge := j.usage(), j.all(func(l Literal) bool { return math.Abs(l.Value) > 9 })
	reason := used.changed
	switch {
	// A bot may breed or learn its own weights, and they are weights all the same.
	case reason != "" && (j.isZero || j.Local || !hasWord(j.Name, weightWord)):
	case j.at(j.head - 1).is("for"):
		reason = "counts a loop"
	case used.reassigned != "" && (j.isZero && !j.isConst(j.declaration) || j.variableAt(j.name).scope.enclosing(function) != nil):
		reason = used.reassigned
	case j.isCount && !j.List && used.counted != "" && (!used.inScore || j.numbers[0].Value >= -1),
		!j.List && !used.inScore && strings.HasPrefix(used.counted, testedFor):
		reason = used.counted
	case j.scope().kind == enum && j.isCount && (!j.isScore || !isLarge && !used.inScore):
		reason = "is a member of an enum"
	case !j.isScore && !j.all(func(l Literal) bool { return !strings.ContainsAny(l.Text, "xXbB") }):
		reason = "is written as bits"
	default:
		return Doubt{}
	}
	return Doubt{Level: Contrary, Reason: reason}
}

func (j judge) doubtful() Doubt {
	used, around := j.usage(), j.scope()
	isState := around.enclosing(function) != nil || around.enclosing(namespace) != nil || j.isCode && !j.isScore && !used.inScore
	reason := ""
	switch isSmall := j.all(func(l Literal) bool { return math.Abs(l.Value) <= 9 }); {
	case j.form == keyed && !j.isScore:
		reason = "picks a number that is in no score"
	case j.isCount && !j.List && !used.inScore && hasWord(j.Name, indexWord):
		reason = "is named like an index"
	case j.form == neighbour && j.at(j.head-1).is(",") && j.at(j.head-2).class == word,
		j.form >= neighbour && around.enclosing(function) != nil && j.goesToOtherCall():
		reason = "is only one of a call's arguments"
	case j.form == neighbour && !j.leadsItsRange():
		reason = "has several numbers after it"
	case around.kind == branch && j.form == assignment && around.enclosing(function) != nil && j.variableAt(j.name).scope != around:
		reason = "is set under a condition"
	case j.isZero && isState && !j.isConst(j.declaration) && (!around.isScore || around.kind == function) && (j.isCount || j.Local || !used.inScore):
		reason = "starts at zero, as a counter does"
	case j.isCount && !j.isScore && !used.inScore && (isSmall || !used.nearScore):
		if reason = used.counted; reason == "" && used.other != "" {
			return Doubt{Doubtful, used.other, around.kind == data}
		}
	}
	if reason == "" {
		return Doubt{}
	}
	return Doubt{Level: Doubtful, Reason: reason}
}

// fillsMap tells put("holes", 4) and {"holes", 4} at a file's top from font("serif", 12).
func (j judge) fillsMap() bool {
	callee := j.callee()
	return j.scope().enclosing(function) == nil && (callee == "" || j.at(j.name).class != quoted || hasWord(callee, mapWord))
}

// goesToOtherCall tells show(Knight, 8) from put(Knight, 8) and setWeight("knight", 8).
func (j judge) goesToOtherCall() bool {
	callee := j.callee()
	return callee != "" && !hasWord(callee, mapWord) && !isScoreName(callee)
}

// callee returns the function that the name is an argument of, or "".
func (j judge) callee() string {
	if bracket := j.at(j.name).parent; j.at(bracket).is("(") && j.at(bracket-1).class == word {
		return j.at(bracket - 1).text
	}
	return ""
}

// leadsItsRange tells PARAM(name, value, low, high) from a list of numbers in some other order.
func (j judge) leadsItsRange() bool {
	var numbers []float64
	for i := j.declaration.value; len(numbers) < 3; {
		l, next, ok := j.number(i)
		if !ok {
			break
		}
		if numbers, i = append(numbers, l.Value), next+1; !j.at(next).is(",") {
			break
		}
	}
	return len(numbers) < 2 || len(numbers) == 3 && numbers[1] <= numbers[0] && numbers[0] <= numbers[2]
}

func (j judge) unlikely() Doubt {
	const squares = 32 // a table this large with negative numbers is seldom anything else
	used, around, words := j.usage(), j.scope(), j.Name
	if around.kind == data {
		words += " " + around.name
	}
	isUnused := used == usage{} && around.enclosing(function) == nil
	reason := ""
	switch {
	case hasWord(words, limitWord) && !hasWord(words, weightWord), hasWord(words, measureWord) && !j.isScore && j.isCount:
		reason = "is named like a limit or a setting"
	case j.isZero && !j.isScore, j.isCount && j.List && j.all(func(l Literal) bool { return math.Abs(l.Value) <= 1 }):
		reason = "holds only zeros and ones"
	case j.at(j.skipConstructor(j.declaration.value)).is("(") && !constructorWord.MatchString(j.at(j.skipConstructor(j.declaration.value)-1).text):
		reason = "is the result of a call"
	case j.has(config), j.isScore, j.form == neighbour && j.fillsMap():
	case used.inScore && (!j.isCount || used.counted == ""), used.nearScore && !j.isCount:
	case isUnused && (!j.isCount || around.isScore || !j.all(func(l Literal) bool { return l.Value >= -1 })):
	case len(j.Cells) >= squares && used.counted == "" && !j.all(func(l Literal) bool { return l.Value >= -1 }):
	default:
		return Doubt{Unlikely, "is in no score that this file shows", true}
	}
	if reason == "" {
		return Doubt{}
	}
	return Doubt{Level: Unlikely, Reason: reason}
}
