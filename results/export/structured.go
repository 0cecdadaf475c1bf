package export

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/heurtune/heurtune/configs/document"
	"github.com/heurtune/heurtune/results"
	"github.com/heurtune/heurtune/results/internal/datafile"
)

// YAML and TOML hold what the JSON form does, and comments as well.

var (
	bareKey = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)
	// yamlWords are read as something other than text, by YAML 1.1 at least.
	yamlWords = []string{"y", "n", "yes", "no", "on", "off", "true", "false", "null"}
)

func treeOf(f results.WeightsFile) (*document.Node, error) {
	return document.Parse(document.JSON, string(f.JSON()))
}

func writeYAML(f results.WeightsFile) (string, error) {
	root, err := treeOf(f)
	if err != nil {
		return "", err
	}
	text := commented("#", describe(f)...) + "\n"
	for _, entry := range root.Children {
		if entry.Kind == document.Map && len(entry.Children) > 0 {
			text += entry.Key + ":\n" + entries(f, entry, "  ", ": ")
		} else {
			text += entry.Key + ": " + value(entry, "  ") + "\n"
		}
	}
	return text, nil
}

func writeTOML(f results.WeightsFile) (string, error) {
	root, err := treeOf(f)
	if err != nil {
		return "", err
	}
	top, sections := commented("#", describe(f)...)+"\n", ""
	for _, entry := range root.Children {
		if entry.Kind == document.Map {
			sections += "\n[" + entry.Key + "]\n" + entries(f, entry, "", " = ")
		} else {
			top += entry.Key + " = " + value(entry, "") + "\n"
		}
	}
	return top + sections, nil
}

func entries(f results.WeightsFile, section *document.Node, indent, equals string) string {
	var text strings.Builder
	groups := f.Space().Groups()
	for i, entry := range section.Children {
		if section.Key == "weights" {
			if meaning := f.Weights[groups[i].Places[0]].Meaning; meaning != "" {
				text.WriteString(commented(indent+"#", oneLine(meaning)))
			}
		}
		key := entry.Key
		if !bareKey.MatchString(key) || slices.Contains(yamlWords, strings.ToLower(key)) {
			key = datafile.Quote(key)
		}
		text.WriteString(indent + key + equals + value(entry, indent+indent) + "\n")
	}
	return text.String()
}

// value gives each row of a table a line. YAML needs all of those, and the last
// bracket, indented further than the key.
func value(n *document.Node, indent string) string {
	if _, err := strconv.ParseInt(n.Text, 10, 64); n.Key == "seed" && n.Literal && err != nil {
		return datafile.Quote(n.Text) // TOML's integers have 63 bits
	}
	if n.Literal {
		return document.Portable(n.Text)
	}
	if len(n.Children) == 0 || n.Children[0].Kind != document.List {
		return datafile.InlineJSON(n)
	}
	text := "[\n"
	for _, row := range n.Children {
		text += cmp.Or(indent, "  ") + datafile.InlineJSON(row) + ",\n"
	}
	return text + indent + "]"
}
