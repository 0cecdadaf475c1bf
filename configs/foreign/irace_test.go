package foreign_test

import (
	"encoding/csv"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/heurtune/heurtune/configs/foreign"
	"github.com/heurtune/heurtune/configs/foreign/internal/rlang"
	"github.com/heurtune/heurtune/heuristics"
)

// convertWhole fails if a parameter, a condition or a rule is lost.
func convertWhole(t *testing.T, path string) heuristics.Space {
	t.Helper()
	text, notes, err := foreign.Convert(path)
	if err != nil {
		t.Fatalf("%v in\n%s", err, read(t, path))
	}
	for _, note := range notes {
		if strings.Contains(note, "not carried over, so") {
			t.Fatal(note)
		}
	}
	config, err := load(t, text)
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	return config.Space
}

// randomRules has parameters whose conditions read those before them, and a
// forbidden rule, which is the last of the rules.
type randomRules struct {
	file  string
	rules []string
}

var ruleParameters = []struct {
	name, domain string
	tests        []string
}{
	{"k", `c (a, b, "c d")`, []string{`k == "a"`, `k != "b"`, `k %in% c("a", "c d")`, `k < "b"`, `k == "z"`}},
	{"n", "i (-3, 4)", []string{"n > 0", "n %in% c(-1, 2)", `n == "3"`, "n %% 3 == 1", "round(n / 2) == 0", "trunc(n / 2) < 0", "is.na(n)", "!n"}},
	{"o", "o (2, 9, 10)", []string{"o > 2", "as.numeric(o) > 2", "o %in% 9:10", "as.numeric(o) * n >= 9", "is.na(o)", "o == n", "as.integer(o) - n^2 < 1"}},
	{"s", "c (1.0, 2, TRUE)", []string{"s == 1", "s == o", "as.numeric(s) > n", "s == TRUE", "!s %in% c(2, NA)"}},
	{"x", "r (-1, 1)", []string{"x <= 0.25", "abs(x) * n > 1", "min(x, n, 0) < -0.5", "-x - -n > 0"}},
}

func newRandomRules(random *rand.Rand) (r randomRules) {
	var tests []string
	var rule func(depth int) string
	rule = func(depth int) string {
		if depth == 0 || random.IntN(4) == 0 {
			return tests[random.IntN(len(tests))]
		}
		forms := []string{"(%s) & (%s)", "(%s) | (%s)", "!((%s) | (%s))", "xor(%s, %s)", "!isTRUE((%s) & (%s))"}
		return fmt.Sprintf(forms[random.IntN(len(forms))], rule(depth-1), rule(depth-1))
	}
	for _, p := range ruleParameters {
		condition := "TRUE"
		if tests != nil && random.IntN(4) > 0 {
			condition = rule(1)
		}
		r.file += strings.TrimSuffix(fmt.Sprintf("%s \"\" %s | %s", p.name, p.domain, condition), " | TRUE") + "\n"
		r.rules, tests = append(r.rules, condition), append(tests, p.tests...)
	}
	r.rules = append(r.rules, fmt.Sprintf("free > 0.5 & (%s)", rule(2)))
	r.file += "free \"\" r (0, 1)\n[forbidden]\n" + r.rules[len(r.rules)-1]
	return r
}

// holdIn evaluates the rules one after another, as irace does.
func (r randomRules) holdIn(space heuristics.Space, values []float64) (holds []bool) {
	variables := rlang.Variables{"free": {rlang.Number(values[len(values)-1])}}
	for i, rule := range r.rules {
		node, _ := rlang.Parse(rule)
		result, _ := node.Scalar(variables)
		value := rlang.Number(values[i])
		if holds = append(holds, result.Is(true)); !holds[i] {
			value = rlang.NA
		} else if space[i].Choices.Len() > 0 {
			value = rlang.Text(space[i].Literal(values[i]).Text)
		}
		variables[space[i].Name] = []rlang.Value{value}
	}
	return holds
}

func anyValues(space heuristics.Space, random *rand.Rand) (values []float64) {
	for _, w := range space {
		values = append(values, w.Nearest(w.Min+random.Float64()*(w.Max-w.Min)))
	}
	return values
}

func TestRulesMeanWhatTheyMeanInR(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		rules := newRandomRules(random)
		space := convertWhole(t, write(t, filepath.Join(t.TempDir(), "in.txt"), rules.file))
		domain := space.Domain()
		for range 100 {
			values := anyValues(space, random)
			got := slices.Concat(domain.Active(values)[:len(ruleParameters)], []bool{domain.Broken(values) != nil})
			if want := rules.holdIn(space, values); !slices.Equal(got, want) {
				t.Fatalf("at %v got %v, want %v, from\n%s\n%+v", values, got, want, rules.file, space)
			}
		}
	}
}

