package external

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"math"
	"regexp"
)

// longestReply is the size of the buffer that lines are read into.
const longestReply = 256 << 10

// nextReply skips the program's log, whose lines may have any length. The line
// that it returns is valid until the next read.
func nextReply(output *bufio.Reader) ([]byte, error) {
	for lineStart := true; ; {
		line, err := output.ReadSlice('\n')
		line = bytes.TrimPrefix(line, []byte("\ufeff"))
		full := errors.Is(err, bufio.ErrBufferFull)
		if lineStart && bytes.HasPrefix(line, []byte("{")) && (err == nil || full || json.Valid(line)) {
			if full {
				return nil, err
			}
			return line, nil
		}
		if err != nil && !full {
			return nil, err
		}
		lineStart = !full
	}
}

// replyScore is a number, or NaN for null.
type replyScore float64

func (s *replyScore) UnmarshalJSON(data []byte) error {
	score, ok := parseScore(string(bytes.Trim(data, `"`)))
	if string(data) == "null" {
		score, ok = math.NaN(), true
	}
	if !ok {
		return errors.New("a score is not a number")
	}
	*s = replyScore(score)
	return nil
}

// stringOrNonFinite matches strings too, so as to pass over the words in them.
var stringOrNonFinite = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|(?i:[+-]?(?:nan|inf(?:inity)?))`)

// quoteNonFinite makes JSON of a line with NaN or Infinity, which Python and
// printf write although JSON has no such numbers.
func quoteNonFinite(line []byte) []byte {
	return stringOrNonFinite.ReplaceAllFunc(line, func(match []byte) []byte {
		if match[0] == '"' {
			return match
		}
		return []byte(`"` + string(match) + `"`)
	})
}

func parseReply(line []byte, id int64, games int) ([]float64, *fault) {
	var reply struct {
		ID     json.Number  `json:"id"`
		Scores []replyScore `json:"scores"`
	}
	line = bytes.TrimSpace(line)
	if json.Unmarshal(line, &reply) != nil && json.Unmarshal(quoteNonFinite(line), &reply) != nil ||
		reply.ID == "" || reply.Scores == nil {
		return nil, faultf(`the program's reply is not JSON with an "id" and a list of "scores": %.120q`, line)
	}
	if answered, _ := reply.ID.Float64(); answered != float64(id) {
		return nil, faultf("the program's reply is stale: it has id %.20s, not %d", reply.ID, id)
	}
	if len(reply.Scores) != games {
		return nil, faultf("the program's reply has %d scores, not %d", len(reply.Scores), games)
	}
	scores := make([]float64, games)
	for i, score := range reply.Scores {
		scores[i] = float64(score)
	}
	return scores, nil
}
