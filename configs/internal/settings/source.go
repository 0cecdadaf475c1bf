package settings

import (
	"fmt"
	"strings"

	"github.com/heurtune/heurtune/configs/document"
)

// CommandLine stands for the line of whatever came from --set.
const CommandLine = -1

// Errorf returns a mistake in a key as a [*document.Error].
func Errorf(line int, key, format string, args ...any) error {
	return &document.Error{Line: line, Key: key, Problem: fmt.Sprintf(format, args...)}
}

// Repeated returns the mistake of a key that was already given at firstLine.
func Repeated(line int, key string, firstLine int) error {
	if firstLine == CommandLine {
		return Errorf(line, key, "duplicate: it is given twice")
	}
	return Errorf(line, key, "duplicate: it is already given on line %d", firstLine)
}

// foldKey returns the one spelling of a key.
func foldKey(key string) string { return strings.ToLower(strings.TrimSpace(key)) }

// parse returns the value of key, or for "" a whole config, with its keys folded.
func parse(format document.Format, text, key string) (*document.Node, error) {
	root, err := document.Parse(format, text)
	if err == nil {
		foldKeys(root, key)
	}
	return root, err
}

func foldKeys(node *document.Node, key string) {
	if key == optionsKey {
		return
	}
	for _, child := range node.Children {
		child.Key = foldKey(child.Key)
		foldKeys(child, strings.TrimPrefix(key+"."+child.Key, "."))
	}
}

func visit(node *document.Node, do func(*document.Node)) {
	do(node)
	for _, child := range node.Children {
		visit(child, do)
	}
}

// keyed returns the fields of a mapping that has only this one.
func keyed(key string, value *document.Node) []*document.Node {
	value.Key = key
	return []*document.Node{value}
}
