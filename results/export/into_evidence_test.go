package export

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/results"
)

func only(name string, value float64) results.WeightsFile {
	return results.WeightsFile{Weights: []results.Weight{{Name: name, Value: value}}}
}

// Each row has a file, a weight, the source, and why the weight is refused.
var lookalikes = [][4]string{
	{"a.cpp", "holes", "enum Feature { HOLES = 0, LINES = 1 };", "member of an enum"},
	{"a.c", "full", "enum { EMPTY, FULL = 1 };", "member of an enum"},
	{"a.rs", "pawn", "enum Piece { Pawn = 0, Knight = 1 }", "member of an enum"},
	{"a.py", "pawn", "class Piece(IntEnum):\n    PAWN = 1\n    KNIGHT = 2", "member of an enum"},
	{"a.py", "pawn", "PAWN = 1\ndef material(counts):\n    return counts[PAWN] * VALUES[PAWN]", "an index or a size"},
	{"a.kt", "pawn", "const val NONE = 0\nconst val PAWN = 1\nconst val KNIGHT = 2", "count up"},
	{"a.kt", "bonus_tempo", "const val BONUS_PAIR = 0\nconst val BONUS_TEMPO = 1\nconst val BONUS_ROOK = 2", "count up"},
	{"a.h", "castle", "#define CHECK 1\n#define CAPTURE 2\n#define CASTLE 4\n#define PUSH 8", "count up"},
	{"a.java", "ix_bonus", "static final int IX_BONUS = 7;", "named like an index"},
	{"a.py", "height", "HEIGHT = 20\nboard = [[0] * 10 for _ in range(HEIGHT)]", "used as a size"},
	{"a.c", "height", "#define WIDTH 10\n#define HEIGHT 20", "named like a board's size"},
	{"a.ts", "rows", "export const ROWS = 6;", "named like a board's size"},
	{"a.cs", "History[0]", "int[,] History = new int[2, 64];", "found no number"},
	{"a.ts", "score", "const LOSS: Score = -900;", "found no number"},
	{"a.go", "depth", "func f() {\n\tfor depth = 1; depth < n &&\n\t\tok; depth++ {\n\t}\n}", "counts a loop"},
	{"a.js", "score", "function f() { return {move: m, score: -900, nodes: n}; }", "among computed values"},
	{"a.c", "TEMPO_BONUS", `int f() { return !strncmp(line, "TEMPO_BONUS", 11); }`, "a call's arguments"},
	{"a.c", "knight", "void printMobility() { show(Knight, 8); }", "a call's arguments"},
	{"a.h", "all", "#define ALL 0\n#define EMPTY 0\n#define PAWN 1\n#define KNIGHT 2", "count up"},
	{"a.java", "white", "class C { static final int WHITE = 0;\n static final int BLACK = 1; }", "count up"},
	{"a.c", "height", "int HEIGHT = 20;\nvoid f() { for (int y = 0; y < HEIGHT; y++) g(); }", "bounds a loop"},
	{"a.c", "corner", "int CORNER = 12;\nint f(int b) { return b & CORNER; }", "bits"},
	{"a.c", "corner", "#define CORNER 0x81", "written as bits"},
	{"a.cpp", "empty", "const int EMPTY = 0;\nbool f(int cell) { return EMPTY == cell; }", "tested for"},
	{"a.cpp", "empty", "const int EMPTY = 0;\nchar f(int c) { switch (c) { case EMPTY: return '.'; } }", "tested for"},
	{"a.py", "empty", "EMPTY = -1.0\ndef free(cell):\n    return cell == EMPTY", "tested for"},
	{"a.py", "holes", "def f(board):\n    counts = {'holes': 0}\n    counts['holes'] += 1", "is changed on line 3"},
	{"a.js", "tiles", "var tiles = 0;\nfunction f() { draw(); }", "starts at zero"},
	{"a.c", "delay", "int delay = 30;\nvoid f() { sleep(delay); }", "in no score"},
	{"a.c", "bonus", "int f(int x) { int bonus;\n  if (x) { bonus = 5; }\n  return bonus; }", "under a condition"},
	{"a.c", "Danger", "const int Danger[2] = {30, 20};\nvoid f(Info *i, int s) { i->danger[s] = -8; }", "is a list"},
	{"a.cpp", "Mobility", "constexpr Score Mobility = S(10, 20);\nstruct Trace { int mobility = 0; };", "is a list"},
	{"a.py", "HOLES", "HOLES = -SCALE * 4\ndef summary(holes=0):\n    return holes", "not a plain number"},
	{"a.go", "Knight", "const (\n\tKnight = 300\n\tBishop\n)", "also sets Bishop"},
	{"a.h", "cost", "PARAM(cost, 0, 100, 40)", "several numbers"},
}

