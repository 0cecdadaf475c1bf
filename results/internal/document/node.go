// Package document reads every data format of a weights file into one tree,
// which keeps the order of keys, their lines, and numbers as they were written.
package document

import (
	"fmt"
	"slices"
	"strings"
)

// MaxDepth is how deep tables and lists may nest.
const MaxDepth = 32

// Kind is the shape of a Node.
type Kind uint8

// A Literal is a bare number or boolean, and Text is any other scalar.
const (
	Empty Kind = iota
	Text
	Literal
	List
	Table
)

// Node is a value, with its key if its parent is a Table. A Table may hold a
// key twice: the reader of the tree knows which spellings are the same key.
type Node struct {
	Key      string
	Line     int // from 1; 0 if unknown
	Kind     Kind
	Text     string
	Children []Node
}

// Find returns the first child with this key in any letter case.
func (n Node) Find(key string) (Node, bool) {
	if i := slices.IndexFunc(n.Children, func(c Node) bool { return strings.EqualFold(c.Key, key) }); i >= 0 {
		return n.Children[i], true
	}
	return Node{}, false
}

// Add appends children.
func (n *Node) Add(children ...Node) { n.Children = append(n.Children, children...) }

// Scalar reports whether n has no room for children.
func (n Node) Scalar() bool { return n.Kind != List && n.Kind != Table }

// Errorf returns an error that starts with n's line.
func (n Node) Errorf(format string, args ...any) error {
	if n.Line == 0 {
		return fmt.Errorf(format, args...)
	}
	return fmt.Errorf("line %d: %w", n.Line, fmt.Errorf(format, args...))
}

// table returns the table at path, which it makes if need be. Only the latest
// keys are searched, so that a huge file takes linear time; a table that is
// opened again much later shows up as a duplicate key.
func (n *Node) table(path []string, line int) *Node {
	const recent = 64
	for _, key := range path {
		from := max(len(n.Children)-recent, 0)
		i := slices.IndexFunc(n.Children[from:], func(c Node) bool { return c.Key == key && c.Kind == Table })
		if i < 0 {
			i = len(n.Children) - from
			n.Add(Node{Key: key, Line: line, Kind: Table})
		}
		n = &n.Children[from+i]
	}
	return n
}

func tooDeep(line int) error {
	return Node{Line: line}.Errorf("nested deeper than the limit of %d levels", MaxDepth)
}

// lineIndex has the offset of each line end of a text.
type lineIndex []int

func indexLines(text string) (ends lineIndex) {
	for i := range len(text) {
		if text[i] == '\n' {
			ends = append(ends, i)
		}
	}
	return ends
}

func (ends lineIndex) at(offset int) int {
	before, _ := slices.BinarySearch(ends, offset)
	return before + 1
}
