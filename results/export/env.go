package export

import (
	"regexp"
	"strings"

	"github.com/heurtune/heurtune/configs/document"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/results/internal/datafile"
)

// The reserved variables are read-only in a shell, or change how it and its
// programs run.
var envDialect = dialect{identifier: asciiUpperName, noArrays: true, write: writeEnv, reserved: regexp.MustCompile(
	`^(PATH|CDPATH|HOME|IFS|ENV|SHELL|SHELLOPTS|SHLVL|USER|PWD|OLDPWD|TERM|TMPDIR|TMOUT|TZ|LANG|LINES|COLUMNS|LINENO|` +
		`E?[UG]ID|PPID|GROUPS|S?RANDOM|SECONDS|OPTIND|OPTARG|PS[0-4]|PROMPT_COMMAND|BASH\w*|(LC|LD|DYLD)_\w+)$`).MatchString}

func writeEnv(l listing) (string, error) {
	record, err := envRecord(l)
	text := commented("#", l.header...) + "\n"
	text += declare(l.constants, lineComment("#"), func(c constant) string { return c.name + "=" + notation{quote: shellString}.value(c, "") })
	return text + "\n# The next line lets heurtune read this file back.\n" + datafile.EnvRecord + record + "\n", err
}

func shellString(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }

// envRecord is the weights file without its values, on one line.
func envRecord(l listing) (string, error) {
	root, err := treeOf(l.file)
	if err != nil {
		return "", err
	}
	record, shapes := &document.Node{Kind: document.Map}, &document.Node{Key: "shapes", Kind: document.Map}
	for _, entry := range root.Children {
		if entry.Key == "weights" {
			entry.Children = nil
			for _, c := range l.constants {
				entry.Add(&document.Node{Key: c.name, Kind: document.Scalar, Text: c.cells[0].Name})
			}
		}
		if entry.Key != heuristics.PositionTable && entry.Key != shapes.Key {
			record.Add(entry)
		}
	}
	for _, g := range l.file.Space().Groups() {
		if g.IsTable() {
			shapes.Add(&document.Node{Key: g.Name, Kind: document.Scalar, Text: datafile.ShapeText(g.Table)})
		}
	}
	if shapes.Children != nil {
		record.Add(shapes)
	}
	return datafile.InlineJSON(record), nil
}
