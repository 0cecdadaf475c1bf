package document

import (
	"errors"
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// tomlParser builds tables from go-toml's expressions, since its decoder keeps
// no lines and refuses seeds from 2^63.
type tomlParser struct {
	lines lineIndex
	quota quota
	// children finds the latest value of a key in a table.
	children map[tomlSlot]*Node
	// headers has the line of each table that has had its [header].
	headers map[*Node]int
}

type tomlSlot struct {
	table *Node
	key   string
}

// slotOf takes [[weights]] and [[Weights]] for one list.
func slotOf(table *Node, key string) tomlSlot { return tomlSlot{table, strings.ToLower(key)} }

func repeated(line int, key string, firstLine int) error {
	return &Error{Line: line, Key: strings.ToLower(key), Problem: fmt.Sprintf("duplicate: it is already given on line %d", firstLine)}
}

// tomlPlace is a table and its depth.
type tomlPlace struct {
	table *Node
	depth int
}

func parseTOML(text string) (*Node, error) {
	p := tomlParser{lines: indexLines(text), children: map[tomlSlot]*Node{}, headers: map[*Node]int{}}
	root := tomlPlace{table: &Node{Kind: Map, Line: 1}}
	current, data := root, []byte(text)
	var expressions unstable.Parser
	expressions.Reset(data)
	for expressions.NextExpression() {
		var err error
		if expression := expressions.Expression(); expression.Kind == unstable.KeyValue {
			err = p.assign(current, expression)
		} else {
			current, err = p.open(root, expression)
		}
		if err != nil {
			return nil, err
		}
	}
	if err, ok := errors.AsType[*unstable.ParserError](expressions.Error()); ok {
		offset := min(cap(data)-cap(err.Highlight), len(data)-1) // Highlight is a part of data
		return nil, syntaxError(TOML, text, p.lines.lineAt(offset), err.Message)
	}
	return root.table, expressions.Error()
}

// descend follows all but the last part of an expression's dotted key.
func (p *tomlParser) descend(from tomlPlace, expression *unstable.Node) (place tomlPlace, key string, line int, err error) {
	place = from
	for parts := expression.Key(); parts.Next(); {
		key, line = string(parts.Node().Data), p.lines.lineAt(int(parts.Node().Raw.Offset))
		if err = p.quota.spend(line, place.depth, key); err != nil || parts.IsLast() {
			break
		}
		table := p.child(place.table, key, line, Map)
		if table.Kind == List && len(table.Children) > 0 {
			table = table.Children[len(table.Children)-1]
		}
		if table.Kind != Map {
			return place, key, line, repeated(line, key, table.Line)
		}
		place = tomlPlace{table, place.depth + 1}
	}
	return place, key, line, err
}

// child returns the value of key in table, which is a new one of the given
// kind if there was none.
func (p *tomlParser) child(table *Node, key string, line int, kind Kind) *Node {
	slot := slotOf(table, key)
	if p.children[slot] == nil {
		p.children[slot] = &Node{Kind: kind}
		table.set(key, line, p.children[slot])
	}
	return p.children[slot]
}

// open returns the table that a [header] or a [[header]] starts.
func (p *tomlParser) open(root tomlPlace, header *unstable.Node) (tomlPlace, error) {
	parent, key, line, err := p.descend(root, header)
	if err != nil {
		return root, err
	}
	kind := Map
	if header.Kind == unstable.ArrayTable {
		kind = List
	}
	node := p.child(parent.table, key, line, kind)
	if node.Kind != kind || p.headers[node] != 0 {
		return root, repeated(line, key, max(node.Line, p.headers[node]))
	}
	if kind == List {
		table := &Node{Kind: Map, Line: line}
		node.Add(table)
		return tomlPlace{table, parent.depth + 2}, nil
	}
	p.headers[node] = line
	return tomlPlace{node, parent.depth + 1}, nil
}

func (p *tomlParser) assign(in tomlPlace, pair *unstable.Node) error {
	place, key, line, err := p.descend(in, pair)
	if err != nil {
		return err
	}
	value, err := p.value(pair.Value(), line, place.depth+1)
	if err != nil {
		return err
	}
	place.table.set(key, line, value)
	p.children[slotOf(place.table, key)] = value
	p.headers[value] = line
	return nil
}

func (p *tomlParser) value(source *unstable.Node, line, depth int) (*Node, error) {
	if source.Raw.Length > 0 {
		line = p.lines.lineAt(int(source.Raw.Offset))
	}
	node := &Node{Line: line}
	err := p.quota.spend(line, depth, "")
	switch members := source.Children(); source.Kind {
	case unstable.Array:
		node.Kind = List
		for err == nil && members.Next() {
			var item *Node
			item, err = p.value(members.Node(), line, depth+1)
			node.Add(item)
		}
	case unstable.InlineTable:
		node.Kind = Map
		for err == nil && members.Next() {
			err = p.assign(tomlPlace{node, depth}, members.Node())
		}
	default:
		node.Kind, node.Text, node.Quoted = Scalar, string(source.Data), source.Kind == unstable.String
	}
	return node, err
}
