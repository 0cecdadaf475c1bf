package scan

import (
	"cmp"
	"math"
	"regexp"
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
}

var (
	wordStart = regexp.MustCompile(`(\p{Ll}|\pN)(\p{Lu})|(\p{Lu})(\p{Lu}\p{Ll})`)
	wordPart  = regexp.MustCompile(`\pL+`)
	scoreWord = regexp.MustCompile(`^(scor|eval|heur|weight|bonus|penal|malus|reward|utilit|fitness|coef|factor|multipl|material|mobilit|psq|pst|margin)|^(values?|costs?|rating|rate[sd]?|worth|mg|eg|w|wt)$`)
	// weightWord leaves no doubt, while a score may also be a limit.
	weightWord = regexp.MustCompile(`^(weights?|bonus|penalty|factor|coef.*)$`)
	// constructorWord matches what makes a list of its arguments, and all that is no name.
	constructorWord = regexp.MustCompile(`^(\P{Ll}|.$)|(?i:array|list|vec|of$|make|new|tuple|tensor|pair|pack|score)`)
	// plumbingWord matches what a program has numbers for besides its evaluation.
	plumbingWord = regexp.MustCompile(`^(size|width|rows?|cols?|depth|ply|seed|port|time|timeout|delay|ms|sec(ond)?s|num|len|length|index|idx|id|version|debug|verbose|threads?|workers|` +
		`games|iterations?|epochs?|generations?|population|inf|infinity|infinite|mate|checkmate|win|won|loss|lose|lost|draw|none|max|min|best|limit|mask|shift|colou?rs?|font|fps|hash|epsilon|eps|pi)$`)
)

func wordsOf(name string) []string {
	const longest = 200
	return wordPart.FindAllString(strings.ToLower(wordStart.ReplaceAllString(name[max(len(name)-longest, 0):], "$1$3 $2$4")), -1)
}

func isScoreName(name string) bool {
	return len(name) > 1 && slices.ContainsFunc(wordsOf(name), scoreWord.MatchString)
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
}

func (f *file) addDoubts(sites []Site, declarations []declaration) {
	u, runs := f.findUses(sites, declarations), countingRuns(sites, declarations, f)
	hasWidth := slices.ContainsFunc(sites, func(s Site) bool { return slices.Contains(wordsOf(s.Name), "width") })
	for i := range sites {
		s := &sites[i]
		around := f.at(declarations[i].name).scope
		j := judge{uses: u, Site: s, declaration: declarations[i], isScore: isScoreName(s.Name) || around.isScore && (around.kind == data || around.kind == enum || declarations[i].form == keyed)}
		j.isCount, j.isZero = j.all(Literal.isCount), j.all(func(l Literal) bool { return l.Value == 0 })
		switch {
		case s.numbers == nil:
		case j.isCount && !j.isScore && hasWidth && slices.Contains(wordsOf(s.Name), "height") && s.numbers[0].Value > 1:
			s.Doubt = cmp.Or(j.contrary(), Doubt{Doubtful, "goes with a width"})
		case runs[i] && !j.isScore:
			s.Doubt = cmp.Or(j.contrary(), Doubt{Doubtful, "is one of several names that count up"})
		default:
			s.Doubt = cmp.Or(j.contrary(), j.doubtful(), j.unlikely())
		}
	}
}

// countingRuns finds the constants of "A = 0, B = 1, C = 2", which stand in for an enum.
func countingRuns(sites []Site, declarations []declaration, f *file) []bool {
	inRun, start := make([]bool, len(sites)), 0
	isCode := func(i int) bool {
		return len(sites[i].Cells) == 1 && sites[i].Cells[0].isCount() && !f.has(config) && !isScoreName(sites[i].Name) &&
			f.at(declarations[i].name).scope == f.at(declarations[start].name).scope
	}
	for i := range sites {
		if !isCode(start) || !isCode(i) || sites[i].Cells[0].Value != sites[start].Cells[0].Value+float64(i-start) {
			start = i
		} else if lowest, length := sites[start].Cells[0].Value, i-start+1; math.Abs(lowest) <= 1 && length >= 3+int(max(lowest, 0)) {
			for k := i; k >= start && !inRun[k]; k-- {
				inRun[k] = true
			}
		}
	}
	return inRun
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
		if i < len(certain) || j.isZero || j.isCount && !j.isScore && !around.isScore {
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
	case reason != "":
	case used.reassigned != "" && (j.isZero || j.variableAt(j.name).scope.enclosing(function) != nil):
		reason = used.reassigned
	case j.isCount && !j.List && used.counted != "":
		reason = used.counted
	case j.scope().kind == enum && j.isCount && (!j.isScore || !isLarge):
		reason = "is a member of an enum"
	case !j.isScore && !j.all(func(l Literal) bool { return !strings.ContainsAny(l.Text, "xXbB") }):
		reason = "is written as bits"
	default:
		return Doubt{}
	}
	return Doubt{Contrary, reason}
}

func (j judge) doubtful() Doubt {
	used, around := j.usage(), j.scope()
	isState := around.enclosing(function) != nil || around.enclosing(namespace) != nil
	reason := ""
	switch isSmall := j.all(func(l Literal) bool { return math.Abs(l.Value) <= 9 }); {
	case j.form == keyed && !j.isScore:
		reason = "picks a number that is in no score"
	case j.form == neighbour && !j.leadsItsRange():
		reason = "has several numbers after it"
	case around.kind == branch && j.form == assignment && around.enclosing(function) != nil && j.variableAt(j.name).scope != around:
		reason = "is set under a condition"
	case j.isZero && isState && !j.isConst(j.declaration) && !(around.isScore && around.kind != function):
		reason = "starts at zero, as a counter does"
	case j.isCount && !j.isScore && !used.inScore && (isSmall || !used.nearScore):
		reason = cmp.Or(used.counted, used.other)
	}
	if reason == "" {
		return Doubt{}
	}
	return Doubt{Doubtful, reason}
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
	used, around, words := j.usage(), j.scope(), wordsOf(j.Name)
	isUnused := used == usage{} && around.enclosing(function) == nil
	reason := ""
	switch {
	case slices.ContainsFunc(words, plumbingWord.MatchString) && !slices.ContainsFunc(words, weightWord.MatchString):
		reason = "is named like a limit or a setting"
	case j.isZero && !j.isScore, j.isCount && j.List && j.all(func(l Literal) bool { return math.Abs(l.Value) <= 1 }):
		reason = "holds only zeros and ones"
	case j.at(j.skipConstructor(j.declaration.value)).is("(") && !constructorWord.MatchString(j.at(j.skipConstructor(j.declaration.value)-1).text):
		reason = "is the result of a call"
	case j.has(config), j.isScore, j.form == neighbour && around.enclosing(function) == nil:
	case used.inScore && (!j.isCount || used.counted == ""), used.nearScore && !j.isCount:
	case isUnused && (!j.isCount || around.isScore || !j.all(func(l Literal) bool { return l.Value >= -1 })):
	default:
		reason = "is in no score that this file shows"
	}
	if reason == "" {
		return Doubt{}
	}
	return Doubt{Unlikely, reason}
}
