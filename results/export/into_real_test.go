package export

import (
	"strings"
	"testing"

	"github.com/heurtune/heurtune/configs/textfile"
	"github.com/heurtune/heurtune/results"
)

func TestCountersAndMarkersAreNoWeights(t *testing.T) {
	const changed, tested = "on line 1 is changed on line 2", "on line 1 is tested for on line 2"
	for _, test := range [][3]string{
		{"a.c", "double f() { double w_a = 16;\nw_a--; }", changed},
		{"a.c", "struct S { double w_a = 0; };\nvoid f(S s) { ++s.w_a; }", changed},
		{"a.c", "void f() { double w_a = 0;\nw_a = count(); }", changed},
		{"a.py", "w_a = 0\nfor x in y: w_a += x", changed},
		{"a.lua", "local w_a = 0\nw_a = w_a + 1", changed},
		{"a.js", "const W_A = -1\nif (cell === W_A) f()", tested},
		{"a.c", "#define W_A 0\nint f() { return cell != W_A; }", tested},
	} {
		checkRefused(t, one(-2.5), Target{Path: test[0]}, test[1], test[2])
	}
	for _, source := range []string{
		"const double W_A = «1→-2.5»; void f() { int w_a = 0; w_a++; if (W_A == 0) return; }",
		"const double w_a = «1→-2.5»; void f() { int w_a = 0; w_a++; }",
		"const double wA = «1→-2.5»; void f() { int w_a = 0; w_a++; }",
	} {
		checkInto(t, one(-2.5), Target{Path: "a.c"}, source)
	}
	checkInto(t, one(-2.5), Target{Path: "a.c", Names: map[string]string{"w_a": "w_a"}}, "double w_a = «1→-2.5»; void f() { w_a += 1; }")
}

// player is a 2048 player's source, with room for constants and for its matrix.
const player = `const int EMPTY = 0;
CONSTANTS
class AI {
    int board[4][4] = {{0, 0, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 0}};
public:
    MEMBER
    void put(int r, int c) { board[r][c] = 2; }
    int evaluate() const {
        LOCAL
        int score = 0, empty = 0;
        for (int r = 0; r < 4; r++)
            for (int c = 0; c < 4; ++c) {
                if (board[r][c] == EMPTY) empty++;
                score += board[r][c] * weight[r][c];
            }
        return score + empty * 100;
    }
};`

func TestTheClassicWeightsGoIntoARealPlayer(t *testing.T) {
	classic, target := positional(), Target{Path: "ai.cpp"}
	classic.Weights = append(classic.Weights, results.Weight{Name: "column_pairs", Value: 120, Integer: true}, results.Weight{Name: "empty", Value: 88, Integer: true})
	literal := "{\n" + rows("{", "}", ", // a row\n") + "\n}"
	for _, matrix := range [][2]string{
		{"LOCAL", "static const int weight[4][4] = " + literal + ";"},
		{"LOCAL", "const std::vector<std::vector<int>> weight = " + literal + ";"},
		{"MEMBER", "static constexpr int weight[4][4] " + literal + ";"},
		{"MEMBER", "int weight[4][4]; AI() : weight" + literal + " {}"},
	} {
		with := func(constants string) string {
			return strings.NewReplacer(matrix[0], matrix[1], "CONSTANTS", constants, "LOCAL", "", "MEMBER", "").Replace(player)
		}
		checkInto(t, classic, target, with("const int COLUMN_PAIRS = «100→120»; struct W { int empty = «100→88»; };"))
		bare, _ := beforeAndAfter(with(""))
		checkRefused(t, classic, target, bare, "found no number for column_pairs, empty (EMPTY on line 1 is tested for")
		checkRefused(t, classic, target, bare, "or write the rest with --skip column_pairs,empty")
		patch := checkInto(t, classic, Target{Path: "ai.cpp", Skip: []string{"column_pairs", "empty"}}, with(""))
		if len(patch.Warnings) != 1 || !strings.HasPrefix(patch.Warnings[0], "left out column_pairs = 120, empty = 88") {
			t.Errorf("got warnings %q", patch.Warnings)
		}
		renamed, _ := beforeAndAfter(with("const int kColumnPairs = 1, EMPTY_BONUS = 2;"))
		checkRefused(t, classic, target, renamed, "--name column_pairs=kColumnPairs --name empty=EMPTY_BONUS,")
	}
}

func TestTheBoardIsNotTakenForTheMatrix(t *testing.T) {
	checkRefused(t, positional(), Target{Path: "ai.cpp"}, player, "board on line 4 is changed on line 7")
}

// hugeSources repeat what costs a scan the most, at the start and throughout.
var hugeSources = [][3]string{
	{"a.c", "", "("}, {"a.c", "double ", "a=1,"}, {"a.c", "", "w_a=1;"}, {"a.c", "w_a={", "1,"}, {"a.c", "", "a."}, {"a.c", "", "a[a]"},
	{"a.c", "", "a(1),"}, {"a.c", "", "a={1,2,3,4,5,6,7,8,9,1,2,3,4,5,6,7},"}, {"a.js", "", "/["}, {"a.json", `"`, "a."},
	{"a.yaml", "", "a: |"}, {"a.go", "var ", "a "}, {"a.rs", "", `'\`}, {"a.py", "", `"a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a":1` + "\n"},
}

func TestAHugeSourceIsRefused(t *testing.T) {
	checkRefused(t, one(1), Target{Path: "a.c"}, strings.Repeat("(", textfile.MaxSize), "limit of 500000 words and symbols")
	checkRefused(t, one(1), Target{Path: "a.c"}, strings.Repeat("a=1,", 50_001), "limit of 50000 assignments")
}

// BenchmarkHugeSources tries sizes just under each limit.
func BenchmarkHugeSources(b *testing.B) {
	for _, source := range hugeSources {
		b.Run(source[0]+" "+source[2][:min(len(source[2]), 8)], func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				for _, size := range []int{190_000, 490_000, textfile.MaxSize} {
					text := source[1] + strings.Repeat(source[2], size/len(source[2])) + `":1}`
					_, _ = Into([]byte(text), one(1), Target{Path: source[0], Names: map[string]string{"w_a": "W_A"}})
				}
			}
		})
	}
}
