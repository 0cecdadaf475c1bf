package external

import (
	"bytes"
	"encoding/json"
	"errors"
	"math"
	"regexp"
)

// reply is a jsonl program's answer to a request. Scores is nil if text could
// not be read as one.
type reply struct {
	ID     json.Number  `json:"id"`
	Scores []replyScore `json:"scores"`
	text   []byte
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

// decodeReply reads the object at the start of text, and ignores what follows it.
// It also returns the object's length, or 0 if it is unfinished.
func decodeReply(text []byte) (r reply, size int) {
	object := text[:objectLength(text)]
	if json.Unmarshal(object, &r) != nil && json.Unmarshal(quoteNonFinite(object), &r) != nil || r.ID == "" {
		r = reply{}
	}
	return r, len(object)
}

// objectLength counts braces outside strings. A JSON decoder would stop at NaN.
func objectLength(text []byte) int {
	depth, quoted := 0, false
	for i := 0; i < len(text); i++ {
		switch char := text[i]; {
		case quoted && char == '\\':
			i++
		case char == '"':
			quoted = !quoted
		case !quoted && char == '{':
			depth++
		case !quoted && char == '}':
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return 0
}

func (r reply) answers(id int64) bool {
	answered, _ := r.ID.Float64()
	return answered == float64(id)
}

// check returns the scores if the reply fits the request.
func (r reply) check(id int64, games int) ([]float64, *fault) {
	switch {
	case r.Scores == nil:
		return nil, faultf(`the program's reply is not JSON with an "id" and a list of "scores": %.120q`, bytes.TrimSpace(r.text))
	case !r.answers(id):
		return nil, faultf("the program's reply is stale: it has id %.20s, not %d", r.ID, id)
	case len(r.Scores) != games:
		return nil, faultf("the program's reply has %d scores, not %d", len(r.Scores), games)
	}
	scores := make([]float64, games)
	for i, score := range r.Scores {
		scores[i] = float64(score)
	}
	return scores, nil
}
