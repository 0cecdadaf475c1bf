package document

import (
	"regexp"
	"strings"
)

const fence = "```"

// Text that was pasted from a web page may bring its Markdown code fence and
// no-break spaces along. Both patterns also match the strings in which those
// may be meant, so that such strings are passed over.
var (
	stringOrFence   = regexp.MustCompile(`(?ms)""".*?"""|'''.*?'''|(\A\s*|^)` + fence + `\w*[ \t]*$`)
	stringOrNoBreak = regexp.MustCompile(`"[^"\n]*"|'[^'\n]*'|[\x{a0}\x{202f}]`)
)

// unfence empties the lines of a code fence, so that every line keeps its number.
func unfence(text string) string {
	if !strings.Contains(text, fence) {
		return text
	}
	return stringOrFence.ReplaceAllStringFunc(text, func(found string) string {
		if before, _, _ := strings.Cut(found, fence); strings.TrimSpace(before) == "" {
			return before
		}
		return found
	})
}

// plainSpaces replaces no-break spaces, which no format takes for spaces.
func plainSpaces(text string) string {
	if !strings.ContainsAny(text, "\u00a0\u202f") {
		return text
	}
	return stringOrNoBreak.ReplaceAllStringFunc(text, func(found string) string {
		if strings.TrimSpace(found) == "" {
			return " "
		}
		return found
	})
}
