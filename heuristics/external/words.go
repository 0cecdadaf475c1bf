package external

import (
	"os"
	"runtime"
	"strings"
	"unicode"
)

// piece is a part of a command line. Unless it is literal, spaces and quotes in
// it mean what they mean to a shell, to which irace hands the line.
type piece struct {
	text    string
	literal bool
}

// splitWords follows a POSIX shell in quotes, backslashes and a leading ~, and
// leaves all else as text. If a quote is never closed, only spaces count.
func splitWords(line []piece) []string {
	s := splitter{quoting: true}
	if s.read(line); s.quote != 0 {
		s = splitter{}
		s.read(line)
	}
	return s.words
}

type splitter struct {
	quoting bool // quotes and backslashes are special
	words   []string
	word    strings.Builder
	begun   bool // a word is under way, if only an empty one
	tilde   bool // so far the word is a ~ without quotes
	quote   rune // the open one
	escaped bool
}

func (s *splitter) read(line []piece) {
	for _, p := range line {
		for _, r := range p.text {
			if p.literal {
				s.add(r)
			} else {
				s.interpret(r)
			}
		}
	}
	if s.escaped {
		s.add('\\')
	}
	s.endWord()
}

func (s *splitter) interpret(r rune) {
	switch {
	case s.escaped:
		if s.quote == '"' && !strings.ContainsRune("\"\\$`", r) {
			s.add('\\')
		}
		s.add(r)
	case r == '\\' && s.quoting && s.quote != '\'' && runtime.GOOS != "windows":
		s.escaped = true
	case s.quote != 0 && r == s.quote:
		s.quote = 0
	case s.quote != 0:
		s.add(r)
	case s.quoting && (r == '"' || r == '\''):
		s.quote, s.begun, s.tilde = r, true, false
	case unicode.IsSpace(r):
		s.endWord()
	default:
		first := !s.begun
		if r == '/' {
			s.expandTilde()
		}
		s.add(r)
		s.tilde = first && r == '~'
	}
}

func (s *splitter) add(r rune) {
	s.word.WriteRune(r)
	s.begun, s.tilde, s.escaped = true, false, false
}

func (s *splitter) expandTilde() {
	if !s.tilde {
		return
	}
	if home, err := os.UserHomeDir(); err == nil {
		s.word.Reset()
		s.word.WriteString(home)
	}
}

func (s *splitter) endWord() {
	if s.expandTilde(); s.begun {
		s.words = append(s.words, s.word.String())
	}
	s.word.Reset()
	s.begun, s.tilde = false, false
}
