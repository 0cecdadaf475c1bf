package document

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

// tomlParser uses the library's syntax tree, as its decoder forgets the order of keys.
type tomlParser struct {
	unstable.Parser
	lines lineIndex
}

func parseTOML(text string) (Node, error) {
	p := tomlParser{lines: indexLines(text)}
	p.Reset([]byte(text))
	root := Node{Kind: Table}
	var heading []string
	for p.NextExpression() {
		var err error
		switch expression := p.Expression(); expression.Kind {
		case unstable.KeyValue:
			err = p.entry(&root, heading, expression, 0)
		case unstable.Table:
			var line int
			if heading, line = p.key(expression); len(heading) > MaxDepth {
				return root, tooDeep(line)
			}
			root.table(heading, line)
		case unstable.ArrayTable:
			path, line := p.key(expression)
			err = Node{Line: line}.Errorf("[[%.40s]] is a list of tables, as in a config; a weights file has none", strings.Join(path, "."))
		}
		if err != nil {
			return root, err
		}
	}
	if p.Error() != nil {
		return root, explainTOML(text, p.Error())
	}
	return root, nil
}

func (p *tomlParser) key(owner *unstable.Node) (path []string, line int) {
	for parts := owner.Key(); parts.Next(); {
		path, line = append(path, string(parts.Node().Data)), p.lines.at(int(parts.Node().Raw.Offset))
	}
	return path, line
}

func (p *tomlParser) entry(parent *Node, heading []string, source *unstable.Node, depth int) error {
	key, line := p.key(source)
	path := slices.Concat(heading, key)
	value, err := p.value(source.Value(), line, depth+len(path))
	if err == nil {
		value.Key = path[len(path)-1]
		parent.table(path[:len(path)-1], line).Add(value)
	}
	return err
}

func (p *tomlParser) value(source *unstable.Node, line, depth int) (n Node, err error) {
	if depth > MaxDepth {
		return n, tooDeep(line)
	}
	n.Line = line
	switch source.Kind {
	case unstable.Array:
		n.Kind = List
		for items := source.Children(); err == nil && items.Next(); {
			var item Node
			item, err = p.value(items.Node(), line, depth+1)
			n.Add(item)
		}
	case unstable.InlineTable:
		n.Kind = Table
		for entries := source.Children(); err == nil && entries.Next(); {
			err = p.entry(&n, nil, entries.Node(), depth)
		}
	case unstable.Integer, unstable.Float, unstable.Bool:
		n.Kind, n.Text = Literal, string(source.Data)
	default:
		n.Kind, n.Text = Text, string(source.Data)
	}
	return n, err
}

// explainTOML asks the decoder for the line, which the syntax error lacks.
func explainTOML(text string, syntaxErr error) error {
	located, ok := errors.AsType[*toml.DecodeError](toml.Unmarshal([]byte(text), new(struct{})))
	if !ok {
		return fmt.Errorf("not valid TOML: %w", syntaxErr)
	}
	line, _ := located.Position()
	at, lines := Node{Line: line}, strings.Split(text, "\n")
	if found := commaInNumber.FindString(strings.ReplaceAll(lines[min(line, len(lines))-1], "=", ":")); found != "" {
		return at.Errorf("%.40q is ambiguous: %s", strings.Trim(found, ": \t"), commaAdvice)
	}
	return at.Errorf("not valid TOML: %s", strings.TrimPrefix(located.Error(), "toml: "))
}
