package export

import (
	"bytes"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/results"
)

// edit marks an expected change in a test's source: «old→new».
var edit = regexp.MustCompile(`«(.*?)→(.*?)»`)

func beforeAndAfter(marked string) (before, after string) {
	return edit.ReplaceAllString(marked, "$1"), edit.ReplaceAllString(marked, "$2")
}

func checkInto(t *testing.T, f results.WeightsFile, target Target, marked string) Patch {
	t.Helper()
	before, want := beforeAndAfter(marked)
	patch, err := Into([]byte(before), f, target)
	if err != nil || string(patch.Data) != want {
		t.Errorf("%s: %q\ngot %q, %v", target.Path, marked, patch.Data, err)
	}
	return patch
}

func checkRefused(t *testing.T, f results.WeightsFile, target Target, source, want string) {
	t.Helper()
	if patch, err := Into([]byte(source), f, target); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("%s: %q\ngot %q, %v; want %q", target.Path, source, patch.Data, err, want)
	}
}

func one(value float64) results.WeightsFile {
	return results.WeightsFile{Weights: []results.Weight{{Name: "w_a", Value: value}}}
}

func positional() (f results.WeightsFile) {
	for i := range 16 {
		f.Weights = append(f.Weights, results.Weight{Name: heuristics.PositionCell(i/4, i%4), Value: float64(i - 1), Integer: true})
	}
	return f
}

// Each source gets -2.5 for w_a.
var patchable = [][2]string{
	{"a.c", "// w_a = 1\n/* w_a = 2\n*/ double w_ab = 3, xw_a = 4, W_A = «5→-2.5»; char *s = \"\\\" w_a = 6\";"},
	{"a.c", "// continued \\\r\nw_a = 1;\r\n#  define W_A («- 3→-2.5») // note\r\n#define F(w_a) 2\r\n"},
	{"a.h", "#if 0\n#if X\n#endif\n#define W_A 1\n#else\n#define W_A \\\n «2.0f→-2.5f»\n#endif\n"},
	{"a.cpp", `auto s = R"x()" w_a = 1;)x"; int n = 1'000; constexpr long double w_a{«1.0L→-2.5L»};`},
	{"a.cpp", "double b = (int) 3.0, c[2] = {1, 2},\n  w_a = «+1e3→-2.5»;\nint f() { return w_a == 1 || w_a >= 2 ? w_a : 3; b += w_a; b++ + w_a; b - -w_a; }"},
	{"a.c", "struct W { double w_a; int b; };\nstruct W w = { .b = 1, .w_a = «2→-2.5» };"},
	{"a.c", "double W_A = «1→-2.5»; void f() { int w_a = count(); switch (x) { case w_a: 3; } }"},
	{"A.JAVA", "String s = \"\"\"\n w_a = 1;\n\"\"\"; static final\nfloat W_A = «3→-2.5f»;"},
	{"a.cs", `string s = @"\"" w_a = 1 \"; const decimal WA = «1m→-2.5m»;`},
	{"a.kt", "/* /* */ val w_a = 1 */ const val W_A: Double = «1.0→-2.5»"},
	{"a.go", "var s = `\nw_a = 1\\`\nconst (\n\tb = 1\n\tWA float64 = «2→-2.5»\n)"},
	{"a.go", "type W struct {\n\tWA float64\n}\nvar w = W{B: 1, WA: «2→-2.5»}"},
	{"a.go", "const wA = «2→-2.5»\n"},
	{"a.rs", `fn f<'a>(s: &'a str) { let c = '"'; r#"" w_a = 1"#; } const W_A: f32 = «1_f32→-2.5_f32»;`},
	{"a.py", "'''\nw_a = 1\n'''\n# w_a = 2\nx = 7 // 2; W_A: float = «3→-2.5»  # it's\ny = z[w_a:2]\n"},
	{"a.py", "def __init__(self, b, w_a=«1→-2.5»):\n    self.w_a = w_a\n"},
	{"a.py", "W = {'b': 1, 'w_a': «.5→-2.5»}"},
	{"a.py", "W[\"w_a\"] = «1→-2.5»\n-x"},
	{"a.mjs", "const r = /[/]'w_a = 1/, s = `\nw_a = 2`, w = {b: 1 / 2, w_a: «3→-2.5», c: 4 / 2}"},
	{"a.ts", "export const wA: number = «1→-2.5» as const\n"},
	{"a.php", "<?php # $w_a = 1;\n$w = ['w_a' => «2→-2.5»];"},
	{"a.lua", "--[[\nw_a = 1\n]] local w_a = «2→-2.5» -- w_a = 3"},
	{"a.rb", "=begin\nw_a = 1\n=end\nW_A = «2→-2.5»"},
	{"a.R", "w.a <- «1→-2.5» # w_a = 2"},
	{"a.json", `{"note": "w_a: 1", "url": "//", "w_a":«2→-2.5»}`},
	{"a.yaml", "title: Bob's bot\nnote: |\n  w_a: 1\n\n  w_a: 2\nmax-w_a: 3\nbot:\n  - w-a: «4→-2.5» # w_a: 5\n  - 6\n"},
	{"a.toml", "s = '''\nw_a = 1\n'''\n[bot]\nw.a = «2→-2.5»\n"},
	{"a.ini", "; w_a = 1\nW_A = «2→-2.5» ; note\n"},
	{"a.sh", "cat <<END\nW_A=1\nEND\nexport W_A=\"«2→-2.5»\"\n"},
	{"a.cpp", "struct P { double b, w_a; P() : b{1}, w_a(«2→-2.5»)\n{ f(g(), w_a(3), 4); } };"},
	{"a.dart", "final s = '''\nw_a = 1\n'''; // w_a = 2\nconst double wA = «3→-2.5»;"},
	{"a.gd", "# w_a = 1\nvar s = \"\"\"\nw_a = 2\"\"\"\nconst W_A: float = «3→-2.5»\n"},
	{"a.groovy", "def s = '''\nw_a = 1''' /* w_a = 2 */\nstatic final double W_A = «3→-2.5»\nprintln s"},
	{"a.hs", "{- {- -} w_a = 1 -}\nw_a :: Double -- w_a = 2\nw_a = «3→-2.5»\nf x' = x' * w_a"},
	{"a.jl", "#= #= =# w_a = 1 =#\nconst W_A::Float64 = «3→-2.5» # w_a = 2\ny = x' * W_A"},
	{"a.m", "%{\nw_a = 1\n%}\ny = x'; % w_a = 2\nw_a = «3→-2.5»; s = 'w_a = 4';"},
	{"a.pas", "{ W_A = 1 } (* W_A = 2 *)\nconst S = 'C:\\'; W_A: Double = «3→-2.5»;"},
	{"a.scala", "val s = \"\"\"\nw_a = 1\\\"\"\"\nval wA: Float = «3→-2.5f» // w_a = 2"},
	{"a.swift", "/* /* */ let wA = 1 */\nstatic let wA: Double = «3→-2.5»\nlet s = \"wA = 2\""},
	{"a.zig", "const s =\n    \\\\ w_a = 1\n;\npub const w_a: f64 = «3→-2.5»; // w_a = 2"},
	{".env", "# W_A=1\nW_A=«2→-2.5»\n"},
	{"Makefile", "# W_A = 1\nW_A := «2→-2.5»\n"},
	{"a.c", "\ufeffdouble w_a = -25e-1;"},
}

