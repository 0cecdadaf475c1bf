// Package settings lays --set over a config file with viper, and knows where
// each setting came from.
//
// Viper's own decoders would lose lines, spelling, empty keys and duplicates,
// so it is given stricter ones, and each of its values is a [*document.Node].
package settings

import (
	"strings"

	"github.com/spf13/viper"

	"github.com/heurtune/heurtune/configs/document"
	"github.com/heurtune/heurtune/heuristics/option"
)

// Settings is what a user gave, in the shape of a config but otherwise
// unchecked. A key is "seed" or "section.key". Mistakes are [*document.Error].
type Settings struct {
	layers *viper.Viper
	// Weights has the file's entries, and then those of --set.
	Weights []Entry
}

// New returns the Settings of no file.
func New() *Settings { return &Settings{layers: viper.New()} }

// Read returns the Settings of a file's text.
func Read(format document.Format, text string) (*Settings, error) {
	s := &Settings{}
	file := &fileDecoder{}
	s.layers = viper.NewWithOptions(viper.WithDecoderRegistry(file))
	s.layers.SetConfigType(string(format))
	if err := s.layers.ReadConfig(strings.NewReader(text)); err != nil {
		return nil, err
	}
	s.Weights = file.weights
	return s, nil
}

// Node returns the setting of key, or nil if there is none.
func (s *Settings) Node(key string) *document.Node {
	node, _ := s.layers.Get(key).(*document.Node)
	return node
}

// Line returns where key was given: a line, [CommandLine], or 0.
func (s *Settings) Line(key string) int {
	if rest, ok := strings.CutPrefix(key, weightsKey+"."); ok {
		return s.weightLine(rest)
	}
	if node := s.Node(key); node != nil {
		return node.Line
	}
	return 0
}

// Section returns the settings of a section; "" is the top level.
func (s *Settings) Section(name string) option.Values {
	values := option.Values{}
	for _, key := range s.layers.AllKeys() {
		if section, last := split(key); section == name {
			values[last] = Value(s.Node(key))
		}
	}
	return values
}

// Value converts a node that is not a Map.
func Value(node *document.Node) option.Value {
	switch node.Kind {
	case document.Scalar:
		return option.Text(node.Text)
	case document.List:
		items := make([]string, len(node.Children))
		for i, item := range node.Children {
			items[i] = item.Text
		}
		return option.List(items...)
	default:
		return option.Value{}
	}
}

func split(key string) (section, last string) {
	if section, last, nested := strings.Cut(key, "."); nested {
		return section, last
	}
	return "", key
}
