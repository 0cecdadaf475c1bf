package external

import (
	"bufio"
	"bytes"
	"errors"
	"unicode"
)

const longestReply = 256 << 10

var errLongReply = errors.New("the reply is too long")

// replyReader finds replies among the other things that a program prints. It
// waits for no line end, and lines of the log may have any length.
type replyReader struct {
	output  *bufio.Reader // twice as large as the longest reply
	midLine bool          // the start of the current line has been read
}

// sighting is something in the output that has to be judged as a reply.
type sighting struct {
	reply
	// afterText says that it does not start its line, so it may be part of the log.
	afterText bool
	// label is the last word before it on its line, such as "debug".
	label string
}

// next returns the next line that starts with a brace, or reply to request id
// that follows other text. The result is valid until the next call.
func (r *replyReader) next(id int64) (sighting, error) {
	for {
		buffered, _ := r.output.Peek(r.output.Buffered())
		line, _, ended := bytes.Cut(buffered, []byte("\n"))
		found, offset, ok := findReply(line, id, r.midLine)
		text := bytes.TrimPrefix(line, byteOrderMark)
		switch opens := !r.midLine && bytes.HasPrefix(text, []byte("{")); {
		case ok:
			r.skip(offset+1, true)
			return found, nil
		case opens && ended:
			return sighting{reply: reply{text: text}}, nil
		case opens && len(line) > longestReply:
			return sighting{}, errLongReply
		case ended:
			r.skip(len(line)+1, false)
		case len(line) == r.output.Size():
			r.skip(longestReply, true)
		default:
			if _, err := r.output.Peek(len(buffered) + 1); err != nil {
				return sighting{}, err
			}
		}
	}
}

func (r *replyReader) skip(size int, midLine bool) {
	_, _ = r.output.Discard(size)
	r.midLine = midLine
}

var byteOrderMark = []byte("\ufeff")

// findReply returns the first reply in a line that may be unfinished. One that
// follows text counts only if it answers request id.
func findReply(line []byte, id int64, midLine bool) (found sighting, offset int, ok bool) {
	// A log may have millions of braces, so only those before a key that may be
	// "scores" or "Scores" are decoded, and one at the start of the line.
	end := max(bytes.LastIndex(line, []byte(`cores"`)), min(len(byteOrderMark)+1, len(line)))
	for offset, char := range line[:end] {
		if char != '{' || !bytes.HasPrefix(bytes.TrimSpace(line[offset+1:]), []byte(`"`)) {
			continue
		}
		before := bytes.TrimPrefix(line[:offset], byteOrderMark)
		afterText := midLine || len(before) > 0
		if reply, ok := decodeReply(line[offset:]); ok && (!afterText || reply.answers(id)) {
			return sighting{reply, afterText, lastWord(before)}, offset, true
		}
	}
	return sighting{}, 0, false
}

func lastWord(text []byte) string {
	text = bytes.TrimRightFunc(text, func(r rune) bool { return !unicode.IsLetter(r) })
	return string(text[len(bytes.TrimRightFunc(text, unicode.IsLetter)):])
}
