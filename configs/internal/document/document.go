// Package document parses YAML, TOML and JSON into one kind of tree, which
// keeps what the usual decoders lose: each value's line and spelling, keys
// without a value, and keys that appear twice.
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

// CommandLine stands for the line of whatever came from --set.
const CommandLine = -1

// Node is a value in a document.
type Node struct {
	Kind Kind
	// Line counts from 1. A Map's values have the line of their key.
	Line int
	// Text is a Scalar as it was spelled, whatever type the format would give
	// it. An Empty has one if it was spelled as a word, such as YAML's null.
	Text   string
	Items  []*Node
	Fields []Field
}

// Field is an entry of a Map. Its key is in lower case, and may be repeated.
type Field struct {
	Key   string
	Value *Node
}

func (n *Node) add(key string, line int, value *Node) {
	value.Line = line
	n.Fields = append(n.Fields, Field{Key: FoldKey(key), Value: value})
}

// FoldKey returns the one spelling of a key.
func FoldKey(key string) string { return strings.ToLower(strings.TrimSpace(key)) }

// Error is a mistake at a line, or at none if Line is 0.
type Error struct {
	Line    int
	Key     string // empty for a mistake of syntax
	Problem string
}

func (e *Error) Error() string { return strings.TrimPrefix(e.Key+": "+e.Problem, ": ") }

// Errorf returns an [*Error].
func Errorf(line int, key, format string, args ...any) error {
	return &Error{Line: line, Key: key, Problem: fmt.Sprintf(format, args...)}
}

// Repeated returns the mistake of a key that was already given at firstLine.
func Repeated(line int, key string, firstLine int) error {
	if firstLine == CommandLine {
		return Errorf(line, key, "duplicate: it is given twice")
	}
	return Errorf(line, key, "duplicate: it is already given on line %d", firstLine)
}
