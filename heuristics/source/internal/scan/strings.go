package scan

import (
	"regexp"
	"strings"
)

var (
	cRawString    = regexp.MustCompile(`^(?:u8|[uUL])?R"([^\s()\\]{0,16})\(`)
	rustRawString = regexp.MustCompile(`^[bc]?r(#*)"`)
	rustCharacter = regexp.MustCompile(`^'(\\.[^']*|[^\\'])'`)
	heredocStart  = regexp.MustCompile(`^<<[<~-]?[ ]?['"]?([A-Z_][A-Z_\d]*)['"]?`)
)

func (l *lexer) takeString() bool {
	if l.takeSpecialString() {
		return true
	}
	// The apostrophe in a config's bare text, "title: Bob's bot", opens nothing.
	if l.has(config) && !l.has(heredocs) && !l.first && l.last().class != symbol && l.last().class != quoted {
		return false
	}
	for _, s := range l.strings {
		if strings.HasPrefix(l.rest(), s.opening) {
			l.takeSpan(s)
			return true
		}
	}
	return false
}

// takeSpan ends a one-line string at the end of its line at the latest, so that
// a quote which opened no string hides only that line.
func (l *lexer) takeSpan(s span) {
	rest := l.rest()
	for at := len(s.opening); at < len(rest); at++ {
		switch {
		case strings.HasPrefix(rest[at:], s.closing):
			l.take(quoted, at+len(s.closing), len(s.opening), len(s.closing))
			return
		case s.oneLine && lineEnd(rest[at:]) > 0:
			l.take(quoted, at, len(s.opening), 0)
			return
		case rest[at] == '\\' && !s.raw:
			at += max(lineEnd(rest[at+1:]), 1)
		}
	}
	l.take(quoted, len(rest), len(s.opening), 0)
}

// takeSpecialString takes the literals that fixed delimiters do not describe.
func (l *lexer) takeSpecialString() bool {
	const longest = 200
	ahead := l.rest()[:min(len(l.rest()), longest)]
	find := func(t trait, starts string, pattern *regexp.Regexp) []string {
		if !l.has(t) || strings.IndexByte(starts, ahead[0]) < 0 {
			return nil
		}
		return pattern.FindStringSubmatch(ahead)
	}
	if found := find(preprocessor, "RuUL", cRawString); found != nil {
		l.takeSpan(span{opening: found[0], closing: ")" + found[1] + `"`, raw: true})
	} else if found := find(lifetimes, "bcr", rustRawString); found != nil {
		l.takeSpan(span{opening: found[0], closing: `"` + found[1], raw: true})
	} else if found := find(lifetimes, "'", rustCharacter); found != nil {
		l.take(quoted, len(found[0]), 0, 0)
	} else if found := find(heredocs, "<", heredocStart); found != nil {
		l.take(quoted, len(found[0]), 0, 0)
		l.heredoc = found[1]
	} else if n := regexLength(ahead); n > 0 && l.has(regexLiterals) && l.expectsOperand() {
		l.take(quoted, n, 0, 0)
	} else if l.has(verbatim) && (strings.HasPrefix(ahead, `@"`) || strings.HasPrefix(ahead, `@$"`)) {
		l.takeVerbatim(ahead[:strings.IndexByte(ahead, '"')+1])
	} else {
		return false
	}
	return true
}

// regexLength returns the length of the /.../ that text starts with, or 0.
func regexLength(text string) int {
	inClass := false
	for at := 1; text[0] == '/' && at < len(text) && lineEnd(text[at:]) == 0; at++ {
		switch c := text[at]; {
		case c == '\\':
			at++
		case c == '[' || c == ']':
			inClass = c == '['
		case c == '/' && !inClass:
			return at + 1
		}
	}
	return 0
}

// expectsOperand tells the start of a regular expression from a division.
func (l *lexer) expectsOperand() bool {
	last := l.last()
	return last.class == boundary || last.class == symbol && !last.closes() && !last.is("<") || last.is("return", "case", "typeof")
}

// takeVerbatim takes a C# string, in which a doubled quote stands for one.
func (l *lexer) takeVerbatim(opening string) {
	for l.takeSpan(span{opening: opening, closing: `"`, raw: true}); strings.HasPrefix(l.rest(), `"`); {
		l.takeSpan(span{opening: `"`, closing: `"`, raw: true})
	}
}
