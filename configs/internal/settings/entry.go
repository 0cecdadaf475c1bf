package settings

import (
	"slices"
	"strings"
	"unicode"

	"github.com/heurtune/heurtune/configs/document"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/option"
)

// maxNameLength is the most bytes that a config may give a weight's name.
const maxNameLength = 200

const weightsShape = "weights is a list, with entries such as {name: empty, min: 0, max: 1000}"

var entryKeys = []string{
	"name", "start", "min", "max", "fixed", "type", "scale", "spread", "step", "shape", "symmetry", "choices", "ordered", "when", "switch", "opponent",
}

// Entry is what one place says about one weight.
type Entry struct {
	Name string // as it was spelled
	Line int
	// Keys has every key but the name.
	Keys map[string]*document.Node
	// Amends marks --set weights.NAME.KEY, which cannot bring in a new weight.
	Amends bool
}

// Path returns the full name of one of the entry's keys, or of the entry for "".
func (e Entry) Path(key string) string {
	if key == "" {
		return weightsKey + "." + e.Name
	}
	return weightsKey + "." + e.Name + "." + key
}

func readEntries(list *document.Node) ([]Entry, error) {
	if list.Kind == document.Scalar || list.Kind == document.Map && len(list.Children) > 0 {
		return nil, Errorf(list.Line, weightsKey, weightsShape)
	}
	if len(list.Children) > heuristics.MaxWeights {
		return nil, Errorf(list.Line, weightsKey, "%d weights are more than the limit of %d", len(list.Children), heuristics.MaxWeights)
	}
	entries := make([]Entry, len(list.Children))
	for i, item := range list.Children {
		if item.Kind != document.Map {
			return nil, Errorf(item.Line, weightsKey, weightsShape)
		}
		name, err := entryName(item)
		if err != nil {
			return nil, err
		}
		entries[i] = Entry{Name: name, Line: item.Line}
		if err := entries[i].fill(item.Children); err != nil {
			return nil, err
		}
	}
	return entries, nil
}

func entryName(item *document.Node) (string, error) {
	at := slices.IndexFunc(item.Children, func(field *document.Node) bool { return field.Key == "name" })
	if at < 0 {
		for _, field := range item.Children {
			if !slices.Contains(entryKeys, field.Key) {
				return "", unknownEntryKey(weightsKey+"."+field.Key, field)
			}
		}
		return "", Errorf(item.Line, weightsKey, "this entry needs a name")
	}
	node := item.Children[at]
	name := strings.TrimSpace(node.Text)
	if name == "" || len(name) > maxNameLength || strings.ContainsFunc(name, unicode.IsControl) {
		return "", Errorf(node.Line, weightsKey+".name", "a weight's name is 1 to %d bytes of text on one line", maxNameLength)
	}
	return name, nil
}

func (e *Entry) fill(fields []*document.Node) error {
	e.Keys = map[string]*document.Node{}
	for _, field := range fields {
		path := e.Path(field.Key)
		if !slices.Contains(entryKeys, field.Key) {
			return unknownEntryKey(path, field)
		}
		if first := e.Keys[field.Key]; first != nil {
			return Repeated(field.Line, path, first.Line)
		}
		if err := checkTable(path, field); err != nil {
			return err
		}
		e.Keys[field.Key] = field
	}
	delete(e.Keys, "name")
	return nil
}

// checkTable is checkValue for a key whose lists may be nested.
func checkTable(path string, node *document.Node) error {
	if !slices.ContainsFunc(node.Children, func(item *document.Node) bool { return item.Kind == document.List }) || node.Kind == document.Map {
		return checkValue(path, node)
	}
	for _, item := range node.Children {
		if err := checkTable(path, item); err != nil {
			return err
		}
	}
	return nil
}

func unknownEntryKey(path string, field *document.Node) error {
	return Errorf(field.Line, path, "unknown key; %s", option.Suggest(field.Key, entryKeys))
}

// weightLine returns where "NAME.KEY" was last given, or else where NAME was.
func (s *Settings) weightLine(path string) int {
	line := 0
	for _, entry := range slices.Backward(s.Weights) {
		for key, node := range entry.Keys {
			if strings.EqualFold(path, entry.Name+"."+key) {
				return node.Line
			}
		}
		name := path[:max(strings.LastIndex(path, "."), 0)]
		if line == 0 && (strings.EqualFold(path, entry.Name) || strings.EqualFold(name, entry.Name)) {
			line = entry.Line
		}
	}
	return line
}
