package external

import (
	"bufio"
	"bytes"
	"errors"
	"regexp"
	"strconv"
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

// next returns the next line that starts with a brace, or reply to request id or
// the one after it that follows other text. The result is valid until the next call.
func (r *replyReader) next(id int64) (sighting, error) {
	for {
		buffered, _ := r.output.Peek(r.output.Buffered())
		line, _, ended := bytes.Cut(buffered, []byte("\n"))
		text := bytes.TrimPrefix(line, byteOrderMark)
		opens := !r.midLine && bytes.HasPrefix(text, []byte("{"))
		found, end := findReply(text, id, opens, ended)
		switch {
		case end > 0:
			r.skip(len(line)-len(text)+end, true)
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

// replyStart matches as far as the id of a reply whose first key is its id or its scores.
var replyStart = regexp.MustCompile(`\{\s*(?:"(?i:scores)"\s*:\s*\[[^\]]*\]\s*,\s*)?"(?i:id)"\s*:\s*"?(\d+)`)

// findReply returns the first reply in a line that may be unfinished, and where
// it ends, or 0 if there is none. It never takes a part of an unfinished object.
func findReply(line []byte, id int64, opens, ended bool) (found sighting, end int) {
	if opens {
		if reply, size := decodeReply(line); reply.Scores != nil {
			return sighting{reply: reply}, size
		} else if !ended {
			return sighting{}, 0
		}
	}
	if !bytes.Contains(line, []byte(`cores"`)) { // which is far quicker than the pattern
		return sighting{}, 0
	}
	// A log may have millions of objects, so only a few with the right id are decoded.
	tries := 4
	for _, match := range replyStart.FindAllSubmatchIndex(line, -1) {
		if named, _ := strconv.ParseInt(string(line[match[2]:match[3]]), 10, 64); named != id && named != id+1 {
			continue
		}
		reply, size := decodeReply(line[match[0]:])
		if reply.Scores != nil {
			return sighting{reply, true, lastWord(line[:match[0]])}, match[0] + size
		}
		if tries--; tries == 0 || size == 0 && !ended {
			break
		}
	}
	return sighting{}, 0
}

func lastWord(text []byte) string {
	text = bytes.TrimRightFunc(text, func(r rune) bool { return !unicode.IsLetter(r) })
	return string(text[len(bytes.TrimRightFunc(text, unicode.IsLetter)):])
}
