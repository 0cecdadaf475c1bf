package scan

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

type class uint8

const (
	boundary class = iota // before the first token, and after the last
	word
	numeral
	quoted // its text lacks the quotes
	symbol
)

type token struct {
	class class
	text  string
	start int
	line  int
	// first says that it starts a line which does not continue the one before.
	first bool
	// partner is the other bracket of a pair, and parent the opening bracket
	// around the token; 0 means none.
	partner, parent int
}

func (t *token) end() int { return t.start + len(t.text) }

type lexer struct {
	*language
	text     string
	at, line int
	first    bool
	tokens   []token
	// heredoc is the word that ends the text which the next line starts.
	heredoc string
}

var (
	numeralStart = regexp.MustCompile(`^(0[xX]\w+|\.?\d([eE][+-]\d|[\w.])*)`)
	cNumeral     = regexp.MustCompile(`^(0[xX][\w']+|\.?\d([eE][+-]\d|'\d|[\w.])*)`)
	longSymbol   = regexp.MustCompile(`^(=>|::|[-+*/%&|^<>!=~?:]=)`)
)

// lex returns the tokens of text between two boundaries. It stops soon after maxTokens.
func lex(text string, lang *language) []token {
	l := lexer{language: lang, text: text, line: 1, first: true, tokens: []token{{}}}
	for l.at < len(text) && len(l.tokens) <= maxTokens {
		if !l.skipSpace() && !l.skipComment() && !l.takeString() {
			l.takePlain()
		}
	}
	return pairBrackets(append(l.tokens, token{start: len(text), line: l.line, first: true}))
}

func (l *lexer) rest() string { return l.text[l.at:] }
func (l *lexer) last() *token { return &l.tokens[len(l.tokens)-1] }

func (l *lexer) advance(n int) {
	l.line += countLines(l.rest()[:n])
	l.at += n
}

func countLines(text string) int {
	return strings.Count(text, "\n") + strings.Count(text, "\r") - strings.Count(text, "\r\n")
}

// take makes a token of the next n bytes, less the given margins.
func (l *lexer) take(c class, n, before, after int) {
	l.tokens = append(l.tokens, token{class: c, text: l.rest()[before : n-after], start: l.at + before, line: l.line, first: l.first})
	l.advance(n)
	l.first = false
}

// lineEnd returns the length of the line end that text starts with, or 0.
func lineEnd(text string) int {
	switch {
	case strings.HasPrefix(text, "\r\n"):
		return 2
	case text != "" && (text[0] == '\n' || text[0] == '\r'):
		return 1
	}
	return 0
}

func (l *lexer) skipSpace() bool {
	rest := l.rest()
	r, size := utf8.DecodeRuneInString(rest)
	switch {
	case lineEnd(rest) > 0:
		l.advance(lineEnd(rest))
		l.first = true
		l.skipHeredoc()
	case r == '\\' && lineEnd(rest[1:]) > 0:
		l.advance(1 + lineEnd(rest[1:]))
	case unicode.IsSpace(r) || r == '\ufeff':
		l.advance(size)
	default:
		return false
	}
	return true
}

func (l *lexer) takePlain() {
	rest, numerals := l.rest(), numeralStart
	if l.has(preprocessor) {
		numerals = cNumeral
	}
	const longestNumeral = 400
	ahead := rest[:min(len(rest), longestNumeral)]
	if strings.IndexByte("0123456789.", rest[0]) >= 0 && numerals.MatchString(ahead) {
		l.take(numeral, len(numerals.FindString(ahead)), 0, 0)
	} else if n := l.wordLength(rest); n > 0 {
		l.take(word, n, 0, 0)
	} else if l.has(arrow) && strings.HasPrefix(rest, "<-") {
		l.take(symbol, 2, 0, 0)
	} else {
		_, size := utf8.DecodeRuneInString(rest)
		l.take(symbol, max(size, len(longSymbol.FindString(ahead[:min(len(ahead), 2)]))), 0, 0)
	}
}

// wordLength counts bytes of a legacy encoding as letters.
func (l *lexer) wordLength(text string) int {
	for i, r := range text {
		joins := r == '-' && i > 0 && l.has(config) || r == '$' && (i > 0 || l.has(typed|regexLiterals))
		if !joins && r != '_' && r != utf8.RuneError && !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) {
			return i
		}
	}
	return len(text)
}

func pairBrackets(tokens []token) []token {
	open := 0
	for i := range tokens {
		t := &tokens[i]
		t.parent = open
		if t.opens() {
			open = i
		} else if t.closes() && open != 0 {
			t.partner, t.parent, tokens[open].partner = open, tokens[open].parent, i
			open = t.parent
		}
	}
	return tokens
}

// is reports whether t is one of these words or symbols.
func (t *token) is(texts ...string) bool {
	for _, text := range texts {
		if t.text == text && t.class != quoted {
			return true
		}
	}
	return false
}

func (t *token) opens() bool  { return t.is("(", "[", "{") }
func (t *token) closes() bool { return t.is(")", "]", "}") }
