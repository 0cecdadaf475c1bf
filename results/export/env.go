package export

import (
	"regexp"

	"github.com/heurtune/heurtune/configs/document"
	"github.com/heurtune/heurtune/results/internal/datafile"
	"github.com/heurtune/heurtune/results/internal/matrix"
)

// The reserved variables are read-only in a shell, or change how it and its
// programs run.
var envDialect = dialect{identifier: asciiUpperName, write: writeEnv, reserved: regexp.MustCompile(
	`^(PATH|CDPATH|HOME|IFS|ENV|SHELL|SHELLOPTS|SHLVL|USER|PWD|OLDPWD|TERM|TMPDIR|TMOUT|TZ|LANG|LINES|COLUMNS|LINENO|` +
		`E?[UG]ID|PPID|GROUPS|S?RANDOM|SECONDS|OPTIND|OPTARG|PS[0-4]|PROMPT_COMMAND|BASH\w*|(LC|LD|DYLD)_\w+)$`).MatchString}

func writeEnv(l listing) (string, error) {
	record, err := envRecord(l)
	text := commented("#", l.header...) + "\n"
	text += l.declarations(lineComment("#"), func(c constant) string { return c.name + "=" + c.kind.literal(c.value) })
	return text + "\n# The next line lets heurtune read this file back.\n" + datafile.EnvRecord + record + "\n", err
}

// envRecord is the weights file without its values, on one line.
func envRecord(l listing) (string, error) {
	root, err := treeOf(l.file)
	if err != nil {
		return "", err
	}
	record := &document.Node{Kind: document.Map}
	for _, entry := range root.Children {
		if entry.Key == "weights" {
			for i, weight := range entry.Children {
				entry.Children[i] = &document.Node{Key: l.constants[i].name, Kind: document.Scalar, Text: weight.Key}
			}
		}
		if entry.Key != matrix.Name {
			record.Add(entry)
		}
	}
	return datafile.InlineJSON(record), nil
}
