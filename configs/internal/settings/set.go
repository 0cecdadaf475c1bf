package settings

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/heurtune/heurtune/configs/document"
	"github.com/heurtune/heurtune/heuristics/option"
)

var (
	// itemKey is one item of a list: program.command.1 or program.command[1].
	itemKey = regexp.MustCompile(`^(\w+\.\w+|constraints)(?:\.(\d+)|\[(\d+)\])$`)
	// quoted is a value whose quotes no shell removed.
	quoted = regexp.MustCompile(`^(?:"([^"]*)"|'([^']*)')$`)
)

// Set applies each key=value in turn, so that the last one for a key wins.
func (s *Settings) Set(assignments []string) error {
	for _, assignment := range assignments {
		key, text, ok := strings.Cut(assignment, "=")
		if key = strings.TrimSpace(key); !ok || key == "" {
			return Errorf(CommandLine, key, "write key=value, such as budget.games=1000")
		}
		if !utf8.ValidString(assignment) {
			return Errorf(CommandLine, key, "not UTF-8 text")
		}
		if err := s.set(key, text); err != nil {
			return err
		}
	}
	return nil
}

func (s *Settings) set(spelledKey, text string) error {
	key := foldKey(spelledKey)
	if top, rest, nested := strings.Cut(spelledKey, "."); nested && foldKey(top) == weightsKey {
		return s.setWeight(rest, text)
	}
	if parts := itemKey.FindStringSubmatch(key); parts != nil {
		return s.setItem(parts[1], parts[2]+parts[3], plainValue(text).Text)
	}
	if strings.HasPrefix(key, optionsKey+".") {
		s.setOption(strings.SplitN(spelledKey, ".", 3)[2], text)
		return nil
	}
	node, err := parseValue(key, text)
	if err != nil {
		return err
	}
	found, err := flatten(keyed(key, node))
	if err != nil {
		return err
	}
	for _, setting := range found.settings {
		s.layers.Set(setting.Key, setting)
	}
	s.Weights = append(s.Weights, found.weights...)
	return nil
}

// setWeight takes "NAME.KEY", where the name may have dots of its own.
func (s *Settings) setWeight(path, text string) (err error) {
	entry := Entry{Name: path, Line: CommandLine, Amends: true}
	dot := strings.LastIndex(path, ".")
	key := foldKey(path[dot+1:])
	if dot < 0 || key == "name" {
		return Errorf(entry.Line, entry.Path(""), "write weights.NAME.KEY=value; %s", option.Suggest("", entryKeys[1:]))
	}
	entry.Name = strings.TrimSpace(path[:dot])
	value := plainValue(text)
	if key != "switch" && key != "when" {
		if value, err = parseValue(entry.Path(key), text); err != nil {
			return err
		}
	}
	if err := entry.fill(keyed(key, value)); err != nil {
		return err
	}
	s.Weights = append(s.Weights, entry)
	return nil
}

// setItem replaces one item of a list, or adds one at its end.
func (s *Settings) setItem(key, index, text string) error {
	list := s.Node(key)
	if list == nil || list.Kind != document.List {
		return Errorf(CommandLine, key, "is not a list, so it has no item %s", index)
	}
	at, err := strconv.Atoi(index)
	if err != nil || at > len(list.Children) {
		return Errorf(CommandLine, key, "has no item %s: it has %d, counted from 0", index, len(list.Children))
	}
	item := &document.Node{Kind: document.Scalar, Line: CommandLine, Text: text}
	items := slices.Replace(slices.Clone(list.Children), at, min(at+1, len(list.Children)), item)
	s.layers.Set(key, &document.Node{Kind: document.List, Line: CommandLine, Children: items})
	return nil
}

// parseValue reads a list, or a whole section, as YAML. All else is plain text.
func parseValue(key, text string) (*document.Node, error) {
	trimmed := strings.TrimSpace(text)
	isSection := strings.HasPrefix(trimmed, "{") && (slices.Contains(sections, key) || key == optionsKey)
	if !isSection && !strings.HasPrefix(trimmed, "[") {
		return plainValue(text), nil
	}
	node, err := parse(document.YAML, trimmed, key)
	if mistake, ok := errors.AsType[*document.Error](err); ok {
		mistake.Line, mistake.Key = CommandLine, key
	}
	if err != nil {
		return nil, err
	}
	visit(node, func(part *document.Node) { part.Line = CommandLine })
	return node, nil
}

func plainValue(text string) *document.Node {
	if text == "" {
		return &document.Node{Kind: document.Empty, Line: CommandLine}
	}
	return &document.Node{Kind: document.Scalar, Line: CommandLine, Text: quoted.ReplaceAllString(text, "$1$2"), Quoted: quoted.MatchString(text)}
}
