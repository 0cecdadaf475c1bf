// Package rlang reads and evaluates the little of the R language that irace's
// scenarios, conditions and bounds are written in.
package rlang

import (
	"iter"
	"regexp"
	"slices"
	"strings"
)

const (
	numberPattern = `(?:0[xX][0-9a-fA-F]+|(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)L?`
	namePattern   = "[\\pL.][\\pL\\pN._]*|`[^`\n]+`"
	stringPattern = `"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'`
)

// The groups are in the order of the kinds of token.
var tokenPattern = regexp.MustCompile(`(?s)^(?:(#[^\n]*|[^\S\n]+)|(` + numberPattern + `)|(` + namePattern + `)|(` + stringPattern +
	`)|(%[^%\n]*%|<<-|<-|->|[<>=!]=|&&|\|\||\*\*|.))`)

type tokenKind int

const (
	blankToken tokenKind = iota + 1
	numberToken
	nameToken
	stringToken
	symbolToken
)

type token struct {
	kind   tokenKind
	text   string
	offset int
}

// tokens leaves out comments and spaces, but not line ends.
func tokens(text string) iter.Seq[token] {
	return func(yield func(token) bool) {
		for offset := 0; offset < len(text); {
			match := tokenPattern.FindStringSubmatchIndex(text[offset:])
			t := token{blankToken, text[offset : offset+match[1]], offset}
			for match[2*t.kind] < 0 {
				t.kind++
			}
			if t.text == `"` || t.text == "'" { // a string with no end
				t.text = text[offset:]
			}
			if offset += len(t.text); t.kind != blankToken && !yield(t) {
				return
			}
		}
	}
}

// Statement is one top-level statement of a script, without the comment after it.
type Statement struct {
	Line int
	Text string
}

// Statements splits a script at the line ends and semicolons that end a statement.
func Statements(script string) (statements []Statement) {
	var s splitter
	line, counted := 1, 0
	for t := range tokens(script) {
		if s.ends(t) {
			s.open = false
			continue
		}
		if t.text == "\n" {
			continue
		}
		if !s.open {
			line, counted = line+strings.Count(script[counted:t.offset], "\n"), t.offset
			statements = append(statements, Statement{Line: line})
		}
		s.take(t)
		statements[len(statements)-1].Text = script[counted : t.offset+len(t.text)]
	}
	return statements
}

// splitter follows a script's brackets.
type splitter struct {
	open       bool   // a statement is under way
	unfinished bool   // its last token needs another
	last       string // that token
	brackets   []bool // for each open one, whether a body must follow it
}

func (s *splitter) ends(t token) bool {
	return len(s.brackets) == 0 && (t.text == ";" || t.text == "\n" && !s.unfinished)
}

func (s *splitter) take(t token) {
	s.open, s.unfinished = true, t.kind == symbolToken || t.text == "else"
	switch t.text {
	case "(", "[", "{":
		s.brackets = append(s.brackets, slices.Contains([]string{"if", "for", "while", "function"}, s.last))
	case ")", "]", "}":
		s.unfinished = false
		if last := len(s.brackets) - 1; last >= 0 {
			s.unfinished, s.brackets = s.brackets[last], s.brackets[:last]
		}
	}
	s.last = t.text
}

// Assignment splits "name = value" or "name <- value". The name is empty for
// any other statement.
func (s Statement) Assignment() (name, value string) {
	for t := range tokens(s.Text) {
		switch {
		case name == "" && t.kind == nameToken:
			name = strings.Trim(t.text, "`")
		case name != "" && (t.text == "=" || t.text == "<-"):
			return name, strings.TrimSpace(s.Text[t.offset+len(t.text):])
		default:
			return "", ""
		}
	}
	return "", ""
}
