package datafile

import (
	"slices"
	"strings"

	"github.com/heurtune/heurtune/configs/document"
)

// JSON returns n with a line for each key, and each list of scalars on one line.
func JSON(n *document.Node) string { return writeJSON(n, "\n") }

// InlineJSON returns n on one line. YAML and TOML write scalars and lists alike.
func InlineJSON(n *document.Node) string { return writeJSON(n, "") }

func writeJSON(n *document.Node, lineStart string) string {
	switch n.Kind {
	case document.Empty:
		return "null"
	case document.Scalar:
		if n.Literal {
			return n.Text
		}
		return Quote(n.Text)
	}
	opening, closing := "{", "}"
	if n.Kind == document.List {
		opening, closing = "[", "]"
	}
	flat := n.Kind == document.List && !slices.ContainsFunc(n.Children, HasParts)
	if lineStart == "" || flat || len(n.Children) == 0 {
		return opening + strings.Join(jsonItems(n, ""), ", ") + closing
	}
	inner := lineStart + "  "
	return opening + inner + strings.Join(jsonItems(n, inner), ","+inner) + lineStart + closing
}

func jsonItems(n *document.Node, lineStart string) []string {
	items := make([]string, len(n.Children))
	for i, child := range n.Children {
		if items[i] = writeJSON(child, lineStart); n.Kind == document.Map {
			items[i] = Quote(child.Key) + ": " + items[i]
		}
	}
	return items
}

// HasParts reports whether n is a list or a mapping.
func HasParts(n *document.Node) bool { return n.Kind == document.List || n.Kind == document.Map }
