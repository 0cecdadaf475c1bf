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

// decodeReply reads the reply at the start of text, and ignores what follows it.
func decodeReply(text []byte) (r reply, ok bool) {
	err := json.NewDecoder(bytes.NewReader(text)).Decode(&r)
	if syntax := (*json.SyntaxError)(nil); errors.As(err, &syntax) {
		err = json.NewDecoder(bytes.NewReader(quoteNonFinite(text))).Decode(&r)
	}
	return r, err == nil && r.ID != "" && r.Scores != nil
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
