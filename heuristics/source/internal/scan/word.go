package scan

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Word is a string, a boolean, or the bare text of a config file.
type Word struct {
	Start, Line int
	// Text lacks the quotes.
	Text string

	quoted, config bool
	// unicode says that the file can hold text outside ASCII.
	unicode bool
	// shortest and longest limit the bytes of a character or a C array.
	shortest, longest int
}

// word returns the value of a declaration if it is one string or boolean.
func (f *file) word(d declaration) *Word {
	t := f.at(d.value)
	if t.class != quoted && t.class != word || !f.ends(d, d.value+1) {
		return nil
	}
	w := &Word{Start: t.start, Line: t.line, Text: t.text, quoted: t.class == quoted, config: f.has(config), unicode: f.unicode, longest: math.MaxInt}
	if !w.quoted {
		if _, isBoolean := w.spellings(); t.first || !isBoolean && !w.config {
			return nil
		}
		return w
	}
	quote := f.source[max(t.start-1, 0):t.start]
	isContinued := !w.config && f.at(d.value+1).class == quoted
	if isContinued || !strings.ContainsAny(quote, "\"'`") || !strings.HasPrefix(f.source[t.end():], quote) {
		return nil
	}
	if f.has(typed) && quote == "'" && (len(t.text) == 1 || strings.HasPrefix(t.text, `\`)) {
		w.shortest, w.longest = 1, 1
	} else if len(d.shape) > 0 && d.shape[0] != "]" {
		size, _ := strconv.Atoi(d.shape[0]) // a size with a name is only known to hold what it does now
		w.longest = max(size-1, len(t.text))
	}
	return w
}

// booleans are pairs of false and true. Only config files have all but the first.
var booleans = [][2]string{{"false", "true"}, {"no", "yes"}, {"off", "on"}}

// spellings returns the pair of booleans that the word is one of.
func (w *Word) spellings() (pair [2]string, ok bool) {
	for i, pair := range booleans {
		if (w.config || i == 0 && !w.quoted) && slices.Contains(pair[:], strings.ToLower(w.Text)) {
			return pair, true
		}
	}
	return pair, false
}

// RewriteBool returns the text that puts b in the word's place, in its style.
func (w *Word) RewriteBool(b bool) (string, error) {
	pair, ok := w.spellings()
	if !ok {
		return "", fmt.Errorf("it holds text, but the choice is %t", b)
	}
	text := pair[0]
	if b {
		text = pair[1]
	}
	switch {
	case w.Text == strings.ToUpper(w.Text):
		return strings.ToUpper(text), nil
	case unicode.IsUpper(rune(w.Text[0])):
		return strings.ToUpper(text[:1]) + text[1:], nil
	}
	return text, nil
}

var (
	// special finds what some language escapes, interpolates or reads as a trigraph.
	special  = regexp.MustCompile("[\"'`\\\\$]|#[{@]|\\?\\?")
	bareText = regexp.MustCompile(`^[\pL_][\pL\pN_-]*$`)
	// bareValue matches the words that YAML or TOML does not read as text.
	bareValue = regexp.MustCompile(`^(?i:y|n|yes|no|on|off|true|false|null|inf|nan)$`)
)

// RewriteText returns the text that puts s in the word's place. It takes only
// text that means the same there in every language, with no escaping.
func (w *Word) RewriteText(s string) (string, error) {
	switch {
	case !w.quoted && !w.config:
		return "", fmt.Errorf("it holds a boolean, but the choice is %.40q", s)
	case !w.quoted && (!bareText.MatchString(s) || bareValue.MatchString(s)):
		return "", fmt.Errorf("the choice %.40q needs quotes, which the value there lacks", s)
	case special.MatchString(s) || strings.ContainsFunc(s, func(r rune) bool { return !unicode.IsPrint(r) }):
		return "", fmt.Errorf("the choice %.40q would need escaping", s)
	case !w.unicode && utf8.RuneCountInString(s) != len(s):
		return "", errors.New("the choice has text outside ASCII, and the file is not Unicode")
	case len(s) < w.shortest || len(s) > w.longest:
		return "", fmt.Errorf("the choice %.40q does not fit its type", s)
	}
	return s, nil
}