func TestOnlyTheNumberChanges(t *testing.T) {
	for _, test := range patchable {
		checkInto(t, one(-2.5), Target{Path: test[0]}, test[1])
	}
}

func TestAWholeValueKeepsTheLiteralsStyle(t *testing.T) {
	for _, source := range []string{"long w_a = «1L→7L»;", "double w_a = «1.5→7.0»;", "float w_a = «1.f→7.0f»;", "#define W_A «1u→7u»", "int w_a = «010→7»;"} {
		checkInto(t, one(7), Target{Path: "a.c"}, source)
	}
	checkInto(t, one(3e9), Target{Path: "A.java"}, "long w_a = «1→3000000000L»;")
}

func TestWhatCannotBePatchedIsNamed(t *testing.T) {
	const integer, expression = "a fraction would land in an integer declaration", "not a plain number"
	for _, test := range [][3]string{
		{"a.c", "// w_a = 1", "a.c is unchanged: found no number for w_a"},
		{"a.c", "struct S { unsigned b: 1, w_a: 4; };", "found no number"},
		{"a.c", "double MY_W_A = 1;", "try --prefix MY_"},
		{"a.c", "double w_a = 1;\ndouble W_A = 2;", "w_a on line 1, W_A on line 2"},
		{"a.c", "double W_A = 2 * 3;\ndouble w_a = 1;", "ambiguous"},
		{"a.c", "double w_a = 2 * 3;", "is set to `2 * 3`"},
		{"a.c", "double w_a = 2\n  * 3;", expression},
		{"a.c", "double w_a = (2) + 1;", expression},
		{"a.c", "#define W_A 1 << 3", expression},
		{"a.c", "double w_a = BASE;", expression},
		{"a.c", "double w_a = 10_km;", expression},
		{"a.yaml", "w_a: 1,5", expression},
		{"a.yaml", "w_a: 30 s", expression},
		{"a.py", "w_a = 1 if x else 2", expression},
		{"a.py", "w_a = [1, 2]", "is a list"},
		{"a.py", "b, w_a = 1, 2", "shares its assignment"},
		{"a.py", "b = w_a = 1", "shares its assignment"},
		{"a.go", "func f() {\n\tb, w_a := 1.0, 2.0\n}", "shares its assignment"},
		{"a.go", "const (\n\tb, w_a float64 = 1, 2\n)", "found no number"},
		{"a.c", "static const int W_A = 1;", "W_A (line 1, int) would get -2.5"},
		{"a.c", "int b = 1,\n w_a = 2.0;", integer},
		{"a.c", "double f(double b = 1, uint8_t w_a = 2);", integer},
		{"a.c", "enum { B = 1, W_A = 20 };", integer},
		{"a.c", "int w_a;\nvoid f() { w_a = 2.0; }", integer},
		{"a.cpp", "auto w_a = 1;", integer},
		{"a.cpp", "Value w_a = 1;", integer},
		{"a.c", "#define W_A 1L", integer},
		{"a.cpp", "struct P { int w_a; P() : w_a(1) {} };", integer},
		{"a.hs", "w_a :: Int\nw_a = 1", integer},
		{"a.jl", "w_a::Int64 = 1", integer},
		{"a.pas", "const W_A = 1;", integer},
		{"a.swift", "let wA = 1", integer},
		{"a.zig", "const w_a: i32 = 1;", integer},
		{"a.go", "var w_a = 1", integer},
		{"a.go", "const w_a int = 1", integer},
		{"a.rs", "const W_A: i64 = 1;", integer},
		{"a.py", "w_a: Final[int] = 1", integer},
		{"a.js", "const w_a = 1n;", integer},
	} {
		checkRefused(t, one(-2.5), Target{Path: test[0]}, test[1], test[2])
	}
	for source, value := range map[string]float64{"unsigned long int w_a = 1;": -1, "short w_a = 1;": 40_000, "float w_a = 1;": 1e39} {
		checkRefused(t, one(value), Target{Path: "a.c"}, source, "outside the range")
	}
}

