package option_test

import (
	"encoding/json"
	"math"
	"reflect"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/heurtune/heurtune/heuristics/option"
)

func TestParseNumber(t *testing.T) {
	for text, want := range map[string]float64{"1e5": 1e5, "\u00a0100_000": 1e5, "010": 10, "+.5": 0.5, "\u22122.": -2, "１２": 12} {
		if got, err := option.ParseNumber(text); err != nil || got != want {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
	for want, texts := range map[string][]string{
		"ambiguous":           {"0,5", "1,000", "1.000,5"},
		"not a finite number": {"", "NaN", "inf", "1e999", "0x10", "1__0", "1 2"},
	} {
		for _, text := range texts {
			if _, err := option.ParseNumber(text); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%q: got %v, want %s", text, err, want)
			}
		}
	}
}

func TestNumbersAndTimesRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x := rapid.Float64().Draw(t, "x")
		if got, err := option.ParseNumber(option.FormatNumber(x)); err != nil || got != x {
			t.Fatalf("got %v, %v", got, err)
		}
		d := time.Duration(rapid.Int64Min(0).Draw(t, "d"))
		if got, err := readTime(d.String()); err != nil || got != d {
			t.Fatalf("got %v, %v", got, err)
		}
	})
}

func readTime(text string) (time.Duration, error) {
	r := option.NewReader("", option.Values{"time": option.Text(text)})
	d := r.Duration("time", 0, "")
	return d, r.Err()
}

func TestDuration(t *testing.T) {
	for text, want := range map[string]time.Duration{"90S": 90 * time.Second, "1h 30 min": 90 * time.Minute, "1.5 days": 36 * time.Hour, "0": 0} {
		if got, err := readTime(text); err != nil || got != want {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "90", "-1s", "1,5h", "1 2s", "1h30", "2 weeks", "200000d", "100000d 100000d"} {
		if got, err := readTime(text); err == nil {
			t.Errorf("%q: got %v", text, got)
		}
	}
}

func readAll(given option.Values) *option.Reader {
	r := option.NewReader("s", given)
	r.Int("depth", 1, 1, math.MaxInt, "")
	r.Float("rate", 0.5, 0, 1, "")
	r.Choice("policy", "greedy", []string{"greedy", "random"}, "")
	r.Bool("cache", false, "")
	r.List("extra", "")
	if r.Text("command", "", "") == "" {
		r.Refuse("command", "is required")
	}
	return r
}

func TestResolvedIsCanonicalAndSurvivesJSON(t *testing.T) {
	r := readAll(option.Values{"depth": option.Text("1e1"), "policy": option.Text("RANDOM"), "cache": option.Text("on"), "command": option.Text("007")})
	data, err := json.Marshal(r.Resolved())
	if want := `{"cache":true,"command":"007","depth":10,"extra":[],"policy":"random","rate":0.5}`; err != nil || r.Err() != nil || string(data) != want {
		t.Fatalf("got %s, %v, %v", data, err, r.Err())
	}
	var stored option.Values
	if err := json.Unmarshal(data, &stored); err != nil || !reflect.DeepEqual(stored, r.Resolved()) || !reflect.DeepEqual(readAll(stored).Resolved(), stored) {
		t.Errorf("got %v, %v", stored, err)
	}
}

func TestReaderMistakes(t *testing.T) {
	for want, given := range map[string]option.Values{
		"s.depth: has no value":                          {"depth": {}},
		"s.depth: 1.5 is not a whole number":             {"depth": option.Number(1.5), "rate": option.Number(7)},
		"s.depth: 9223372036854775807 is out of range":   {"depth": option.Text("9223372036854775807")},
		`s.policy: unknown choice "gredy"; did you mean`: {"policy": option.Text("gredy")},
		`s.cache: "2" is neither true nor false`:         {"cache": option.Number(2)},
		"s.command: [a] is a list":                       {"command": option.List("a")},
		"s.command: is required":                         {"zzz": {}},
		`s.comand: unknown key; did you mean "command"?`: {"comand": option.Text("x")},
		"s.zzz: unknown key; valid: cache, command":      {"command": option.Text("x"), "zzz": {}},
	} {
		if err := readAll(given).Err(); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestSuggestShortensALongList(t *testing.T) {
	if got := option.Suggest("", strings.Split("abcdefghijklmn", "")); got != "valid: a, b, c, d, e, f, g, h, i, j, k, l and 2 more" {
		t.Errorf("got %s", got)
	}
}

func TestSuggestMeasuresNamesInLetters(t *testing.T) {
	for name, want := range map[string]string{
		"空格的个数": "valid: empty, 空格数量",
		"空格数目":  `did you mean "空格数量"? (valid: empty, 空格数量)`,
	} {
		if got := option.Suggest(name, []string{"empty", "空格数量"}); got != want {
			t.Errorf("%s: got %s", name, got)
		}
	}
}
