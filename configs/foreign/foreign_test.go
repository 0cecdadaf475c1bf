package foreign_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/heurtune/heurtune/configs"
	"github.com/heurtune/heurtune/configs/foreign"
	"github.com/heurtune/heurtune/configs/textfile"
)

var update = flag.Bool("update", false, "rewrite the expected configs")

var samples = []string{
	"testdata/irace/parameters.txt", "testdata/bare/parameters.txt", "testdata/clop/engine.clop",
	"testdata/openbench/spsa.txt", "testdata/fishtest/spsa.txt", "testdata/spsapl/engine.var",
	"testdata/weather/config.json", "testdata/conditions/parameters.txt",
}

func read(t testing.TB, path string) string {
	t.Helper()
	text, err := textfile.Read(path)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func write(t *testing.T, path, text string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func convertText(t *testing.T, text string) (string, error) {
	t.Helper()
	config, _, err := foreign.Convert(write(t, filepath.Join(t.TempDir(), "in.txt"), text))
	return config, err
}

func load(t *testing.T, text string) (configs.Config, error) {
	t.Helper()
	return configs.Load(write(t, filepath.Join(t.TempDir(), "out.yaml"), text), nil, nil)
}

func TestSamples(t *testing.T) {
	for _, sample := range samples {
		t.Run(sample, func(t *testing.T) {
			got, notes, err := foreign.Convert(sample)
			wanted := filepath.Join(filepath.Dir(sample), "want.yaml")
			if *update {
				write(t, wanted, got)
			}
			if want := read(t, wanted); err != nil || got != want {
				t.Errorf("got %v and\n%s\nwant\n%s", err, got, want)
			}
			if comments := strings.Count(got, "\n# - "); comments != len(notes) {
				t.Errorf("%d notes, but %d comments", len(notes), comments)
			}
			if _, err := load(t, got); err != nil {
				t.Error(err)
			}
		})
	}
}

func TestScenarioGivesWhatItsParameterFileGives(t *testing.T) {
	got, _, err := foreign.Convert("testdata/irace/scenario.txt")
	if want := strings.Replace(read(t, "testdata/irace/want.yaml"), "parameters.txt", "scenario.txt", 1); err != nil || got != want {
		t.Errorf("got %v and\n%s", err, got)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "A, int, 5, 0, 10, 1, 0.002\nB, float, 0.5, 0, 1, 0.1, 0.002\n"
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	want, _ := convertText(t, clean)
	for _, text := range []string{
		wide,
		"\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n\r\n"),
		strings.ReplaceAll(clean, ", ", ";"),
		strings.ReplaceAll(clean, ", ", "\t"),
		strings.ReplaceAll(clean, ", ", ",\t"),
		"\"A\",INT,\"5\",0,1e1,1,0.002,\n  B , Float , .5 , 0 , 1 , 0.1 , 2e-3",
	} {
		if got, err := convertText(t, text); err != nil || got != want {
			t.Errorf("%q gave %v and\n%s", text, err, got)
		}
	}
}

func TestNamesStayText(t *testing.T) {
	for _, name := range []string{"Eval.King", "null", "1e5", "a: b", "x}#[", "*star", `back\slash`, "棋子"} {
		text, _ := convertText(t, name+",1,0,2,1,0.002")
		if config, err := load(t, text); err != nil || config.Space[0].Name != name {
			t.Errorf("%q gave %v, %v", name, config.Space, err)
		}
	}
}

func TestMistakes(t *testing.T) {
	for text, want := range map[string]string{
		"":                                      "in.txt: not an irace",
		"game: 2048":                            "in.txt: not an irace",
		"a,1,0,2,1,1\na,1,0,2,1,1":              `in.txt:2: parameter "a" is there twice`,
		"a,1,2,0,1,1":                           "minimum above its maximum",
		"a,3,0,2,1,1":                           "starts outside its bounds",
		"a,1,0,nan,1,1":                         `"nan" is not a finite number`,
		"a,0,5,0,1,1,1":                         "decimal comma",
		"a;0,5;0;1;1;1":                         "decimal comma",
		"a,1,0,2,1,1\nb,1,0":                    "in.txt:2: expected",
		"a, int, 0.5, 0.2, 0.8, 1, 1":           "none lies within its bounds",
		"a,1,0,2,5,1,0.002":                     "decimal comma",
		"a,1,0,2,1,0.002\nb,1,0,2,5,0.5,0.002":  "in.txt:2: expected",
		"Script ./play\n#LinearParameter p 0 1": "has no parameter",
		`{"a": {"value": 1, "min_value": 0}}`:   `in.txt:1: parameter "a" needs a number as its max_value`,
		`{"a": {"value": 1, "min_value": 0, "max_value": 2}`: "in.txt:1: ",
		`x "" i (0, 2.5)`:                          "its bounds are not",
		`x "" c (a, a)`:                            `the value "a" is there twice`,
		`x "" r (0, 1) | z > 1`:                    `in.txt:1: "z" is not a parameter`,
		"x \"\" r (0, y)\ny \"\" r (0, 1) | x > 0": "depends on itself",
		"x \"\" r (-1, 1)\ny \"\" r (0, 1 / x)":    "no finite bounds",
		"x \"\" r (0, 1)\n[forbidden]\n\ny > 0":    `in.txt:4: "y" is not a parameter`,
		"x \"\" r (0, 1)\n[forbidden]\nx >= 0":     "no start was found",
		"x \"\" r (0, 1)\n[global]\ndigits = 0":    "digits must be from 1 to 15",
		"GammaParameter g 0 1":                     "log scale",
		"LinearParameter p 0":                      "needs a name, a minimum and a maximum",
		`x "-x" r (0,5, 1)`:                        "a range is two numbers",
		"x \"-x\" r (0, 1)\ny \"-y\" q (0,1)":      "in.txt:2: expected an irace parameter",
		`x "-x" c (a)`:                             "has no parameter to tune",
		"maxExperiments = 5":                       "its parameter file cannot be read",
	} {
		if _, err := convertText(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", text, err, want)
		}
	}
}

func TestTooManyParameters(t *testing.T) {
	var text strings.Builder
	for i := range 10_001 {
		fmt.Fprintf(&text, "LinearParameter p%d 0 1\n", i)
	}
	if _, err := convertText(t, text.String()); err == nil || !strings.Contains(err.Error(), "more than the limit") {
		t.Errorf("got %v", err)
	}
}

// pastALimit is a complaint about a value, which the config's own checks judge.
var pastALimit = regexp.MustCompile(`\d: (seed|budget\.games|program\.timeout): |limit of|too wide|a weight's name is`)

// FuzzConvert checks that whatever is converted is a config that loads.
func FuzzConvert(f *testing.F) {
	for _, sample := range samples {
		f.Add(read(f, sample))
	}
	f.Fuzz(func(t *testing.T, text string) {
		config, err := convertText(t, text)
		if err != nil {
			return
		}
		if _, err := load(t, config); err != nil && !pastALimit.MatchString(err.Error()) {
			t.Errorf("%v in\n%s", err, config)
		}
	})
}
