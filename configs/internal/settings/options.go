package settings

import (
	"slices"
	"strings"

	"github.com/heurtune/heurtune/configs/document"
)

// optionsKey is the one setting with keys of its own. They are another program's
// names, which viper would fold and split at dots, so it becomes a list of NAME=VALUE.
const optionsKey = "program.options"

func optionItem(name string, value *document.Node) *document.Node {
	return &document.Node{Kind: document.Scalar, Line: value.Line, Text: strings.TrimSpace(name) + "=" + value.Text}
}

func optionIndex(items []*document.Node, name string) int {
	return slices.IndexFunc(items, func(item *document.Node) bool {
		has, _, _ := strings.Cut(item.Text, "=")
		return foldKey(has) == foldKey(name)
	})
}

func optionList(options *document.Node) (*document.Node, error) {
	list := &document.Node{Kind: document.List, Line: options.Line}
	for _, field := range options.Children {
		if field.Kind == document.List || field.Kind == document.Map {
			return nil, Errorf(field.Line, optionsKey+"."+field.Key, "is not a plain value; put quotes around it")
		}
		if at := optionIndex(list.Children, field.Key); at >= 0 {
			return nil, Repeated(field.Line, optionsKey+"."+field.Key, list.Children[at].Line)
		}
		list.Add(optionItem(field.Key, field))
	}
	return list, nil
}

// setOption replaces one option or adds it, and keeps the others.
func (s *Settings) setOption(name, text string) {
	list, item := &document.Node{Kind: document.List, Line: CommandLine}, optionItem(name, plainValue(text))
	if given := s.Node(optionsKey); given != nil {
		list.Add(given.Children...)
	}
	if at := optionIndex(list.Children, name); at >= 0 {
		list.Children[at] = item
	} else {
		list.Add(item)
	}
	s.layers.Set(optionsKey, list)
}
