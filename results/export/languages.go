package export

import (
	"fmt"
	gofmt "go/format"
	"strings"
	"unicode"
	"unicode/utf16"
)

var (
	javaDialect   = dialect{identifier: upperName, write: writeJava}
	goDialect     = dialect{identifier: camelName, write: writeGo}
	pythonDialect = dialect{identifier: upperName, write: writePython}
	jsDialect     = dialect{identifier: upperName, write: writeJS}
)

func writeJava(l listing) (string, error) {
	types, suffixes := [...]string{"int", "long", "double"}, [...]string{"", "L", ""}
	text := commented("//", l.header...) + "\npublic final class Weights {\n"
	text += l.declarations(lineComment("    //"), func(c constant) string {
		return fmt.Sprintf("    public static final %s %s = %s%s;", types[c.kind], c.name, c.kind.literal(c.value), suffixes[c.kind])
	})
	if m := l.matrix; m != nil {
		text += fmt.Sprintf("\n    // %s\n    public static final %s[][] %s = {\n%s    };\n",
			matrixMeaning, types[m.kind], m.name, m.lines("        {", "}", suffixes[m.kind]))
	}
	return javaASCII(text + "\n    private Weights() {}\n}\n"), nil
}

// javaASCII suits any encoding that javac may assume. It also defuses \u, which
// javac expands even in a comment.
func javaASCII(text string) string {
	var escaped strings.Builder
	for _, unit := range utf16.Encode([]rune(strings.ReplaceAll(text, `\u`, `\ u`))) {
		if unit > unicode.MaxASCII {
			fmt.Fprintf(&escaped, `\u%04x`, unit)
		} else {
			escaped.WriteByte(byte(unit))
		}
	}
	return escaped.String()
}

func writeGo(l listing) (string, error) {
	types := [...]string{"int", "int64", "float64"}
	// The quotes keep a comment from passing for a "+build" line.
	comment := func(line string) string { return commented("\t//", strings.Replace(line, "+build", `"+build"`, 1)) }
	text := commented("//", l.header...) + "\npackage weights\n\nconst (\n"
	text += l.declarations(comment, func(c constant) string { return "\t" + c.name + " = " + c.kind.literal(c.value) }) + ")\n"
	if m := l.matrix; m != nil {
		text += fmt.Sprintf("\n// %s\nvar %s = [%d][%d]%s{\n%s}\n",
			matrixMeaning, m.name, len(m.rows), len(m.rows[0]), types[m.kind], m.lines("\t{", "}", ""))
	}
	formatted, err := gofmt.Source([]byte(text))
	return string(formatted), err
}

func writePython(l listing) (string, error) {
	text := commented("#", l.header...) + "\n"
	text += l.declarations(lineComment("#"), func(c constant) string { return c.name + " = " + c.kind.literal(c.value) })
	if m := l.matrix; m != nil {
		text += fmt.Sprintf("\n# %s\n%s = [\n%s]\n", matrixMeaning, m.name, m.lines("    [", "]", ""))
	}
	return text, nil
}

func writeJS(l listing) (string, error) {
	text := commented("//", l.header...) + "\n"
	text += l.declarations(lineComment("//"), func(c constant) string {
		return "export const " + c.name + " = " + c.kind.literal(c.value) + ";"
	})
	if m := l.matrix; m != nil {
		text += fmt.Sprintf("\n// %s\nexport const %s = [\n%s];\n", matrixMeaning, m.name, m.lines("  [", "]", ""))
	}
	return text, nil
}
