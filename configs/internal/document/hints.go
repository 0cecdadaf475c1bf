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
	{[]Format{TOML, JSON}, regexp.MustCompile(`[=:]\s*-?(NaN|Infinity)`), "a number must be finite"},
	{[]Format{TOML, JSON}, regexp.MustCompile(`[=:]\s*-?[\d.]+,\d`), "write a point for a decimal comma, and no comma between thousands"},
	{[]Format{YAML, TOML, JSON}, regexp.MustCompile(`"[^"]*[^"\\]\\[^"\\]`), `between double quotes, write a backslash as \\ or /`},
	{[]Format{YAML}, regexp.MustCompile(`\[[^"']*([^\s,\["']\{|\}[^\s,\]"'])`), `put quotes around an item with braces, as in "--x={X}"`},
	{[]Format{YAML}, regexp.MustCompile(`^\s*\w+:[^\s]`), "put a space after the colon"},
	{[]Format{TOML}, regexp.MustCompile(`=\s*[\d.]*[A-Za-z]\w*\s*(#.*)?$`), `put quotes around text, as in "90s"`},
	{[]Format{JSON}, regexp.MustCompile(`(^|\s)(//|/\*|#)`), "JSON has no comments"},
	{[]Format{JSON}, regexp.MustCompile(`^\s*[}\]]|,\s*[}\]]`), "JSON allows no comma before a closing bracket"},
}

// oddSpace looks like the space after a key, or like indentation, and is not.
var oddSpace = regexp.MustCompile(`(?m)^([^#"'\n]*|\s*"[^"\n]*"\s*:\s*)[\x{a0}\x{202f}\x{3000}]`)

func syntaxError(format Format, text string, line int, problem string) error {
	// YAML trips over an odd space only on a later line.
	if at := oddSpace.FindStringIndex(text); at != nil && indexLines(text).lineAt(at[1]) <= line {
		line, problem = indexLines(text).lineAt(at[1]), "this line has a no-break or full-width space; type a plain one"
	} else if lines := strings.Split(text, "\n"); line >= 1 && line <= len(lines) {
		for _, hint := range hints {
			if slices.Contains(hint.formats, format) && hint.line.MatchString(lines[line-1]) {
				problem += "; " + hint.advice
				break
			}
		}
	}
	return Errorf(line, "", "not valid %s: %s", strings.ToUpper(string(format)), problem)
}
