package export

import (
	gofmt "go/format"
	"strconv"
	"strings"

	"github.com/heurtune/heurtune/results/internal/datafile"
)

var (
	goDialect     = dialect{identifier: camelName, write: writeGo}
	pythonDialect = dialect{identifier: upperName, write: writePython}
	jsDialect     = dialect{identifier: upperName, write: writeJS}
)

func writeGo(l listing) (string, error) {
	types := [...]string{"int", "int64", "float64", "bool", "string"}
	n := notation{quote: strconv.Quote, opening: "{", closing: "}", indent: "\t"}
	// The quotes keep a comment from passing for a "+build" line.
	comment := func(line string) string { return commented("//", strings.Replace(line, "+build", `"+build"`, 1)) }
	text := commented("//", l.header...) + "\npackage weights\n"
	if l.constants != nil || l.tables == nil {
		indented := func(line string) string { return "\t" + comment(line) }
		text += "\nconst (\n" + declare(l.constants, indented, func(c constant) string { return "\t" + c.name + " = " + n.value(c, "") }) + ")\n"
	}
	text += declare(l.tables, comment, func(c constant) string {
		return "var " + c.name + " = " + c.brackets() + types[c.kind] + n.value(c, "")
	})
	formatted, err := gofmt.Source([]byte(text))
	return string(formatted), err
}

func writePython(l listing) (string, error) {
	n := notation{quote: datafile.Quote, capitalized: true, opening: "[", closing: "]", indent: "    "}
	return commented("#", l.header...) + "\n" + declare(l.all(), lineComment("#"), func(c constant) string {
		return c.name + " = " + n.value(c, "")
	}), nil
}

func writeJS(l listing) (string, error) {
	n := notation{quote: datafile.Quote, opening: "[", closing: "]", indent: "  "}
	return commented("//", l.header...) + "\n" + declare(l.all(), lineComment("//"), func(c constant) string {
		return "export const " + c.name + " = " + n.value(c, "") + ";"
	}), nil
}
