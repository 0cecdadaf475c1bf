package settings

import (
	"slices"
	"strings"
	"unicode"

	"github.com/heurtune/heurtune/configs/internal/document"
	"github.com/heurtune/heurtune/heuristics/option"
)

// Limits on a config's weights.
const (
	MaxWeights    = 10_000
	MaxNameLength = 200
)

const weightsShape = "weights is a list, with entries such as {name: empty, min: 0, max: 1000}"

var entryKeys = []string{"name", "start", "min", "max", "fixed", "type", "scale", "switch", "opponent"}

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
	if list.Kind == document.Scalar || len(list.Fields) > 0 {
		return nil, document.Errorf(list.Line, weightsKey, weightsShape)
	}
	if len(list.Items) > MaxWeights {
		return nil, document.Errorf(list.Line, weightsKey, "%d weights are more than the limit of %d", len(list.Items), MaxWeights)
	}
	entries := make([]Entry, len(list.Items))
	for i, item := range list.Items {
		if item.Kind != document.Map {
			return nil, document.Errorf(item.Line, weightsKey, weightsShape)
		}
		name, err := entryName(item)
		if err != nil {
			return nil, err
		}
		entries[i] = Entry{Name: name, Line: item.Line}
		if err := entries[i].fill(item.Fields); err != nil {
			return nil, err
		}
	}
	return entries, nil
}

func entryName(item *document.Node) (string, error) {
	at := slices.IndexFunc(item.Fields, func(field document.Field) bool { return field.Key == "name" })
	if at < 0 {
		for _, field := range item.Fields {
			if !slices.Contains(entryKeys, field.Key) {
				return "", unknownEntryKey(weightsKey+"."+field.Key, field)
			}
		}
		return "", document.Errorf(item.Line, weightsKey, "this entry needs a name")
	}
	node := item.Fields[at].Value
	name := strings.TrimSpace(node.Text)
	if name == "" || len(name) > MaxNameLength || strings.ContainsFunc(name, unicode.IsControl) {
		return "", document.Errorf(node.Line, weightsKey+".name", "a weight's name is 1 to %d bytes of text on one line", MaxNameLength)
	}
	return name, nil
}

func (e *Entry) fill(fields []document.Field) error {
	e.Keys = map[string]*document.Node{}
	for _, field := range fields {
		path := e.Path(field.Key)
		if !slices.Contains(entryKeys, field.Key) {
			return unknownEntryKey(path, field)
		}
		if first := e.Keys[field.Key]; first != nil {
			return document.Repeated(field.Value.Line, path, first.Line)
		}
		if err := checkValue(path, field.Value); err != nil {
			return err
		}
		e.Keys[field.Key] = field.Value
	}
	delete(e.Keys, "name")
	return nil
}

func unknownEntryKey(path string, field document.Field) error {
	return document.Errorf(field.Value.Line, path, "unknown key; %s", option.Suggest(field.Key, entryKeys))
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
