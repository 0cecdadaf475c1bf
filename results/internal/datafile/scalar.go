package datafile

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/heurtune/heurtune/configs/document"
	"github.com/heurtune/heurtune/heuristics/option"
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

// Number returns the shortest text that reads back as exactly x. Unless it is
// an integer it has a point, which some languages need to see a real number.
func Number(x float64, integer bool) string {
	if integer {
		return strconv.FormatFloat(x+0, 'f', -1, 64) // adding zero turns -0 into 0
	}
	text := document.Portable(option.FormatNumber(x))
	if !strings.Contains(text, ".") {
		text += ".0"
	}
	return text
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
