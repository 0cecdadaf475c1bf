package document

import (
	"regexp"
	"strings"
)

// EnvRecord starts the comment in which an env file keeps, as JSON, the rest of
// the weights file. Its "weights" have each weight's name under its variable.
const EnvRecord = "#heurtune: "

var envLine = regexp.MustCompile(`^(?:export\s+)?([^\s=]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^#]*?))(?:\s+#.*)?$`)

func parseEnv(text string) (Node, error) {
	root, weights := Node{Kind: Table}, Node{Key: "weights", Kind: Table}
	for i, line := range strings.Split(text, "\n") {
		at := Node{Line: i + 1}
		line = strings.TrimSpace(line)
		if record, ok := strings.CutPrefix(line, EnvRecord+"{"); ok {
			parsed, err := ParseJSON(strings.Repeat("\n", i) + "{" + record)
			if err != nil {
				return root, err
			}
			root.Add(parsed.Children...)
		} else if line != "" && line[0] != '#' {
			parts := envLine.FindStringSubmatch(line)
			if parts == nil {
				return root, at.Errorf("expected NAME=VALUE, not %.40q", line)
			}
			weights.Add(Node{Key: parts[1], Line: at.Line, Kind: Text, Text: parts[2] + parts[3] + parts[4]})
		}
	}
	return withVariables(root, weights), nil
}

// withVariables puts weights in the place of the record's table of names.
func withVariables(record, weights Node) Node {
	root, names := Node{Kind: Table}, map[string]string{}
	for _, child := range record.Children {
		if child.Key != "weights" {
			root.Add(child)
			continue
		}
		for _, variable := range child.Children {
			names[strings.ToUpper(variable.Key)] = variable.Text
		}
	}
	for i, variable := range weights.Children {
		if name, ok := names[strings.ToUpper(variable.Key)]; ok {
			weights.Children[i].Key = name
		}
	}
	root.Add(weights)
	return root
}
