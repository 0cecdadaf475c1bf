package datafile

import (
	"fmt"
	"strings"
	"unicode"
)

const commaAdvice = "write a point for a decimal comma, and no comma between thousands"

// Quote returns a string literal that JSON, YAML and TOML all read as text.
func Quote(text string) string {
	var quoted strings.Builder
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			quoted.WriteString(`\` + string(r))
		case r > 0xffff || unicode.IsPrint(r):
			quoted.WriteRune(r)
		default:
			fmt.Fprintf(&quoted, `\u%04x`, r)
		}
	}
	return `"` + quoted.String() + `"`
}

// formulaStarts are the characters with which a spreadsheet starts a formula,
// the apostrophe that stops it, and the sign of a comment line.
const formulaStarts = "=+-@＝＋－＠'#"

// GuardCell returns text in a form that a spreadsheet will not run.
func GuardCell(text string) string {
	if needsGuard(text) {
		return "'" + text
	}
	return text
}

func unguardCell(cell string) string {
	if text, guarded := strings.CutPrefix(cell, "'"); guarded && needsGuard(text) {
		return text
	}
	return cell
}

func needsGuard(text string) bool {
	return strings.IndexFunc(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(formulaStarts, r) }) == 0
}
