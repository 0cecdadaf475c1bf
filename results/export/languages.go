package export

import (
	"fmt"
	gofmt "go/format"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf16"
)

var (
	javaDialect   = dialect{identifier: upperName, write: writeJava}
	goDialect     = dialect{identifier: camelName, write: writeGo}
	pythonDialect = dialect{identifier: upperName, write: writePython}
	jsDialect     = dialect{identifier: upperName, write: writeJS}
	// C has no namespaces, hence a prefix. Without it, common macros are in the way.
	cDialect = dialect{prefix: "WEIGHT_", identifier: upperName, write: writeC, reserved: regexp.MustCompile(
		`^(NULL|EOF|NAN|INFINITY|HUGE_VAL|I|BUFSIZ|EDOM|ERANGE|TRUE|FALSE|MIN|MAX|FILE|[RWXF]_OK|M_(PI|E)|` +
			`(U?INT|U?LONG|U?CHAR|RAND|DBL|FLT|SIZE)_(MIN|MAX)|HEURTUNE_\w*H)$`)}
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

// cCommentHazard finds what would end or nest a comment, or start a trigraph.
var cCommentHazard = regexp.MustCompile(`[*/?]{2,}`)

func cComment(text string) string {
	return cCommentHazard.ReplaceAllStringFunc(text, func(run string) string { return strings.Join(strings.Split(run, ""), " ") })
}

func writeC(l listing) (string, error) {
	types := [...]string{"int", "long long", "double"}
	// Headers with different prefixes may be included side by side.
	guard := "HEURTUNE_" + strings.ToUpper(l.prefix) + "H"
	text := "/*\n" + commented(" *", strings.Split(cComment(strings.Join(l.header, "\n")), "\n")...) + " */\n"
	text += fmt.Sprintf("#ifndef %s\n#define %[1]s\n\n", guard)
	text += l.declarations(func(line string) string { return "/* " + cComment(line) + " */\n" }, func(c constant) string {
		return fmt.Sprintf("static const %s %s = %s;", types[c.kind], c.name, c.kind.literal(c.value))
	})
	if m := l.matrix; m != nil {
		text += fmt.Sprintf("\n/* %s */\nstatic const %s %s[%d][%d] = {\n%s};\n",
			matrixMeaning, types[m.kind], m.name, len(m.rows), len(m.rows[0]), m.lines("    {", "}", ""))
	}
	return text + "\n#endif\n", nil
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
