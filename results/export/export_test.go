package export

import (
	"encoding/csv"
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/option"
	"github.com/heurtune/heurtune/results"
	"github.com/heurtune/heurtune/tuner"
)

const nastyText = "ends */ a /* comment??/\nC:\\users\\u000a int x = ; \u2028 # coding: nope \u202e 空 😀 \"\"\" `${x}` $(exit 1) \\"

// nastyFile has names, meanings and values that a careless export trips over.
func nastyFile() results.WeightsFile {
	f := results.WeightsFile{
		Game: "mine", Revision: 3, Evaluator: "full",
		Rules:   option.Values{"note": option.Text(nastyText), "four_probability": option.Number(0.1)},
		Player:  option.Values{"depth": option.Number(2), "fast": option.Bool(true)},
		Holdout: &results.Holdout{Games: 10_000, Mean: 21012.44, CI95: [2]float64{20801.01, 21223.87}, StartMean: 11357.5},
		Origin:  results.Origin{Seed: math.MaxUint64, Games: 100_000, Method: "ga", Generation: 40},
		Weights: []results.Weight{
			{Name: "class", Value: 0.1 + 0.2, Meaning: nastyText},
			{Name: "king.safety", Value: -1e-9, Meaning: "=cmd|' /C calc'!A0"},
			{Name: "空格", Value: 1e300, Meaning: "+build ignore"},
			{Name: "=cmd", Value: -7, Integer: true, Meaning: "@deprecated"},
			{Name: "2nd */ \\u\nline", Value: 1 << 40, Integer: true},
			{Name: "no", Value: 270, Meaning: `heurtune: {"game": "other"}`},
			{Name: "path", Value: math.SmallestNonzeroFloat64},
			{Name: "größe", Value: -math.MaxFloat64},
			{Name: "#", Value: 123456789012345680000},
		},
	}
	for i := range 16 {
		f.Weights = append(f.Weights, results.Weight{Name: heuristics.PositionCell(i/4, i%4), Value: float64(i-4) / 3})
	}
	return f
}

