package source

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/heurtune/heurtune/heuristics"
)

const tetris = `#define WIDTH 10
#define HEIGHT 20
#define S(mg, eg) ((eg) << 16 | (mg))
enum { EMPTY = 0, FULL = 1 };
static const float HOLE_PENALTY = 4.5f, BUMPS = 0.2f;
static const int LINE_SCORES[4] = {40, 100, 300, 1200};
static const int Mobility[2] = {S(-6, 2), S(4, 8)};
static const int DOUBLE_BONUS = 2 * 7;
static int board[HEIGHT][WIDTH], pieces = 0;
double evaluate(int holes, int bumps, int lines) {
    double score = 0;
    pieces++;
    score += LINE_SCORES[lines] - HOLE_PENALTY * holes - BUMPS * bumps;
    return score - 1.5 /* tune: wells */ * count_wells();
}`

// surveyed returns one line for each entry.
func surveyed(t *testing.T, files []File, patterns ...string) string {
	t.Helper()
	entries, err := Survey(files, patterns)
	if err != nil {
		return err.Error()
	}
	var lines []string
	for _, e := range entries {
		switch {
		case e.PassedOver != "":
			lines = append(lines, e.Name+" "+e.PassedOver)
		case e.Integer:
			lines = append(lines, fmt.Sprint(e.Name, e.Dimensions(), e.Values, " int"))
		default:
			lines = append(lines, fmt.Sprint(e.Name, e.Dimensions(), e.Values))
		}
	}
	return strings.Join(lines, "\n")
}

func TestASurveyListsWeightsAndSaysWhatItPassesOver(t *testing.T) {
	const want = `WIDTH is an index or a size on line 9
HEIGHT is an index or a size on line 9
EMPTY is a member of an enum
FULL is a member of an enum
HOLE_PENALTY[] [4.5]
BUMPS[] [0.2]
LINE_SCORES[4] [40 100 300 1200] int
Mobility[2 2] [-6 2 4 8] int
DOUBLE_BONUS is set to ` + "`2 * 7`" + `, which is not a plain number
pieces is changed on line 12
wells[] [1.5]`
	if got := surveyed(t, []File{{"a.c", []byte(tetris)}}); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestPatternsChooseAmongTheNumbers(t *testing.T) {
	for pattern, want := range map[string]string{
		"*_PENALTY": "HOLE_PENALTY[] [4.5]",
		"H*T":       "HEIGHT is an index or a size on line 9",
		"HEIGHT":    "HEIGHT[] [20] int",
		"BUMP":      `no number is called "BUMP"; did you mean "BUMPS"?`,
	} {
		if got := surveyed(t, []File{{"a.c", []byte(tetris)}}, pattern); !strings.HasPrefix(got, want) || strings.Contains(got, "\n") {
			t.Errorf("%s: got %q", pattern, got)
		}
	}
}

func TestAMarkedNumberWithASignIsListedOnce(t *testing.T) {
	for _, source := range []string{"#define BONUS +1.5 // tune: edge", "double BONUS = +1.5; // tune: edge", "#define BONUS (+1.5) // tune: edge"} {
		if got := surveyed(t, []File{{"a.c", []byte(source)}}, "*"); got != "edge[] [1.5]" {
			t.Errorf("%s: got %q", source, got)
		}
	}
}

func TestNamesAreAsLongAsTheyNeedToBe(t *testing.T) {
	files := []File{
		{"bot.yaml", []byte("opening: {mobility: 1.5, corner: 9.5}\nendgame: {mobility: 2.5}\ntempo: 0.5")},
		{"lib/fast.ini", []byte("tempo = 0.25")},
	}
	const want = "opening.mobility[] [1.5]\ncorner[] [9.5]\nendgame.mobility[] [2.5]\nbot.tempo[] [0.5]\nfast.tempo[] [0.25]"
	if got := surveyed(t, files); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestTheEntriesOfAMapAreJudgedTogether(t *testing.T) {
	const source = `piece = {"P": 100, "N": 280}
N, E = -10, 1
MARGIN = 40
ranges = dict(MARGIN=(0, 300))
def value(board, i):
    score = piece[board[i + N]]
    return score + MARGIN`
	const want = "piece.P[] [100] int\npiece.N[] [280] int\nMARGIN[] [40] int\nranges.MARGIN is named like a limit or a setting"
	if got := surveyed(t, []File{{"a.py", []byte(source)}}); !strings.Contains(strings.ReplaceAll(got, "E shares its assignment with another name\n", ""), want) {
		t.Errorf("got\n%s", got)
	}
}

// A search would make the game easier instead of the bot better.
func TestTheOddsOfTheGameArePassedOver(t *testing.T) {
	const source = `{"CHANCE_OF_4": 0.1, "spawnProbability": 0.9, "chance_weight": 2.5}`
	const want = "CHANCE_OF_4 is named like a limit or a setting\nspawnProbability is named like a limit or a setting\nchance_weight[] [2.5]"
	if got := surveyed(t, []File{{"a.json", []byte(source)}}); got != want {
		t.Errorf("got\n%s", got)
	}
}

// Whatever a survey lists is found again with those values, and writing them back changes nothing.
func FuzzSurvey(f *testing.F) {
	f.Add("a.c", []byte(tetris))
	f.Add("a.py", []byte("class A:\n  W = {'a': [1.5, 2], 'b': 3}\n  def score(s): return s.W['b'] - 2 # tune: c"))
	f.Add("a.ini", []byte("[a]\nb c = 1\n[d]\nb c = 2"))
	f.Add("a.yaml", []byte("a:\n  - b: 1\n  - b: [2, 3]\nc: [[1, 2], [3]]"))
	f.Fuzz(func(t *testing.T, name string, data []byte) {
		files := []File{{name, data}}
		entries, err := Survey(files, nil)
		var space heuristics.Space
		var values []float64
		for _, e := range slices.DeleteFunc(entries, func(e Entry) bool { return e.PassedOver != "" }) {
			space, values = append(space, (&entry{Entry: e}).cells()...), append(values, e.Values...)
		}
		if err != nil || space == nil || len(waysToRead(files)) > 1 {
			return
		}
		places, err := Find(files, space)
		if err != nil {
			t.Fatal(err)
		}
		if filled, err := places.Fill(values); err != nil || !bytes.Equal(filled[0].Data, data) {
			t.Fatalf("got %q, %v", filled, err)
		}
	})
}

func TestAnUnsignedPlaceIsNotNegative(t *testing.T) {
	space := heuristics.Space{{Name: "a", Start: math.NaN()}, {Name: "b", Start: math.NaN()}}
	places, err := Find([]File{{"a.c", []byte("unsigned a = 3; int b = 3;")}}, space)
	if err != nil || !places.List()[0].Unsigned || places.List()[1].Unsigned {
		t.Errorf("got %+v, %v", places, err)
	}
}