func TestWhatOnlySharesAWeightsNameIsRefused(t *testing.T) {
	for _, test := range lookalikes {
		checkRefused(t, only(test[1], 45), Target{Path: test[0]}, test[2], test[3])
	}
}

// Each row has a file, a weight, and the source, in which the weight gets 45.
var reachable = [][3]string{
	{"a.go", "Values[1]", "var Values = [3]int{100, «300→45», 500}"},
	{"a.go", "holes", "type W struct{ Holes, Lines float64 }\nvar start = W{Holes: «4→45»}"},
	{"a.cpp", "holes", "struct W { double holes = «0→45»; };\ndouble score(W w, int n) { return w.holes * n; }"},
	{"a.c", "Doubled[1]", "const int Doubled = S(-10, «-40→45»);"},
	{"a.c", "Mobility[1][0]", "const int Mobility[] = {S(1, 2), S(«3→45», 4)};"},
	{"a.c", "ragged[1][2]", "int ragged[2][3] = {{7}, {BASE, 8, «9→45»}};"},
	{"a.json", "clears[2]", `{"clears": [0, 1, «4→45»]}`},
	{"a.c", "HOLE_COST", "enum { HOLE_COST = «4→45» };\nint f(int holes) { return -HOLE_COST * holes; }"},
	{"a.ini", "King Safety", "setoption name Safety value 9\nsetoption name King Safety value «100→45»"},
	{"a.ts", "fast.holes", "const slow: Params = {holes: -4}\nconst fast: Params = {holes: «-2→45»}"},
	{"a.rb", "score.weights.food", "$debug = true\ndef score(b)\n  weights = {'food' => «30→45»}\nend"},
	{"a.cs", "HoleCost", "class S { public double HoleCost { get; set; } = «1→45»; }"},
	{"a.ini", "hole penalty", "[bot]\nhole penalty = «4→45»\npenalty = 3"},
	{"a.ini", "endgame.mobility", "[opening]\nmobility = 4\n[endgame]\nmobility = «9→45»"},
	{"a.yaml", "opening.mobility", "opening:\n  mobility: «4→45»\nendgame:\n  mobility: 9"},
	{"a.json", "endgame.mobility", `{"opening": {"mobility": 4}, "endgame": {"mobility": «9→45»}}`},
	{"a.toml", "bot.endgame.mobility", "[bot.opening]\nmobility = 4\n[bot.endgame]\nmobility = «9→45»"},
	{"a.py", "fast.holes", "careful = Weights(holes=-4)\nfast = Weights(holes=«-2→45»)"},
	{"a.java", "Fast.HOLES", "class Slow { double HOLES = 4; }\nclass Fast { double HOLES = «2→45»; }"},
	{"a.py", "MARGIN", "MARGIN = «40→45»\nRANGES = dict(MARGIN=(0, 300))"},
	{"a.py", "P", `value = {"P": «100→45»}` + "\n" + `table = {"P": (0, 5, 10, 5)}`},
	{"a.py", "piece.N", "piece = {'P': 100, 'N': «280→45»}\nN, E = -10, 1\nstep = board[i + N]"},
	{"a.h", "holeCost", "#define PARAM(name, value, low, high) int name = value;\nPARAM(holeCost, «40→45», 0, 100)"},
	{"a.cpp", "holes", `std::map<std::string, double> w = {{"holes", «-4→45»}};`},
	{"a.java", "holes", `class B { Map<String, Integer> w = Map.of("lines", 3, "holes", «-4→45»); }`},
	{"a.java", "holes", `class B { void f() { w.put("holes", «-4→45»); } }`},
	{"a.kt", "holes", `val w = mapOf("holes" to «-4→45»)`},
	{"a.java", "holeWeight", "class P { double holeWeight = «3→45»;\n void mutate() { holeWeight += random(); } }"},
	{"a.c", "empty", "double f() { return «100→45» /* tune: empty */ * zeros + 2 * lines; }"},
	{"a.py", "duel", "if a: return «4→45»  # tune: duel\nif b: return «4→45»  # tune: duel\nduel = 0"},
}

func TestWeightsAreReachedWhereverFilesKeepThem(t *testing.T) {
	for _, test := range reachable {
		checkInto(t, only(test[1], 45), Target{Path: test[0]}, test[2])
	}
}

