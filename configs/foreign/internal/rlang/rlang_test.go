package rlang

import (
	"slices"
	"strings"
	"testing"
)

func evaluate(text string) (string, error) {
	node, err := Parse(text)
	if err != nil {
		return "", err
	}
	values, err := node.Eval(Variables{"k": {Text("10")}, "off": {NA}})
	var texts []string
	for _, value := range values {
		texts = append(texts, value.String())
	}
	return strings.Join(texts, " "), err
}

// The answers are those of R 4.
func TestEval(t *testing.T) {
	for text, want := range map[string]string{
		`c(-2^2, 2^-1, 2^3^2, 7 - 2 - 1, 1 + 2 * 3, -1:1)`:          "-4 0.5 512 4 7 -1 0 1",
		`c(-7 %% 3, -7 %/% 2, round(2.5), trunc(-1.5), 0x10)`:       "2 -4 2 -1 16",
		`c(0.0001, 0.001, 1e5, 123456, 0.1 + 0.2, 1/3)`:             "1e-04 0.001 1e+05 123456 0.3 0.333333333333333",
		`c(k == 10, k == 10.0, k < 9, as.numeric(k) < 9)`:           "TRUE TRUE TRUE FALSE",
		`c("1.0" == 1, "TRUE" == T, "B" < "a", "100000" == 1e5L)`:   "FALSE TRUE FALSE TRUE",
		`c(off == 1, off %in% 1, !off %in% 1, is.na(off))`:          "NA FALSE TRUE TRUE",
		`c(off | TRUE, off & TRUE, off & FALSE, xor(off, T))`:       "TRUE NA FALSE NA",
		`c(T | F & F, !F & F, k %in% 9:11, any(k == c(1, 10)))`:     "TRUE FALSE TRUE TRUE",
		`c(min(3, 1:2), max(1, off), as.numeric("a"), ceiling(.2))`: "1 NA NA 1",
		`paste0("a#", 1:2, '\'', "\\")`:                             `a#1'\ a#2'\`,
		`file.path("~", "b c") # a comment`:                         "~/b c",
	} {
		if got, err := evaluate(text); err != nil || got != want {
			t.Errorf("%s gave %q, %v, want %q", text, got, err, want)
		}
	}
}

func TestWhatIsNotUnderstoodIsAnError(t *testing.T) {
	for text, want := range map[string]string{
		``: "ends too early", `(1`: "ends too early", `1 2`: `"2" is not`, `"a`: "is not understood", `"\q"`: "is not understood",
		`k[1]`: `"[" is not`, `paste(1, sep = "")`: `"=" is not`, `getwd()`: "use of getwd", `round(1, 2)`: "use of round",
		`x`: "x is unknown", `1:1e9`: "too long", strings.Repeat("(", 999): "too deeply", strings.Repeat("1+", 999) + "1": "too deeply",
	} {
		if got, err := evaluate(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s gave %q, %v, want %q", text, got, err, want)
		}
	}
}

func TestStatements(t *testing.T) {
	const script = `a = "x;#" ; b <- 2 # c = 3

list = c(1, # one
  2) +
  3
if (a)
  d = 4
f <- function(x)
{
  e = 5
}
g = 'no end
h = 6`
	want := []Statement{
		{1, `a = "x;#"`}, {1, "b <- 2"}, {3, "list = c(1, # one\n  2) +\n  3"}, {6, "if (a)\n  d = 4"},
		{8, "f <- function(x)\n{\n  e = 5\n}"}, {12, "g = 'no end\nh = 6"},
	}
	got := Statements(script)
	if !slices.Equal(got, want) {
		t.Fatalf("got %+v", got)
	}
	if name, value := got[1].Assignment(); name != "b" || value != "2" {
		t.Errorf("got %q and %q", name, value)
	}
	if name, _ := got[3].Assignment(); name != "" {
		t.Errorf("an if assigns to %q", name)
	}
}