func TestRoundingTouchesOnlyIntegerDeclarations(t *testing.T) {
	patch := checkInto(t, named("a", "b"), Target{Path: "a.c", Round: true}, "int a = «0→2»; double b = «0→2.5»;")
	if got := valuesOf(patch.Weights); len(got) != 2 || got[0] != 2 || got[1] != 2.5 {
		t.Errorf("the patch claims to hold %v", got)
	}
}

func TestLostPrecisionAndNewFractionsAreWarnedOf(t *testing.T) {
	for source, want := range map[string]string{"float w_a = «1→0.1»;": "7 digits", "#define W_A «1→0.1»": "rely on integers", "#define W_A «1.0→0.1»": ""} {
		got := strings.Join(checkInto(t, one(0.1), Target{Path: "a.c"}, source).Warnings, "")
		if !strings.Contains(got, want) || (got == "") != (want == "") {
			t.Errorf("%s: got %q", source, got)
		}
	}
}

func TestNamesCanBeGivenAndSkipped(t *testing.T) {
	f := named("king.safety", "safety", "空格")
	checkInto(t, f, Target{Path: "a.py"}, "c.king.safety = «0→1.5»\nsafety = «0→2.5»\n空格 = «0→3.5»")
	checkInto(t, f, Target{Path: "a.py", Names: map[string]string{"SAFETY": "S"}, Skip: []string{"空格"}}, "KING_SAFETY = «0→1.5»\nS = «0→2.5»\ns = 0")
	checkInto(t, one(-2.5), Target{Path: "a.py", Names: map[string]string{"w_a": "w"}}, "w = «1→-2.5»\nself.w = 2")
	checkRefused(t, f, Target{Path: "a.py", Skip: []string{"safety2"}}, "", `did you mean "safety"`)
}

// rows returns a marked 4x4 literal of nines.
func rows(opening, closing, between string) string {
	var lines []string
	for _, row := range [][4]string{{"-1", "0", "1", "2"}, {"3", "4", "5", "6"}, {"7", "8", "9", "10"}, {"11", "12", "13", "14"}} {
		lines = append(lines, opening+"«9→"+strings.Join(row[:], "», «9→")+"»"+closing)
	}
	return strings.Join(lines, between)
}