func TestANegativeValueKeepsAnExpressionsMeaning(t *testing.T) {
	for path, source := range map[string]string{
		"a.c":  "int f() { return a -«2→(-3)» /* tune: w */; }",
		"a.py": "x = «2→(-3)» ** n  # tune: w",
		"a.js": "f(«2→-3» /* tune: w */, 7)",
	} {
		checkInto(t, only("w", -3), Target{Path: path}, source)
	}
	checkInto(t, only("w", 5), Target{Path: "a.c"}, "int f() { return a - «(-3)→5» /* tune: w */; }")
}

func TestAMarkerMustPointToOneNumber(t *testing.T) {
	checkRefused(t, only("w", 1), Target{Path: "a.py"}, "x = 2 * a + 3 * b  # tune: w", "has not just one")
	checkRefused(t, only("w", 1), Target{Path: "a.py"}, "x = 2  # tune: w\ny = 3  # tune: w", "differ")
	checkRefused(t, only("w", 1), Target{Path: "a.py"}, "x = 2; s = '# tune: w'", "found no number")
}

func TestEvidenceOutweighsDoubt(t *testing.T) {
	const source = "LIMIT = «30→45»\ndef f(n):\n    return n > LIMIT"
	before, _ := beforeAndAfter(source)
	tuned := func(w heuristics.Weight) Target { return Target{Path: "src/a.py", Space: heuristics.Space{w}} }
	checkRefused(t, only("limit", 45), Target{Path: "a.py"}, before, "so only --name makes it a weight")
	checkRefused(t, only("limit", 45), tuned(heuristics.Weight{Name: "limit", Start: 31}), before, "so only --name")
	checkRefused(t, only("limit", 45), tuned(heuristics.Weight{Name: "limit", Place: "other.py:LIMIT"}), before, "so only --name")
	checkInto(t, only("limit", 45), Target{Path: "a.py", Names: map[string]string{"limit": "LIMIT"}}, source)
	checkInto(t, only("limit", 45), tuned(heuristics.Weight{Name: "limit", Start: 30}), source)
	checkInto(t, only("limit", 45), tuned(heuristics.Weight{Name: "limit", Place: "a.py:LIMIT"}), source)
}

func TestARecordedPlaceOutlastsOtherEdits(t *testing.T) {
	target := Target{Path: "a.py", Space: heuristics.Space{{Name: "holes", Start: -2, Place: "a.py:fast.holes"}}}
	checkInto(t, only("holes", 45), target, "holes = -2\nslow = W(holes=-2)\n\nfast = W(lines=1, holes=«-7→45»)")
	checkRefused(t, only("holes", 45), target, "holes = -2\nslow = W(holes=-2)", "found no number for a.py:fast.holes")
}

func TestARecordedTableMustKeepItsSize(t *testing.T) {
	table := heuristics.Table{Name: "ROWS", Shape: [3]int{2}}
	file := results.WeightsFile{Weights: []results.Weight{{Name: "ROWS[0]", Value: 45, Table: table}, {Name: "ROWS[1]", Value: 46, Table: table}}}
	target := Target{Path: "a.py", Space: heuristics.Space{{Name: "ROWS[0]", Table: table, Place: "a.py:ROWS[0]"}, {Name: "ROWS[1]", Table: table, Place: "a.py:ROWS[1]"}}}
	checkInto(t, file, target, "ROWS = [«1→45», «2→46»]")
	checkRefused(t, file, target, "ROWS = [0, 1, 2]", "no longer has just the 2 numbers")
}

func TestOnlyTheTunedPlacesAreWritten(t *testing.T) {
	file := results.WeightsFile{Weights: []results.Weight{{Name: "open", Value: 45}, {Name: "end", Value: 46}, {Name: "bonus", Value: 47}}}
	space := heuristics.Space{{Name: "open", Place: "params.py:HOLES"}, {Name: "end", Place: "end/params.py:HOLES"}, {Name: "bonus"}}
	home := t.TempDir()
	t.Chdir(home)
	checkInto(t, file, Target{Path: "params.py", Space: space}, "HOLES = «4→45»\nBONUS = 3")
	checkInto(t, file, Target{Path: "params.py", Space: space, Names: map[string]string{"bonus": "BONUS"}}, "HOLES = «4→45»\nBONUS = «3→47»")
	if err := os.Mkdir("end", 0o700); err != nil {
		t.Fatal(err)
	}
	t.Chdir(filepath.Join(home, "end"))
	checkInto(t, file, Target{Path: "params.py", Space: space}, "HOLES = «4→46»")
}
