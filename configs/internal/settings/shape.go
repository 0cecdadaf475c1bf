package settings

import (
	"slices"
	"strings"

	"github.com/heurtune/heurtune/configs/document"
	"github.com/heurtune/heurtune/heuristics/option"
)

const weightsKey = "weights"

var (
	plainKeys = []string{"name", "game", "seed", "folder", "constraints"}
	sections  = []string{"rules", "player", "program", "search", "budget", "holdout"}
	topKeys   = slices.Concat(plainKeys, sections, []string{weightsKey})
	// homes has the section of keys that are often written without it.
	homes = map[string]string{
		"games": "budget", "generations": "budget", "time": "budget", "method": "search", "start_from": "search",
		"target": "budget", "stall": "budget",
	}
)

// flat is a config's settings by their full keys, each of them once.
type flat struct {
	settings []*document.Node
	weights  []Entry
	lines    map[string]int
}

// flatten checks the shape of a config's top-level fields. A section's key may
// also stand there with a dot, as in budget.games.
func flatten(fields []*document.Node) (*flat, error) {
	found := &flat{lines: map[string]int{}}
	for _, field := range fields {
		if err := found.add(field.Key, field); err != nil {
			return nil, err
		}
	}
	return found, nil
}

func (f *flat) add(key string, node *document.Node) (err error) {
	if first, repeated := f.lines[key]; repeated {
		return Repeated(node.Line, key, first)
	}
	f.lines[key] = node.Line
	top, rest, nested := strings.Cut(key, ".")
	switch {
	case key == weightsKey:
		f.weights, err = readEntries(node)
		return err
	case slices.Contains(sections, key):
		return f.addSection(key, node)
	case !slices.Contains(topKeys, top):
		return Errorf(node.Line, key, "unknown key; %s", suggestTop(top))
	case top == weightsKey:
		return Errorf(node.Line, key, weightsShape)
	case nested && slices.Contains(plainKeys, top):
		return Errorf(node.Line, key, "unknown key; %s is one value, not a section", top)
	case strings.Contains(rest, "."):
		return Errorf(node.Line, key, "unknown key; the keys of %s have no keys of their own", top)
	}
	if key == "name" {
		node = spelled(node)
	}
	if key == optionsKey && node.Kind == document.Map {
		if node, err = optionList(node); err != nil {
			return err
		}
	}
	f.settings = append(f.settings, keyed(key, node)...)
	return checkValue(key, node)
}

func (f *flat) addSection(name string, node *document.Node) error {
	if node.Kind != document.Map && node.Kind != document.Empty {
		example := map[string]string{"budget": "games", "holdout": "games", "search": "method", "program": "command"}[name]
		if example == "" {
			example = "KEY"
		}
		return Errorf(node.Line, name, "is a section of keys, not a value: set %s.%s", name, example)
	}
	for _, field := range node.Children {
		if err := f.add(name+"."+field.Key, field); err != nil {
			return err
		}
	}
	return nil
}

// checkValue refuses what an [option.Value] cannot hold.
func checkValue(key string, node *document.Node) error {
	if node.Kind == document.Map {
		return Errorf(node.Line, key, "cannot have keys of its own; check the name and the indentation")
	}
	for i, item := range node.Children {
		if spelled(item).Kind != document.Scalar {
			return Errorf(item.Line, key, "item %d is not a plain value; put quotes around it", i+1)
		}
	}
	return nil
}

// spelled reads YAML's null and ~ as words, for the places that hold any word.
func spelled(node *document.Node) *document.Node {
	if node.Kind == document.Empty && node.Text != "" {
		return &document.Node{Kind: document.Scalar, Line: node.Line, Text: node.Text}
	}
	return node
}

func suggestTop(key string) string {
	if section, ok := homes[key]; ok {
		return "did you mean \"" + section + "." + key + "\"?"
	}
	if key == "format" {
		return "this looks like a weights file, which goes after --weights or in search.start_from"
	}
	return option.Suggest(key, topKeys)
}
