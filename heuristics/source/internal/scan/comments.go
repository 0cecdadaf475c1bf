package scan

import (
	"regexp"
	"strings"
)

var (
	directive   = regexp.MustCompile(`^[ \t]*#[ \t]*(if|el|endif|define)`)
	ifZero      = regexp.MustCompile(`^#[ \t]*if[ \t]+0[ \t]*($|/[/*])`)
	blockScalar = regexp.MustCompile(`^[|>][-+\d]*[ \t]*(#.*)?$`)
)

// firstLine returns text up to its first line end.
func firstLine(text string) string {
	if end := strings.IndexAny(text, "\r\n"); end >= 0 {
		return text[:end]
	}
	return text
}

// skipComment also skips other text that is not code.
func (l *lexer) skipComment() bool {
	rest := l.rest()
	if l.has(config) && !l.first && !strings.ContainsAny(l.text[l.at-1:l.at], " \t,{[") && !l.afterNumber() {
		return false
	}
	if rest[0] == '#' && l.first && (l.has(preprocessor) || l.language == &unknownLanguage) && directive.MatchString(rest[:min(len(rest), 80)]) {
		return l.skipDisabled()
	}
	for _, comment := range l.comments {
		if strings.HasPrefix(rest, comment.opening) {
			line := l.line
			l.advance(l.blockLength(comment))
			l.first = l.first || l.line > line
			return true
		}
	}
	for _, marker := range l.lineComments {
		if strings.HasPrefix(rest, marker) {
			l.skipLine()
			return true
		}
	}
	return l.skipBlockScalar()
}

func (l *lexer) afterNumber() bool { return l.last().class == numeral }

func (l *lexer) skipLine() {
	for {
		line := firstLine(l.rest())
		l.advance(len(line))
		if !l.has(preprocessor) || !strings.HasSuffix(line, `\`) {
			return
		}
		l.advance(lineEnd(l.rest()))
	}
}

func (l *lexer) blockLength(comment span) int {
	rest, depth := l.rest(), 1
	for at := len(comment.opening); at < len(rest); at++ {
		if strings.HasPrefix(rest[at:], comment.closing) {
			if at, depth = at+len(comment.closing)-1, depth-1; depth == 0 {
				return at + 1
			}
		} else if l.has(nestedComments) && strings.HasPrefix(rest[at:], comment.opening) {
			at, depth = at+len(comment.opening)-1, depth+1
		}
	}
	return len(rest)
}

// skipLinesWhile skips whole lines, starting with the next one.
func (l *lexer) skipLinesWhile(skip func(line string) bool) {
	for l.advance(len(firstLine(l.rest()))); l.at < len(l.text); {
		end := lineEnd(l.rest())
		line := firstLine(l.rest()[end:])
		if !skip(line) {
			return
		}
		l.advance(end + len(line))
	}
}

// skipDisabled skips from "#if 0" to its #else or #endif.
func (l *lexer) skipDisabled() bool {
	if !ifZero.MatchString(firstLine(l.rest())) {
		return false
	}
	depth := 1
	l.skipLinesWhile(func(line string) bool {
		switch found := directive.FindStringSubmatch(line); {
		case found == nil:
		case found[1] == "if":
			depth++
		case found[1] == "endif", found[1] == "el" && depth == 1:
			depth--
		}
		return depth > 0
	})
	return true
}

func indentation(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }

func (l *lexer) skipBlockScalar() bool {
	const longestHeader = 200
	rest := l.rest()[:min(len(l.rest()), longestHeader)]
	if !l.has(blockScalars) || !l.last().is(":", "-") || !strings.ContainsAny(rest[:1], "|>") || !blockScalar.MatchString(firstLine(rest)) {
		return false
	}
	head := l.text[strings.LastIndexAny(l.text[:l.at], "\r\n")+1 : l.at]
	own := indentation(head)
	if l.last().is(":") { // in "- key: |" the key's siblings line up with the key
		own = len(head) - len(strings.TrimLeft(head, " -"))
	}
	l.skipLinesWhile(func(line string) bool { return strings.TrimSpace(line) == "" || indentation(line) > own })
	return true
}

// skipHeredoc is called at the start of a line.
func (l *lexer) skipHeredoc() {
	for l.heredoc != "" && l.at < len(l.text) {
		line := firstLine(l.rest())
		if strings.Trim(line, " \t;") == l.heredoc {
			l.heredoc = ""
		}
		l.advance(len(line) + lineEnd(l.rest()[len(line):]))
	}
}
