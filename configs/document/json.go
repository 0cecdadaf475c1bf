package document

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
)

type jsonParser struct {
	text   string
	tokens *json.Decoder
	lines  lineIndex
	quota  quota
}

func parseJSON(text string) (*Node, error) {
	p := jsonParser{text: text, tokens: json.NewDecoder(strings.NewReader(text)), lines: indexLines(text)}
	p.tokens.UseNumber()
	root, err := p.value(0)
	if err != nil {
		return nil, err
	}
	if rest := strings.TrimSpace(text[p.tokens.InputOffset():]); rest != "" {
		return nil, syntaxError(JSON, text, p.lines.lineAt(strings.LastIndex(text, rest)), "more text follows the end of the value")
	}
	return root, nil
}

func (p *jsonParser) value(depth int) (*Node, error) {
	token, err := p.tokens.Token()
	if err != nil {
		return nil, p.explain(err)
	}
	node := &Node{Line: p.lines.lineAt(int(p.tokens.InputOffset()))}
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
		_, quoted := token.(string)
		node.Kind, node.Text, node.Literal, node.Quoted = Scalar, fmt.Sprint(token), !quoted, quoted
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
			parent.Add(first)
			continue
		}
		value, err := p.value(depth)
		if err != nil {
			return err
		}
		parent.set(first.Text, first.Line, value)
	}
	if _, err := p.tokens.Token(); err != nil {
		return p.explain(err)
	}
	return nil
}

// explain parses the whole text again, because only that gives an error's true offset.
func (p *jsonParser) explain(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errorAt(0, "not valid JSON: it ends too soon, so a bracket is missing or the file is cut short")
	}
	offset := p.tokens.InputOffset()
	if exact, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(p.text), new(json.RawMessage))); ok {
		offset, err = exact.Offset-1, exact
	}
	return syntaxError(JSON, p.text, p.lines.lineAt(int(offset)), err.Error())
}
