package datafile

import (
	"regexp"
	"strings"

	"github.com/heurtune/heurtune/configs/document"
)

// EnvRecord starts the comment in which an env file keeps, as JSON, the rest of
// the weights file. Its "weights" have each weight's name under its variable,
// and its "shapes" each table's [ShapeText].
const EnvRecord = "#heurtune: "

var envLine = regexp.MustCompile(`^(?:export\s+)?([^\s=]+)\s*=\s*(?:"([^"]*)"|'((?:[^']|'\\'')*)'|([^#]*?))(?:\s+#.*)?$`)

func parseEnv(text string) (*document.Node, error) {
	root, weights := &document.Node{Kind: document.Map}, &document.Node{Key: "weights", Kind: document.Map}
	for i, line := range strings.Split(text, "\n") {
		at := &document.Node{Line: i + 1}
		line = strings.TrimSpace(line)
		if record, ok := strings.CutPrefix(line, EnvRecord+"{"); ok {
			parsed, err := document.Parse(document.JSON, strings.Repeat("\n", i)+"{"+record)
			if err != nil {
				return root, err
			}
			root.Add(parsed.Children...)
		} else if line != "" && line[0] != '#' {
			parts := envLine.FindStringSubmatch(line)
			if parts == nil {
				return root, at.Errorf("expected NAME=VALUE, not %.40q", line)
			}
			value := parts[2] + strings.ReplaceAll(parts[3], `'\''`, "'") + parts[4]
			weights.Add(&document.Node{Key: parts[1], Line: at.Line, Kind: document.Scalar, Text: value, Quoted: parts[4] == ""})
		}
	}
	return withVariables(root, weights), nil
}

// withVariables returns the record with the variables as its weights, under the
// names that the record gives them.
func withVariables(record, weights *document.Node) *document.Node {
	root, names, shapes := &document.Node{Kind: document.Map}, map[string]string{}, map[string]string{}
	for _, child := range record.Children {
		switch child.Key {
		case "weights":
			for _, variable := range child.Children {
				names[strings.ToUpper(variable.Key)] = variable.Text
			}
		case "shapes":
			for _, table := range child.Children {
				shapes[table.Key] = table.Text
			}
		default:
			root.Add(child)
		}
	}
	for _, variable := range weights.Children {
		if name, ok := names[strings.ToUpper(variable.Key)]; ok {
			variable.Key = name
		}
	}
	root.Add(weights)
	gatherCells(root, weights, shapes)
	return root
}