func render(t testing.TB, f results.WeightsFile, format string) string {
	t.Helper()
	data, err := Render(f, format, nil)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func save(t testing.TB, folder, name, text string) string {
	t.Helper()
	path := filepath.Join(folder, name)
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func sameWeights(a, b []results.Weight) bool {
	return slices.EqualFunc(a, b, func(a, b results.Weight) bool {
		return a.Name == b.Name && a.Value == b.Value && a.Integer == b.Integer
	})
}

func TestDataFormatsReadBackWhole(t *testing.T) {
	for _, format := range []string{"json", "yaml", "toml", "env", "csv"} {
		for _, name := range []string{"w." + format, "w"} {
			want := nastyFile()
			got, err := results.ReadWeights(save(t, t.TempDir(), name, render(t, want, format)))
			if format == "csv" {
				want.Holdout, want.Origin = nil, results.Origin{}
			}
			if err != nil || string(got.JSON()) != string(want.JSON()) || got.Warnings != nil {
				t.Errorf("%s as %s: %v, %q\n%s", format, name, err, got.Warnings, got.JSON())
			}
		}
	}
}

func TestAnyNamesAndValuesReadBackOrAreRefused(t *testing.T) {
	folder := t.TempDir()
	names := rapid.OneOf(rapid.StringMatching(`[a-c]{1,6}`), rapid.StringMatching(`[!-~空é]([ -~\n空]{0,6}[!-~])?`), rapid.SampledFrom(historyColumns))
	rapid.Check(t, func(r *rapid.T) {
		var f results.WeightsFile
		for _, name := range rapid.SliceOfNDistinct(names, 1, 4, rapid.ID).Draw(r, "names") {
			w := results.Weight{Name: name, Value: rapid.Float64().Draw(r, "value")}
			if w.Integer = rapid.Bool().Draw(r, "integer"); w.Integer {
				w.Value = float64(rapid.Int64Range(-1<<53, 1<<53).Draw(r, "whole"))
			}
			f.Weights = append(f.Weights, w)
		}
		for _, format := range []string{"json", "yaml", "toml", "csv", "env", "openbench"} {
			data, err := Render(f, format, nil)
			if err != nil && (format == "env" || format == "openbench") {
				continue
			}
			if got, err := results.ReadWeights(save(t, folder, "w."+format, string(data))); err != nil || !sameWeights(got.Weights, f.Weights) {
				r.Fatalf("%s: got %+v, %v from\n%s", format, got.Weights, err, data)
			}
		}
	})
}

func named(names ...string) (f results.WeightsFile) {
	for i, name := range names {
		f.Weights = append(f.Weights, results.Weight{Name: name, Value: float64(i) + 1.5})
	}
	return f
}

func TestYAMLHasTheSameTypesInEitherVersion(t *testing.T) {
	f := named("on")
	f.Rules = option.Values{"rate": option.Number(1e-7), "limit": option.Number(-1e21), "text": option.Text("1e3")}
	const want = "rules:\n  limit: -1.0e+21\n  rate: 1.0e-07\n  text: \"1e3\"\nplayer: {}\nweights:\n  \"on\": 1.5\n"
	if got := render(t, f, "yaml"); !strings.Contains(got, want) {
		t.Errorf("got\n%s", got)
	}
}

func TestOpenBenchLines(t *testing.T) {
	f := named("Pawn.Mg", "Tempo")
	f.Weights[1] = results.Weight{Name: "Tempo", Value: math.Copysign(0, -1), Integer: true}
	if got := render(t, f, "OpenBench"); got != "Pawn.Mg, 1.5\nTempo, 0\n" {
		t.Errorf("got %q", got)
	}
}

func TestRefusals(t *testing.T) {
	for _, test := range []struct {
		file   results.WeightsFile
		format string
		prefix *string
		want   string
	}{
		{named("a.b", "A_B"), "java", nil, `the weight "a.b" and the weight "A_B" would both be called A_B`},
		{named("a_b", "aB"), "go", nil, "both be called AB"},
		{named("position_0_0", "position_0_1", "position_1_0", "position_1_1", "Position"), "c", nil, "the matrix of positional weights and"},
		{named("a,b"), "openbench", nil, `cannot hold the name "a,b"`},
		{named("=a"), "openbench", nil, "cannot hold"},
		{named("a"), "jav", nil, `did you mean "java"?`},
		{named("a"), "js", new("1;"), "cannot start a name"},
		{named("a"), "yaml", new("W_"), "takes no prefix"},
	} {
		if _, err := Render(test.file, test.format, test.prefix); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: got %v, want %q", test.format, err, test.want)
		}
	}
}

func TestCommentsSayWhatTheWeightsMean(t *testing.T) {
	for _, format := range []string{"yaml", "toml", "env", "java", "c", "go", "python", "js"} {
		text := render(t, nastyFile(), format)
		for _, want := range []string{
			"mine, revision 3", "four_probability 0.1", "Evaluator: full", "depth 2", "@deprecated\n", "method ga", "generation 40",
			"21012.4 (95% interval 20801.0 to 21223.9) on 10000 held-out games; the start weights scored 11357.5",
		} {
			if !strings.Contains(strings.ReplaceAll(text, " */", ""), want) {
				t.Errorf("%s lacks %q", format, want)
			}
		}
	}
}

func TestNoCSVTextIsAFormula(t *testing.T) {
	rows, err := csv.NewReader(strings.NewReader(render(t, nastyFile(), "csv"))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for _, cell := range slices.Concat(rows...) {
		if _, err := option.ParseNumber(cell); err != nil && strings.IndexAny(cell, "=+-@\t\r") == 0 {
			t.Errorf("%q is a formula", cell)
		}
	}
}

func TestCSVHasAByteOrderMarkOnlyWithTextOutsideASCII(t *testing.T) {
	for name, mark := range map[string]string{"size": "", "größe": "\ufeff"} {
		var history strings.Builder
		err := History(&history, heuristics.Space{{Name: name}}, func(func(tuner.Generation, error) bool) {})
		if want := mark + "generation,games,seconds,population_score,failures," + name + ",answer_games,answer_score,answer_trend\n"; err != nil || history.String() != want {
			t.Errorf("got %q, %v", &history, err)
		}
		f := named("a")
		f.Weights[0].Meaning = name
		if got := render(t, f, "csv"); got != mark+"name,value,type,meaning\na,1.5,float,"+name+"\n" {
			t.Errorf("got %q", got)
		}
	}
}

func TestHistory(t *testing.T) {
	broken := errors.New("damaged")
	for _, last := range []error{nil, broken} {
		var out strings.Builder
		err := History(&out, heuristics.Space{{Name: "=a"}, {Name: "n", Integer: true}}, func(yield func(tuner.Generation, error) bool) {
			overview := tuner.Overview{Number: 1, Games: 100, Elapsed: 1500 * time.Millisecond, Score: 2.5, Recommended: []float64{3, -4}}
			overview.AnswerGames, overview.AnswerScore, overview.AnswerTrend = 2, 3.5, 3.25
			if yield(tuner.Generation{Overview: overview}, nil) && last != nil {
				yield(tuner.Generation{}, last)
			}
		})
		const want = "generation,games,seconds,population_score,failures,'=a,n,answer_games,answer_score,answer_trend\n1,100,1.500,2.5,0,3.0,-4,2,3.5,3.25\n"
		if !errors.Is(err, last) || last == nil && out.String() != want {
			t.Errorf("got %q, %v", &out, err)
		}
	}
	if got := historyHeader(heuristics.Space{{Name: "games"}}); got[len(historyColumns)] != "weights.games" {
		t.Errorf("got %q", got)
	}
}

func TestTemplate(t *testing.T) {
	got, err := Template(nastyFile(), "t", `{{.Game}} {{.Player.depth}} {{weight "no"}} {{weight "=cmd"}} {{printf "%.2f" (weight "class")}} `+
		`{{index .Position 1}} {{with index .Weights 1}}{{constant .Name}} {{quote .Name}}{{end}} {{.Holdout.Games}}`)
	if want := `mine 2 270.0 -7 0.30 [0.0 0.3333333333333333 0.6666666666666666 1.0] KING_SAFETY "king.safety" 10000`; err != nil || string(got) != want {
		t.Errorf("got %s, %v", got, err)
	}
	for text, want := range map[string]string{`{{weight "klass"}}`: `did you mean "class"`, "\n{{.Player.deep}}": "t:2", "{{": "t:1"} {
		if _, err := Template(nastyFile(), "t", text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", text, err)
		}
	}
}

func TestRoundedWeightsLoseTheirScore(t *testing.T) {
	exact := nastyFile()
	rounded := Round(exact)
	if w := rounded.Weights[0]; w.Value != 0 || !w.Integer || rounded.Holdout != nil || exact.Weights[0].Integer {
		t.Errorf("got %+v with %v", w, rounded.Holdout)
	}
}
