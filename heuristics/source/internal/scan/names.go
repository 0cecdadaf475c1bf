package scan

import (
	"regexp"
	"slices"
	"strings"
)

var (
	wordStart = regexp.MustCompile(`(\p{Ll}|\pN)(\p{Lu})|(\p{Lu})(\p{Lu}\p{Ll})`)
	wordPart  = regexp.MustCompile(`\pL+`)
	scoreWord = regexp.MustCompile(`^(scor|eval|heur|weight|bonus|penal|malus|reward|utilit|fitness|coef|factor|multipli|material|mobilit|psq|pcsq|pst|margin)|^(values?|points|bias|costs?|rating|rate[sd]?|worth|mg|eg|w|wt)$`)
	// weightWord leaves no doubt, while a score may also be a limit.
	weightWord = regexp.MustCompile(`^(weights?|bonus|penalty|factor|coef.*)$`)
	// constructorWord matches what makes a list of its arguments, and all that is no name.
	constructorWord = regexp.MustCompile(`^(\P{Ll}|.$)|(?i:array|list|vec|of$|make|new|tuple|tensor|pair|pack|score)`)
	mapWord         = regexp.MustCompile(`^(put|of|entry|insert|emplace|add|pair|param|parameter|option|tune|tunable)$`)
	indexWord       = regexp.MustCompile(`^(index|idx|ix|id)$`)
	// limitWord and measureWord match what a program has numbers for besides its
	// evaluation. A measure, such as a row, may also be what a weight is about.
	limitWord = regexp.MustCompile(`^(seed|port|timeout|ms|sec(ond)?s|ranges|bounds|version|debug|verbose|threads?|workers|games|iterations?|epochs?|generations?|population|` +
		`inf|infinity|infinite|mate|checkmate|win|won|loss|lose|lost|draw|none|max|min|best|limit|mask|shift|colou?rs?|font|fps|hash|epsilon|eps|pi|chance|probability)$`)
	measureWord = regexp.MustCompile(`^(size|width|rows?|cols?|depth|ply|time|delay|num|len|length)$`)
	// boardSize matches the words of a name such as NUM_ROWS, joined.
	boardSize = regexp.MustCompile(`^(board|grid|field|map|num|max|n)?(size|width|rows?|col(umn)?s?|(board|grid|field|map)height)+$`)
)

func wordsOf(name string) []string {
	const longest = 200
	return wordPart.FindAllString(strings.ToLower(wordStart.ReplaceAllString(name[max(len(name)-longest, 0):], "$1$3 $2$4")), -1)
}

func hasWord(name string, kind *regexp.Regexp) bool {
	return slices.ContainsFunc(wordsOf(name), kind.MatchString)
}

func isScoreName(name string) bool { return len(name) > 1 && hasWord(name, scoreWord) }
