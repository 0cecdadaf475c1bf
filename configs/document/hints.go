package document

import (
	"regexp"
	"slices"
	"strings"
)

// hints name the usual causes of a syntax error, by the look of its line.
var hints = []struct {
	formats []Format
	line    *regexp.Regexp
	advice  string
}{
	{[]Format{YAML}, regexp.MustCompile(`^ *\t`), "indent with spaces, not tabs"},
	{[]Format{YAML, TOML, JSON}, regexp.MustCompile(`^[^#]*[：，＝“”‘’]`), "write plain ASCII colons, commas and quotes"},
	{[]Format{YAML, TOML, JSON}, regexp.MustCompile(`"[^"]*[^"\\]\\[^"\\]`), `between double quotes, write a backslash as \\ or /`},
	{[]Format{YAML}, regexp.MustCompile(`\[[^"']*([^\s,\["']\{|\}[^\s,\]"'])`), `put quotes around an item with braces, as in "--x={X}"`},
	{[]Format{YAML}, regexp.MustCompile(`[\[{][^"']*\w\[\d`), `put quotes around text with brackets, as in "T[0]"`},
	{[]Format{YAML}, regexp.MustCompile(`^\s*\w+:[^\s]`), "put a space after the colon"},
	{[]Format{TOML}, regexp.MustCompile(`=\s*[\d.]*[A-Za-z]\w*\s*(#.*)?$`), `put quotes around text, as in "90s"`},
	{[]Format{JSON}, regexp.MustCompile(`(^|\s)(//|/\*|#)`), "JSON has no comments"},
	{[]Format{JSON}, regexp.MustCompile(`^\s*[}\]]|,\s*[}\]]`), "JSON allows no comma before a closing bracket"},
}

var (
	// wideSpace looks like the space after a key, or like indentation, and is not.
	wideSpace = regexp.MustCompile(`(?m)^([^#"'\n]*|\s*"[^"\n]*"\s*:\s*)\x{3000}`)
	// A comma in a number, NaN and Infinity are mistakes of syntax outside YAML.
	withComma = regexp.MustCompile(`[=:]\s*(-?[\d.]+(,\d+)+)`)
	notFinite = regexp.MustCompile(`[=:]\s*(-?(NaN|Infinity))`)
)

func syntaxError(format Format, text string, line int, problem string) error {
	invalid := "not valid " + strings.ToUpper(string(format)) + ": "
	// YAML trips over a wide space only on a later line.
	if at := wideSpace.FindStringIndex(text); at != nil && indexLines(text).lineAt(at[1]) <= line {
		return errorAt(indexLines(text).lineAt(at[1]), "%sthis line has a full-width space; type a plain one", invalid)
	}
	source := lineOf(text, line)
	if found := withComma.FindStringSubmatch(source); found != nil && format != YAML {
		return errorAt(line, "%.40q is ambiguous: write a point for a decimal comma, and no comma between thousands", found[1])
	}
	if found := notFinite.FindStringSubmatch(source); found != nil && format != YAML {
		return errorAt(line, "%sfound %q, but a number must be finite", invalid, found[1])
	}
	for _, hint := range hints {
		if slices.Contains(hint.formats, format) && hint.line.MatchString(source) {
			return errorAt(line, "%s%s; %s", invalid, problem, hint.advice)
		}
	}
	return errorAt(line, "%s%s", invalid, problem)
}

// lineOf returns "" for a line that text does not have.
func lineOf(text string, number int) string {
	for line := range strings.SplitSeq(text, "\n") {
		if number--; number == 0 {
			return line
		}
	}
	return ""
}
