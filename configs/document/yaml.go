package document

import (
	"errors"
	"io"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

var (
	yamlProblem = regexp.MustCompile(`(?s)^(?:yaml: )?(?:line (\d+): )?(.*)$`)
	// countedFromZero matches the errors of the library's parser, which unlike
	// its scanner counts lines from 0.
	countedFromZero = regexp.MustCompile(`^did not find expected (key|node content|'-' indicator|',' or|<document start>)`)
	// placeless matches the errors that never have a line. The library leaves the
	// line out of any other error only if it is line 1.
	placeless = regexp.MustCompile(`unknown anchor|control characters|UTF-8|Unicode character`)
	// afterComma is what follows the comma in 0,5 or 100,000 or 1,5h.
	afterComma = regexp.MustCompile(`^\d[\w.+-]*$`)
)

func parseYAML(text string) (*Node, error) {
	root, bareTags := &Node{}, findBareTags(text)
	for documents := yaml.NewDecoder(strings.NewReader(text)); ; {
		var source yaml.Node
		if err := documents.Decode(&source); errors.Is(err, io.EOF) {
			return root, nil
		} else if err != nil {
			return nil, yamlSyntaxError(text, err)
		}
		node, err := (&yamlParser{bareTags: bareTags}).value(source.Content[0], 0)
		switch {
		case err != nil:
			return nil, err
		case node.Kind == Empty:
		case root.Kind != Empty:
			return nil, errorAt(source.Line, "a second YAML document starts here; keep one")
		default:
			root = node
		}
	}
}

func yamlSyntaxError(text string, err error) error {
	parts := yamlProblem.FindStringSubmatch(err.Error())
	line, _ := strconv.Atoi(parts[1])
	if countedFromZero.MatchString(parts[2]) || line == 0 && !placeless.MatchString(parts[2]) {
		line++
	}
	return syntaxError(YAML, text, line, parts[2])
}

type yamlParser struct {
	quota    quota
	bareTags map[[2]int]bool
}

// findBareTags returns the line and the column of each "! ". The library drops
// such a tag without a trace, which would turn "when: ! fast" into its opposite.
func findBareTags(text string) map[[2]int]bool {
	found := map[[2]int]bool{}
	line, column := 1, 0
	for i, r := range text {
		if column++; r == '\n' {
			line, column = line+1, 0
		} else if r == '!' && strings.HasPrefix(text[i:], "! ") && len(found) < maxValues {
			found[[2]int{line, column}] = true
		}
	}
	return found
}

func (p *yamlParser) value(source *yaml.Node, depth int) (*Node, error) {
	if err := p.quota.spend(source.Line, depth, source.Value); err != nil {
		return nil, err
	}
	if source.Style&yaml.TaggedStyle != 0 && !strings.HasPrefix(source.Tag, "!!") {
		return nil, errorAt(source.Line, "unknown YAML tag %.40q; put quotes around text that starts with !", source.Tag)
	}
	switch {
	case p.bareTags[[2]int{source.Line, source.Column}]:
		return nil, errorAt(source.Line, "YAML takes a lone ! for a tag; put quotes around text that starts with !")
	case source.Kind == yaml.AliasNode:
		return p.value(source.Alias, depth+1)
	case source.Kind == yaml.SequenceNode:
		return p.list(source, depth+1)
	case source.Kind == yaml.MappingNode:
		return p.mapping(source, depth+1)
	case source.Tag == "!!null":
		return &Node{Kind: Empty, Line: source.Line, Text: source.Value}, nil
	}
	return &Node{Kind: Scalar, Line: source.Line, Text: source.Value, Quoted: source.Style != 0 && source.ShortTag() == "!!str"}, nil
}

func (p *yamlParser) list(source *yaml.Node, depth int) (*Node, error) {
	node := &Node{Kind: List, Line: source.Line}
	for _, member := range source.Content {
		item, err := p.value(member, depth)
		if err != nil {
			return nil, err
		}
		// To YAML, an unquoted {seed} in a command is a mapping.
		if member.Style == yaml.FlowStyle && item.Kind == Map && len(item.Children) == 1 && isBlank(member.Content[1]) {
			item = &Node{Kind: Scalar, Line: item.Line, Text: "{" + member.Content[0].Value + "}"}
		}
		node.Add(item)
	}
	return node, nil
}

func (p *yamlParser) mapping(source *yaml.Node, depth int) (*Node, error) {
	node := &Node{Kind: Map, Line: source.Line}
	var merged []*Node
	for i := 0; i < len(source.Content); i += 2 {
		key, err := p.value(source.Content[i], depth)
		if err != nil {
			return nil, err
		}
		value, err := p.value(source.Content[i+1], depth)
		switch {
		case err != nil:
			return nil, err
		case key.Kind == List || key.Kind == Map:
			return nil, errorAt(key.Line, "a key must be a word")
		case source.Content[i].Tag == "!!merge" && value.Kind == List:
			merged = append(merged, value.Children...)
		case source.Content[i].Tag == "!!merge":
			merged = append(merged, value)
		case len(node.Children) > 0 && isBlank(source.Content[i+1]) && afterComma.MatchString(key.Text) && source.Style == yaml.FlowStyle:
			// In {start: 0,5} the comma ends the value. Joined again, the number
			// is refused for its comma and not as an unknown key "5".
			if last := node.Children[len(node.Children)-1]; len(last.Text) < 100 {
				last.Text += "," + key.Text
				continue
			}
			fallthrough
		default:
			node.set(key.Text, key.Line, value)
		}
	}
	return node, merge(node, merged)
}

// merge adds the fields that YAML's << brings in. A key's first value stands.
func merge(into *Node, sources []*Node) error {
	taken := map[string]bool{}
	for _, source := range append([]*Node{into}, sources...) {
		if source.Kind != Map {
			return source.Errorf("only a mapping can be merged with <<")
		}
		for _, field := range source.Children {
			if source != into && !taken[strings.ToLower(field.Key)] {
				into.Add(field)
			}
			taken[strings.ToLower(field.Key)] = true
		}
	}
	return nil
}

func isBlank(source *yaml.Node) bool { return source.Tag == "!!null" && source.Value == "" }
