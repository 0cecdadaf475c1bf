package external

import (
	"bufio"
	"fmt"
	"strings"
	"testing"
)

func readScores(output string, games int) ([]float64, *fault) {
	line, err := nextReply(bufio.NewReaderSize(strings.NewReader(output), 128))
	if err != nil {
		return nil, faultf("%v", err)
	}
	return parseReply(line, 7, games)
}

var replies = map[string]string{
	"log\n {indented}\n\n{\"id\": 7, \"scores\": [1, 2.5]}\r\n":              "[1 2.5]",
	"\ufeff{\"scores\":[1,2],\"id\":7.0,\"note\":{\"a\":[]}}":                "[1 2]",
	strings.Repeat("x", 128) + "{ log\n{\"id\": \"7\", \"scores\": [0,0]}\n": "[0 0]",
	`{"id": 7, "info": "\" NaN", "scores": [-nan, inf]}` + "\n":              "[NaN +Inf]",
	`{"id": 7, "scores": ["Infinity", 1e999]}` + "\n":                        "[+Inf +Inf]",
	`{"id": 7, "scores": [1, 2`:                                              "EOF",
	`{"scores": [1, 2]}` + "\n":                                              "not JSON with",
	`{"id": 7, "error": "no book"}` + "\n":                                   "no book",
	`{'id': 7, 'scores': [1, 2]}` + "\n":                                     "not JSON with",
}

func TestReplies(t *testing.T) {
	for output, want := range replies {
		scores, fault := readScores(output, 2)
		if got := fmt.Sprint(scores, fault); !strings.Contains(got, want) {
			t.Errorf("%q gave %s, want %s", output, got, want)
		}
	}
}

func FuzzReply(f *testing.F) {
	for output := range replies {
		f.Add(output)
	}
	f.Fuzz(func(t *testing.T, output string) {
		scores, fault := readScores(output, 2)
		if fault == nil && len(scores) != 2 || fault != nil && (scores != nil || strings.Contains(fault.reason, "\n")) {
			t.Errorf("got %v and %v", scores, fault)
		}
	})
}
