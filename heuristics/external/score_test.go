package external

import (
	"regexp"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/heurtune/heurtune/heuristics/option"
)

func TestTheLastMatchIsFoundInAnyOutput(t *testing.T) {
	log := strings.Repeat("thinking about the next move\n", 30_000)
	for _, c := range []struct{ pattern, output, want string }{
		{`score (\d+)`, "score 1\nscore 22\nbye", "22"},
		{`score (\d+) of (\d+)`, "score 3 of 4", "3"},
		{`score (\d+)`, "score 7\n" + log, "7"},
		{`score (\d+)`, "score 7\n" + log + "score 8\n" + log, "8"},
		{`score (\d+)`, "score 7" + strings.Repeat(".", 1<<20), "7"},
		{`score (\d+)$`, "\x1b[1;32mscore\x1b[0m \x1b[1m4\x1b(B2\x1b[m\n", "42"},
		{`^score (.*)$`, "score 5\r\nhigh score 6\r\n", "5"},
		{`^score (.*)$`, "score 1\rscore 2\rscore 3\r", "3"},
		{`over\nscore (\d+)`, "over\r\nscore 9\r\nscore 1\r\n", "9"},
		{`score (\d+)`, log, ""},
	} {
		got, found := lastMatch(regexp.MustCompile("(?m)"+c.pattern), iotest.HalfReader(strings.NewReader(c.output)))
		if got != c.want || found != (c.want != "") {
			t.Errorf("%s in %.40q: got %q, %t; want %q", c.pattern, c.output, got, found, c.want)
		}
	}
}

func TestAMatchMayCrossTheEdgeOfAWindow(t *testing.T) {
	const answer = "over\r\n\x1b[1mscore 12345\x1b[0m\r\n"
	pattern := regexp.MustCompile(`(?m)^over\nscore (\d+)$`)
	for _, edge := range []int{7 * longestMatch, 8 * longestMatch} {
		for before := edge - len(answer); before <= edge; before++ {
			output := "over\nscore 1\n" + strings.Repeat(".", before-14) + "\n" + answer + strings.Repeat(".\n", longestMatch)
			if got, _ := lastMatch(pattern, strings.NewReader(output)); got != "12345" {
				t.Fatalf("after %d bytes: got %q", before, got)
			}
		}
	}
}

// Output within one window must give what a plain search of its text gives.
func FuzzScorePattern(f *testing.F) {
	f.Add(`^score (\d+)$`, "score 1\r\n\x1b[1mscore 22\x1b[0m\r")
	f.Fuzz(func(t *testing.T, text, output string) {
		pattern := readScorePattern(option.NewReader("program", option.Values{"score": option.Text(text)}))
		if pattern == nil || pattern.NumSubexp() == 0 || len(output) > longestMatch {
			return
		}
		want, plain := "", string(plainText([]byte(output), true))
		for _, match := range pattern.FindAllStringSubmatchIndex(plain, -1) {
			if match[0] < len(plain) {
				want = string(pattern.ExpandString(nil, "$1", plain, match))
			}
		}
		if got, _ := lastMatch(pattern, strings.NewReader(output)); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}
