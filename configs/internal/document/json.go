package document

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

type jsonParser struct {
	tokens *json.Decoder
	lines  lineIndex
	quota  quota
}

func parseJSON(text string) (*Node, error) {
	p := jsonParser{tokens: json.NewDecoder(strings.NewReader(text)), lines: indexLines(text)}
	// Only a pass over the whole text gives a syntax error its true offset.
	if err, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(text), new(json.RawMessage))); ok {
		return nil, syntaxError(JSON, text, p.lines.lineAt(int(err.Offset)-1), err.Error())
	}
	p.tokens.UseNumber()
	return p.value(0)
}

func (p *jsonParser) value(depth int) (*Node, error) {
	token, err := p.tokens.Token()
	node := &Node{Line: p.lines.lineAt(int(p.tokens.InputOffset()))}
	if err != nil {
		return nil, Errorf(node.Line, "", "not valid JSON: %v", err)
	}
	if err := p.quota.spend(node.Line, depth, ""); err != nil {
		return nil, err
	}
	switch token {
	case nil:
	case json.Delim('['):
		node.Kind = List
		err = p.members(node, depth+1)
	case json.Delim('{'):
		node.Kind = Map
		err = p.members(node, depth+1)
	default:
		node.Kind, node.Text = Scalar, fmt.Sprint(token)
	}
	return node, err
}

// members reads a List or a Map up to and including its closing bracket.
func (p *jsonParser) members(parent *Node, depth int) error {
	for p.tokens.More() {
		first, err := p.value(depth)
		if err != nil {
			return err
		}
		if parent.Kind == List {
			parent.Items = append(parent.Items, first)
			continue
		}
		value, err := p.value(depth)
		if err != nil {
			return err
		}
		parent.add(first.Text, first.Line, value)
	}
	_, err := p.tokens.Token()
	return err
}
