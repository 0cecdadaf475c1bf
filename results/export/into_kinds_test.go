package export

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/results"
)

// counting marks each ? as a 9 that becomes the next number from 11.
func counting(source string) string {
	n := 10
	return regexp.MustCompile(`\?`).ReplaceAllStringFunc(source, func(string) string { n++; return "«9→" + strconv.Itoa(n) + "»" })
}

func oneTable(shape ...int) results.WeightsFile {
	return fileOf(tableOf(shaped("w_a", shape...), 11, true))
}

func TestATableGoesIntoTheArrayOfItsNameAndShape(t *testing.T) {
	for _, test := range []struct {
		shape        []int
		path, source string
	}{
		{[]int{2, 2, 2}, "a.c", "int b[2][2][2] = {0}; int W_A[2][2][2] = {{{?, ?}, {?, ?}}, /* 1 */ {{?, ?}, {?, ?},},};"},
		{[]int{2, 2, 2}, "a.c", "int w_a[2][4] = {{?, ?, ?, ?}, {?, ?, ?, ?}};"},
		{[]int{2, 2, 2}, "a.cs", "int[,,] wA = new int[2, 2, 2] {{{?, ?}, {?, ?}}, {{?, ?}, {?, ?}}};"},
		{[]int{2, 2, 2}, "a.py", "W_A = np.array([[[?, ?], [?, ?]], [[?, ?], [?, ?]]], dtype=np.dtype('i'))"},
		{[]int{2, 2, 2}, "a.kt", "val wA = arrayOf(arrayOf(intArrayOf(?, ?), intArrayOf(?, ?)), arrayOf(intArrayOf(?, ?), intArrayOf(?, ?)))"},
		{[]int{2, 2, 2}, "a.yaml", "w_a:\n- - [?, ?]\n  - [?, ?]\n- - - ?\n    - ?\n  - - ?\n    - ?\nb: 1"},
		{[]int{2, 3}, "a.rs", "static W_A: [i32; 6] = [?, ?, ?,\n?, ?, ?];"},
		{[]int{3, 2}, "a.cpp", "constexpr Score W_A[] = {S(?, ?), S(?, ?), S(?, ?)};"},
		{[]int{2, 2}, "a.swift", "let wA: [[Int]] = [[?, ?], [?, ?]]"},
		{[]int{2, 2}, "a.env", "W_A_0_0=?\nW_A_0_1=?\nW_A_1_0=?\nW_A_1_1=?\n"},
		{[]int{2, 1}, "a.js", "const wA = [[?], [?]];"},
		{[]int{2}, "a.go", "var wA = [...]int{?, ?}\n"},
		{[]int{2}, "a.dart", "const wA = <int>[?, ?];"},
		{[]int{2}, "a.yaml", "- w_a:\n  - ?\n  - ?\n- 3"},
		{[]int{1}, "a.py", "w_a = [?]"},
		{[]int{1}, "a.c", "int w_a[1] = {?};"},
		{[]int{heuristics.MaxWeights}, "a.json", `{"w_a": [` + strings.Repeat("?, ", heuristics.MaxWeights-1) + "?]}"},
	} {
		checkInto(t, oneTable(test.shape...), Target{Path: test.path}, counting(test.source))
	}
	checkInto(t, oneTable(2), Target{Path: "a.py", Names: map[string]string{"w_a": "b"}, Skip: []string{"w_a[1]"}}, counting("w_a = [1, 2]\nb = [?, 9]"))
}

func TestAnArrayThatDoesNotFitIsNamed(t *testing.T) {
	const irregular = "which is not a regular array"
	for source, want := range map[string]string{
		"w_a = [[1, 2], [3, 4], [5, 6]]":                         "found no 2x3 literal of plain numbers for the table w_a (w_a on line 1 is 3x2)",
		"w_a = [1, 2, 3, 4, 5]":                                  "has 5 numbers, not 6",
		"w_a = 1":                                                "is one number",
		"w_a = [[1, 2, 3], [4, 5]]":                              irregular,
		"w_a = [[1, 2, 3], [4, 5, x]]":                           irregular,
		"w_a = [[1, 2, 3], [4, 5, f(6)]]":                        irregular,
		"w_a = [[1, 2, 3, 4, 5, 6], [x]]":                        irregular,
		"w_a = f([1, 2, 3, 4, 5, 6] * 2)":                        irregular,
		"b = [[1, 2, 3], [4, 5, 6]]":                             "name it with --name w_a=b",
		"w_a = [1, 2, 3, 4, 5, 6]\nw_a[0] = 1":                   "is changed on line 2",
		"w_a = [1, 2, 3, 4, 5, 6]\nW_A = [[1, 2, 3], [4, 5, 6]]": "ambiguous",
	} {
		checkRefused(t, oneTable(2, 3), Target{Path: "a.py"}, source, want)
	}
	f := fileOf(oneTable(2).Weights, named("b").Weights)
	if got := checkInto(t, f, Target{Path: "a.py", Skip: []string{"w_a"}}, "b = «0→1.5»").Warnings; !strings.Contains(fmt.Sprint(got), "left out the table w_a;") {
		t.Errorf("got %q", got)
	}
}

