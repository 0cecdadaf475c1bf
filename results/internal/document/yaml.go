package document

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"go.yaml.in/yaml/v3"
)

func parseYAML(text string) (Node, error) {
	decoder := yaml.NewDecoder(strings.NewReader(text))
	var first, second yaml.Node
	if err := decoder.Decode(&first); errors.Is(err, io.EOF) {
		return Node{Kind: Table}, nil
	} else if err != nil {
		problem := strings.TrimPrefix(err.Error(), "yaml: ")
		if strings.Contains(text, "\n\t") {
			problem += "; indent with spaces, not tabs"
		}
		return Node{}, fmt.Errorf("not valid YAML: %s", problem)
	}
	if err := decoder.Decode(&second); err == nil && second.Content[0].Tag != "!!null" {
		return Node{}, Node{Line: second.Line}.Errorf("a second YAML document starts here: keep one")
	}
	return fromYAML(first.Content[0], 0)
}

func fromYAML(source *yaml.Node, depth int) (Node, error) {
	n := Node{Line: source.Line}
	if source.Kind == yaml.AliasNode {
		// Aliases of lists could make a small file stand for a huge one.
		if source = source.Alias; source.Kind != yaml.ScalarNode {
			return n, n.Errorf("an alias may only stand for a single value")
		}
	}
	switch {
	case source.Kind != yaml.ScalarNode:
		return withYAMLChildren(n, source, depth+1)
	case source.Tag == "!!int", source.Tag == "!!float", source.Tag == "!!bool":
		n.Kind, n.Text = Literal, source.Value
	case source.Tag != "!!null":
		n.Kind, n.Text = Text, source.Value
	}
	return n, nil
}

func withYAMLChildren(parent Node, source *yaml.Node, depth int) (Node, error) {
	if depth > MaxDepth {
		return parent, tooDeep(parent.Line)
	}
	if parent.Kind = List; source.Kind == yaml.MappingNode {
		parent.Kind = Table
	}
	for rest := source.Content; len(rest) > 0; rest = rest[1:] {
		var key *yaml.Node
		if parent.Kind == Table {
			key, rest = rest[0], rest[1:]
		}
		child, err := fromYAML(rest[0], depth)
		if err != nil {
			return parent, err
		}
		if key != nil {
			child.Key, child.Line = key.Value, key.Line
		}
		parent.Add(child)
	}
	return parent, nil
}