func TestMatrices(t *testing.T) {
	braces, brackets := rows("{", "}", ",\n"), rows("[", "]", ",\n")
	other, _ := beforeAndAfter(braces)
	for _, test := range [][2]string{
		{"a.cpp", "int other[2][2] = {{1, 2}, {3, 4}}; int weight[N][N] =\n{" + braces + ",};"},
		{"a.cpp", "int other[4][4] = {" + other + "}; int POSITION[4][4] {" + braces + "};"},
		{"a.cpp", "std::array<std::array<int, 4>, 4> w = {{" + rows("{{", "}}", ",") + "}};"},
		{"a.c", "int w[4][4] = {" + rows("", "", ",") + "};"},
		{"a.java", "int[][] w = new int[][] {" + braces + "};"},
		{"a.cs", "int[,] w = new int[4, 4]\n{" + braces + "};"},
		{"a.kt", "val w = arrayOf(\n" + rows("intArrayOf(", ")", ",\n") + ")"},
		{"a.go", "var w = [4][4]float64{\n" + braces + ",\n}\n"},
		{"a.rs", "const W: [[i32; 4]; 4] = [" + brackets + "];"},
		{"a.py", "W = np.array([" + brackets + "], dtype=int)\n"},
		{"a.py", "position = (" + rows("", "", ",") + ")"},
		{"a.json", `{"grid": [` + brackets + "]}"},
		{"a.yaml", "grid:\n" + rows("  - [", "]", "\n") + "\nb: 1"},
	} {
		checkInto(t, positional(), Target{Path: test[0]}, test[1])
	}
	two := "int a[4][4] = {" + other + "}, b[4][4] = {" + braces + "};"
	checkInto(t, positional(), Target{Path: "a.c", Names: map[string]string{"position": "b"}}, two)
	two, _ = beforeAndAfter(two)
	checkRefused(t, positional(), Target{Path: "a.c"}, two, "a on line 1, b on line 4; choose with --name position=NAME")
	checkRefused(t, positional(), Target{Path: "a.c"}, "int w[4][4] = {"+strings.Replace(other, "9", "1 << 3", 1)+"};", "found no 4x4 literal")
	checkRefused(t, positional(), Target{Path: "a.py"}, "w = np.array(["+strings.NewReplacer("{", "[", "}", "]").Replace(other)+"]).T", "found no 4x4 literal")
	fraction := positional()
	fraction.Weights[6] = results.Weight{Name: "position_1_2", Value: 0.5}
	checkRefused(t, fraction, Target{Path: "a.c"}, "int w[4][4] = {"+other+"};", "w[1][2] (line 2, int) would get 0.5")
}

func TestAnExportCanBePatchedIntoAnother(t *testing.T) {
	old, tuned := nastyFile(), nastyFile()
	for _, f := range []*results.WeightsFile{&old, &tuned} {
		f.Weights = append(f.Weights[:2], f.Weights[9:]...)
	}
	for i := range tuned.Weights {
		tuned.Weights[i].Value = float64(i)/7 - 1
	}
	for format, prefix := range map[string]string{"java": "", "h": "WEIGHT_", "go": "", "py": "", "js": "", "env": "", "yaml": "", "toml": "", "json": ""} {
		target := Target{Path: "w." + format, Prefix: prefix}
		if patch, err := Into([]byte(render(t, old, format)), tuned, target); err != nil || string(patch.Data) != render(t, tuned, format) {
			t.Errorf("%s: %v\n%s", format, err, patch.Data)
		}
	}
}

func TestEveryEncodingIsKept(t *testing.T) {
	for text, encoder := range map[string]encoding.Encoding{
		"\ufeff// 😀 权重\r\n":         unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
		"// 😀\r":                    unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
		"// 权重 乗\n":                 simplifiedchinese.GBK, // the last byte is a backslash
		`char *s = "表"; `:           japanese.ShiftJIS,     // likewise
		`char *s = "café\" "; /**/`: charmap.Windows1252,
	} {
		before, after := beforeAndAfter(text + "double w_a = «1→-2.5»; // end")
		data, _ := encoder.NewEncoder().Bytes([]byte(before))
		want, _ := encoder.NewEncoder().Bytes([]byte(after))
		if patch, err := Into(data, one(-2.5), Target{Path: "a.c"}); err != nil || !bytes.Equal(patch.Data, want) {
			t.Errorf("%q: got %q, %v", text, patch.Data, err)
		}
	}
}

// A patched file holds the weights, so a second patch must change nothing.
func FuzzInto(f *testing.F) {
	for _, test := range patchable {
		before, _ := beforeAndAfter(test[1])
		f.Add(test[0], []byte(before))
	}
	f.Fuzz(func(t *testing.T, path string, data []byte) {
		patch, err := Into(data, one(-2.5), Target{Path: path})
		if err != nil {
			return
		}
		if again, err := Into(patch.Data, one(-2.5), Target{Path: path}); err != nil || !bytes.Equal(again.Data, patch.Data) {
			t.Fatalf("%q became %q, and then %q, %v", data, patch.Data, again.Data, err)
		}
	})
}
