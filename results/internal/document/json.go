package document

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
)

var (
	commaInNumber = regexp.MustCompile(`:\s*-?\d+,\d+`)
	notJSON       = regexp.MustCompile(`^[\s,:]*(/[/*]|#|NaN|-?Infinity|[\]}])`)
)

type jsonParser struct {
	*json.Decoder
	text  string
	lines lineIndex
}

// ParseJSON reads one JSON value.
func ParseJSON(text string) (Node, error) {
	p := jsonParser{json.NewDecoder(strings.NewReader(text)), text, indexLines(text)}
	p.UseNumber()
	root, err := p.value(0)
	if err != nil {
		return Node{}, err
	}
	if _, err := p.Token(); !errors.Is(err, io.EOF) {
		return Node{}, p.here().Errorf("more text follows the end of the JSON value")
	}
	return root, nil
}

func (p jsonParser) here() Node { return Node{Line: p.lines.at(int(p.InputOffset()))} }

func (p jsonParser) value(depth int) (Node, error) {
	token, err := p.Token()
	if err != nil {
		return Node{}, p.explain(err)
	}
	n := p.here()
	switch token := token.(type) {
	case json.Delim:
		if n.Kind = List; token == '{' {
			n.Kind = Table
		}
		return p.children(n, depth+1)
	case string:
		n.Kind, n.Text = Text, token
	case json.Number, bool:
		n.Kind, n.Text = Literal, fmt.Sprint(token)
	}
	return n, nil
}

func (p jsonParser) children(parent Node, depth int) (Node, error) {
	if depth > MaxDepth {
		return Node{}, tooDeep(parent.Line)
	}
	for p.More() {
		var key string
		if parent.Kind == Table {
			token, err := p.Token()
			if err != nil {
				return Node{}, p.explain(err)
			}
			key, _ = token.(string)
		}
		child, err := p.value(depth)
		if err != nil {
			return Node{}, err
		}
		child.Key = key
		parent.Add(child)
	}
	if _, err := p.Token(); err != nil {
		return Node{}, p.explain(err)
	}
	return parent, nil
}

func (p jsonParser) explain(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("the JSON ends too soon: the file may be cut short")
	}
	at := p.here()
	if found := commaInNumber.FindString(strings.Split(p.text, "\n")[at.Line-1]); found != "" {
		return at.Errorf("%.40q is ambiguous: %s", strings.Trim(found, ": \t"), commaAdvice)
	}
	rest := p.text[p.InputOffset():]
	if found := notJSON.FindString(rest); found != "" {
		return at.Errorf("JSON has no comments, no NaN or Infinity, and no comma before a closing bracket: found %q", strings.TrimLeft(found, ",: \t\n"))
	}
	return at.Errorf("not valid JSON: %w", err)
}

// JSON returns n with a line for each key, and each list of scalars on one line.
func (n Node) JSON() string { return n.json("\n") }

// InlineJSON returns n on one line. YAML and TOML write scalars and lists alike.
func (n Node) InlineJSON() string { return n.json("") }

func (n Node) json(lineStart string) string {
	switch n.Kind {
	case Empty:
		return "null"
	case Text:
		return Quote(n.Text)
	case Literal:
		return n.Text
	}
	opening, closing := "{", "}"
	if n.Kind == List {
		opening, closing = "[", "]"
	}
	flat := n.Kind == List && !slices.ContainsFunc(n.Children, func(c Node) bool { return !c.Scalar() })
	if lineStart == "" || flat || len(n.Children) == 0 {
		return opening + strings.Join(n.jsonItems(""), ", ") + closing
	}
	inner := lineStart + "  "
	return opening + inner + strings.Join(n.jsonItems(inner), ","+inner) + lineStart + closing
}

func (n Node) jsonItems(lineStart string) []string {
	items := make([]string, len(n.Children))
	for i, child := range n.Children {
		if items[i] = child.json(lineStart); n.Kind == Table {
			items[i] = Quote(child.Key) + ": " + items[i]
		}
	}
	return items
}
