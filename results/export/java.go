package export

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf16"
)

var (
	javaDialect  = dialect{identifier: upperName, write: writeJava}
	javaTypes    = [...]string{"int", "long", "double", "boolean", "String"}
	javaNotation = notation{quote: javaString, long: "L", opening: "{", closing: "}", indent: "    "}
)

const (
	// javaMethodSize is a little under the 65,535 bytes of code that a method may
	// have. Array literals compile to code, and a class's all share one method.
	javaMethodSize = 65_000
	// javaCallSize is the bytes of a call and of storing its result.
	javaCallSize = 6
	// mostJavaTables keeps a class within its 65,535 constants.
	mostJavaTables = 5000

	javaJoin = `
    @SuppressWarnings("unchecked")
    private static <T> T join(T first, T second) {
        int m = java.lang.reflect.Array.getLength(first), n = java.lang.reflect.Array.getLength(second);
        Object both = java.lang.reflect.Array.newInstance(first.getClass().getComponentType(), m + n);
        System.arraycopy(first, 0, both, 0, m);
        System.arraycopy(second, 0, both, m, n);
        return (T) both;
    }
`
)

// javaClass moves tables into methods of their own once its initializer is full.
type javaClass struct {
	room    int // bytes left in the initializer
	methods []string
	joins   bool
}

func writeJava(l listing) (string, error) {
	if len(l.tables) > mostJavaTables {
		return "", fmt.Errorf("%d tables are more than the limit of %d in a Java class", len(l.tables), mostJavaTables)
	}
	class := javaClass{room: javaMethodSize - javaCallSize*len(l.tables)}
	text := commented("//", l.header...) + "\npublic final class Weights {\n"
	text += declare(l.all(), lineComment("    //"), func(c constant) string {
		return fmt.Sprintf("    public static final %s %s = %s;", javaType(c), c.name, class.value(c))
	})
	if class.methods != nil {
		text += "\n    // These tables are built in parts, since a method may have only 64 KiB of code.\n" + strings.Join(class.methods, "\n")
	}
	if class.joins {
		text += javaJoin
	}
	return javaASCII(text + "\n    private Weights() {}\n}\n"), nil
}

func javaType(c constant) string { return javaTypes[c.kind] + strings.Repeat("[]", len(c.layout)) }

// javaSize returns the most bytes of code that a literal compiles to.
func javaSize(c constant) (size int) {
	const forCell, forList = 8, 11 // dup, sipush and a store, around ldc2_w or around sipush and anewarray
	lists := 1
	for _, length := range c.layout {
		size, lists = size+forList*lists, lists*length
	}
	if c.layout != nil {
		size += forCell * len(c.cells)
	}
	return size
}

func (j *javaClass) value(c constant) string {
	if javaSize(c) > j.room {
		return j.build(c)
	}
	j.room -= javaSize(c)
	return javaNotation.value(c, "    ")
}

// build returns calls that make a table, which it halves until each part fits a method.
func (j *javaClass) build(c constant) string {
	var body string
	switch length := c.layout[0]; {
	case javaSize(c) <= javaMethodSize:
		body = javaNotation.value(c, "        ")
	case length == 1:
		body = "{" + j.build(c.row(0)) + "}"
	default:
		j.joins = true
		return "join(" + j.build(c.rows(0, length/2)) + ", " + j.build(c.rows(length/2, length)) + ")"
	}
	call := fmt.Sprintf("part%d()", len(j.methods)+1)
	j.methods = append(j.methods, fmt.Sprintf("    private static %s %s {\n        return new %[1]s %[3]s;\n    }\n", javaType(c), call, body))
	return call
}

// javaString leaves text outside ASCII to javaASCII, and writes a backslash
// before a u in octal so that javaASCII passes over it.
func javaString(text string) string {
	return `"` + strings.ReplaceAll(escapeInOctal(text, func(b byte) bool { return b < ' ' || b == 0x7f }), `\\u`, `\134u`) + `"`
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