// TestAgreesWithIrace covers irace's own examples too.
func TestAgreesWithIrace(t *testing.T) {
	home, err := exec.CommandContext(t.Context(), "Rscript", "-e", `cat(find.package("irace"))`).Output()
	if err != nil {
		t.Skip("needs Rscript with irace 4")
	}
	paths, random := []string{"testdata/conditions/parameters.txt"}, rand.New(rand.NewPCG(3, 4))
	for _, pattern := range []string{"*/param*", "*/*/param*", "*/*/*/param*"} {
		found, _ := filepath.Glob(filepath.Join(string(home), pattern))
		paths = append(paths, found...)
	}
	for range 10 {
		paths = append(paths, write(t, filepath.Join(t.TempDir(), "in.txt"), newRandomRules(random).file))
	}
	for _, path := range paths {
		space, rows := convertWhole(t, path), sampleWithIrace(t, path)
		if !slices.Equal(space.Names(), rows[0][:len(rows[0])-1]) {
			t.Fatalf("%s gave %v, want %v", path, space.Names(), rows[0])
		}
		for _, row := range rows[1:] {
			if err := checkSample(space, row, anyValues(space, random)); err != nil {
				t.Fatalf("at %q: %v, from\n%s", row, err, read(t, path))
			}
		}
		t.Logf("%s agrees on %d configurations", path, len(rows)-1)
	}
}

func sampleWithIrace(t *testing.T, path string) [][]string {
	t.Helper()
	table := filepath.Join(t.TempDir(), "sampled.csv")
	if output, err := exec.CommandContext(t.Context(), "Rscript", "testdata/sample.R", path, table).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s\n%s", err, output, read(t, path))
	}
	rows, err := csv.NewReader(strings.NewReader(read(t, table))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return rows
}

// checkSample keeps the given values for the parameters that are inactive.
func checkSample(space heuristics.Space, row []string, values []float64) error {
	for i, w := range space {
		if row[i] == "NA" {
			continue
		}
		if values[i] = rlang.Text(row[i]).Float(); w.Choices.Len() > 0 {
			values[i], _ = w.Choices.Find(heuristics.Literal{Text: row[i]})
		}
		if w.Nearest(values[i]) != values[i] || w.Choices.Len() > 0 && w.Literal(values[i]).Text != row[i] {
			return fmt.Errorf("%s cannot be %s", w.Name, row[i])
		}
	}
	for i, active := range space.Active(values) {
		if active != (row[i] != "NA") {
			return fmt.Errorf("%s is active: %v", space[i].Name, active)
		}
	}
	if broken := space.Domain().Broken(values); (broken != nil) != (row[len(space)] == "TRUE") {
		return fmt.Errorf("it breaks %q", broken)
	}
	return nil
}

func TestIraceDetails(t *testing.T) {
	t.Setenv("HOME", "/home/me")
	t.Setenv("USERPROFILE", "/home/me")
	const x = "x \"-x\" r (0, 1)\n"
	for _, c := range []struct{ scenario, parameters, want string }{
		{`targetRunner = "~/run"`, x, `command: ["/home/me/run"]`},
		{`digits = 1`, x, "step: 0.1,"},
		{`minExperiments = 90L`, x, "games: 90"},
		{"seed = 1\nseed = sample(9, 1)", x, "line 2 of the scenario is not carried over: seed = sample(9, 1)\ngame"},
		{`targetCmdline = "-s {seed} {targetRunnerArgs} > log"`, x, "the > in targetCmdline is sent as it is"},
		{`targetRunnerLauncher = "/bin/java"; targetRunnerLauncherArgs = "-jar {targetRunner} {targetRunnerArgs}"`, x, `cmdline: "-jar {targetRunner} {configurationID} `},
		{"", x + `c "--colour " c ("'#fff'", "")  # a comment`, `choices: ["'#fff'", ""]`},
		{"", x + "[forbidden]\nx > 0.2", "so that the start meets the constraints"},
		{"", x + "[global]\ndigits = 15", "x is sent with up to 17 digits"},
		{"", x + `y "" r (-1, 2^3) | nchar(x) > 3`, "the condition on y is not carried over, so it is always sent: nchar(x) > 3"},
		{"", x + `k "" c (a) | x > 0.5`, "fixed: a"},
	} {
		folder := t.TempDir()
		write(t, filepath.Join(folder, "scenario.txt"), c.scenario)
		got, _, err := foreign.Convert(write(t, filepath.Join(folder, "parameters.txt"), c.parameters))
		if err == nil {
			_, err = load(t, got)
		}
		if err != nil || !strings.Contains(got, c.want) {
			t.Errorf("%+v gave %v and\n%s", c, err, got)
		}
	}
}