func TestAChoiceGoesWhereItIsSafe(t *testing.T) {
	for choice, tests := range map[results.Weight][][2]string{
		textChoice("w_a", "mmas"): {
			{"a.c", `const char *W_A = "«a\"s→mmas»"; void f() { W_A = argv[1]; }`},
			{"a.c", `char w_a[5] = "«as→mmas»";`},
			{"a.h", "#define W_A \"«→mmas»\"\n"},
			{"a.py", "w_a: str = '«a→mmas»'  # w_a = 'b'"},
			{"a.rs", `const W_A: &'static str = "«as→mmas»";`},
			{"a.json", `{"w_a": "«3→mmas»"}`},
			{"a.yaml", "w_a: «ant-system→mmas» # note\nb: c"},
		},
		textChoice("w_a", "空 #1"): {{"a.yaml", `w_a: "«as→空 #1»"`}},
		textChoice("w_a", "b"):    {{"a.java", "char wA = '«a→b»';"}},
		boolChoice("w_a", true): {
			{"a.py", "w_a = «False→True»"}, {"a.go", "const wA = «false→true»\n"}, {"a.h", "#define W_A «0→1»"},
			{"a.ini", "w_a = «OFF→ON»"}, {"a.env", `W_A="«no→yes»"`},
		},
		boolChoice("w_a", false): {{"a.r", "w_a <- «TRUE→FALSE»"}, {"a.c", "int w_a = «1→0»;"}},
	} {
		for _, test := range tests {
			checkInto(t, fileOf([]results.Weight{choice}), Target{Path: test[0]}, test[1])
		}
	}
}

func TestAChoiceIsRefusedElsewhere(t *testing.T) {
	const notPlain = "is not set to a plain string or boolean"
	for choice, tests := range map[results.Weight][][3]string{
		textChoice("w_a", "mmas"): {
			{"a.c", "enum Algorithm w_a = ACS;", notPlain},
			{"a.c", "char *w_a = \"a\"\n\"s\";", notPlain},
			{"a.py", `w_a = "a" + b`, notPlain},
			{"a.js", "w_a = /as/", notPlain},
			{"a.c", "char w_a = 'a';", "does not fit its type; set it by hand, and use --skip w_a"},
			{"a.c", `char w_a[4] = "acs";`, "does not fit"},
			{"a.py", "w_a = 3", "holds a number"},
			{"a.py", "w_a = True", "holds a boolean"},
			{"a.py", "w_a = 'a'\nw_a = 'b'", "ambiguous"},
			{"a.py", "", "found no value for w_a"},
		},
		textChoice("w_a", `"; x()`): {{"a.js", `w_a = "a"`, "would need escaping"}},
		textChoice("w_a", "$(x)"):   {{"a.sh", `W_A="a"`, "would need escaping"}},
		textChoice("w_a", "a\nb"):   {{"a.py", `w_a = "a"`, "would need escaping"}},
		textChoice("w_a", "no"):     {{"a.yaml", "w_a: as", "needs quotes"}},
		textChoice("w_a", "a; x"):   {{"a.sh", "W_A=as", "needs quotes"}},
		textChoice("w_a", "é"):      {{"a.py", "w_a = 'a' # \xe9", "not Unicode"}},
		boolChoice("w_a", true):     {{"a.py", `w_a = "false"`, "holds text"}, {"a.c", "int w_a = 2;", "holds a number"}},
	} {
		for _, test := range tests {
			checkRefused(t, fileOf([]results.Weight{choice}), Target{Path: test[0]}, test[1], test[2])
		}
	}
}

func TestAnExportOfTablesAndChoicesCanBePatchedIntoAnother(t *testing.T) {
	file := func(first float64, option string, fast bool) results.WeightsFile {
		return fileOf(tableOf(shaped("cube", 2, 3, 2), first+0.5, false), tableOf(shaped("list", 40), first, true),
			[]results.Weight{textChoice("algorithm", option), boolChoice("fast", fast)})
	}
	old, tuned := file(1, "as", false), file(-20, "mmas", true)
	for format, prefix := range map[string]string{"java": "", "h": "WEIGHT_", "go": "", "py": "", "js": "", "env": "", "yaml": "", "toml": "", "json": ""} {
		target := Target{Path: "w." + format, Prefix: prefix}
		if patch, err := Into([]byte(render(t, old, format)), tuned, target); err != nil || string(patch.Data) != render(t, tuned, format) {
			t.Errorf("%s: %v\n%s", format, err, patch.Data)
		}
	}
}
