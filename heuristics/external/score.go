package external

import (
	"bytes"
	"errors"
	"io"
	"regexp"
	"regexp/syntax"

	"github.com/heurtune/heurtune/heuristics/option"
)

// longestMatch is the most bytes that a match of program.score is sure to be found with.
const longestMatch = 32 << 10

// colourCode also covers the codes that move the cursor or choose a character set.
var colourCode = regexp.MustCompile(`\x1b(\[[0-?]*[ -/]*[@-~]|[()][0-9A-Z])`)

// readScorePattern returns nil if the config has none. ^ and $ match at each line.
func readScorePattern(options *option.Reader) *regexp.Regexp {
	text := options.Text("score", "", "for args: a regular expression whose first group, in its last match on stdout, is the score")
	if text == "" {
		return nil
	}
	pattern, err := regexp.Compile(text)
	if mistake, ok := errors.AsType[*syntax.Error](err); ok {
		options.Refuse("score", "is not a regular expression: "+mistake.Code.String()+" at `"+mistake.Expr+"`")
		return nil
	}
	if pattern.NumSubexp() == 0 {
		options.Refuse("score", `needs parentheses around the number, as in 'score: (-?[\d.]+)'`)
	}
	return regexp.MustCompile("(?m)" + text)
}

// lastMatch reads output to its end, a window at a time, and returns the first
// group of the pattern's last match.
func lastMatch(pattern *regexp.Regexp, output io.Reader) (group string, found bool) {
	var window bytes.Buffer
	for ended := false; !ended; {
		_, err := io.CopyN(&window, output, 8*longestMatch)
		ended = err != nil
		text := plainText(window.Bytes(), ended)
		// A match that starts after settled may go on in what is still to come.
		settled := len(text)
		if !ended {
			settled = max(settled-longestMatch, 0)
			if lineStart := bytes.LastIndexByte(text[:settled], '\n') + 1; settled-lineStart < longestMatch {
				settled = lineStart
			}
		}
		used := settled
		for _, match := range pattern.FindAllSubmatchIndex(text, -1) {
			if match[0] < settled {
				group, found, used = string(pattern.Expand(nil, []byte("$1"), text, match)), true, max(used, match[1])
			}
		}
		window.Reset()
		window.Write(text[used:])
	}
	return group, found
}

// plainText returns a copy of output without colours, in which every line ends in
// LF. Unless the output has ended, a final CR stays, as it may be half of a CRLF.
func plainText(output []byte, ended bool) []byte {
	text, halfEnd := bytes.CutSuffix(colourCode.ReplaceAll(output, nil), []byte("\r"))
	text = bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	if halfEnd && !ended {
		text = append(text, '\r')
	}
	return text
}
