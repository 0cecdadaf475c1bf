// Package document parses YAML, TOML and JSON into one kind of tree, for configs
// and weights files alike. It keeps what the usual decoders lose: each value's
// line and spelling, the order of keys, empty keys, and keys that appear twice.
package document

import (
	"fmt"
	"strings"
)

// Kind is the shape of a Node.
type Kind uint8

// The shapes that all three formats share.
const (
	Empty Kind = iota
	Scalar
	List
	Map
)

// Node is a value in a document.
type Node struct {
	// Key is as it was spelled, if the parent is a Map. A Map may hold a key
	// twice: the reader of the tree knows which spellings are the same key.
	Key  string
	Kind Kind
	// Line counts from 1, and is 0 if unknown. A Map's values have their key's.
	Line int
	// Text is a Scalar as it was spelled, whatever type the format would give
	// it. An Empty has one if it was spelled as a word, such as YAML's null.
	Text string
	// Literal marks a number or a boolean of JSON, which has no quotes.
	Literal bool
	// Quoted marks a Scalar that was read as a string, whatever it looks like.
	Quoted   bool
	Children []*Node
}

// Add appends children.
func (n *Node) Add(children ...*Node) { n.Children = append(n.Children, children...) }

func (n *Node) set(key string, line int, value *Node) {
	value.Key, value.Line = key, line
	n.Add(value)
}

// Errorf returns an [*Error] at n's line.
func (n *Node) Errorf(format string, args ...any) error { return errorAt(n.Line, format, args...) }

// Error is a mistake at a line, or at none if Line is 0.
type Error struct {
	Line    int
	Key     string // may be empty
	Problem string
}

func (e *Error) Error() string {
	text := strings.TrimPrefix(e.Key+": "+e.Problem, ": ")
	if e.Line > 0 {
		return fmt.Sprintf("line %d: %s", e.Line, text)
	}
	return text
}

func errorAt(line int, format string, args ...any) error {
	return &Error{Line: line, Problem: fmt.Sprintf(format, args...)}
}
