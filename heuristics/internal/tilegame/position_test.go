package tilegame_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/game2048"
	"github.com/heurtune/heurtune/heuristics/internal/gametest"
	"github.com/heurtune/heurtune/heuristics/threes"
)

// spellings has ways to write one position; the first is the clean one.
var spellings = map[*heuristics.Kind][]string{
	&game2048.Kind: {
		"2 4 0 16/0 0 0 0/0 0 0 2/0 1024 0 0",
		"2 4 . 16 / . . . . / . . . 2 / . 1024 . .",
		"2 4 . 16 .... ... 2 . 1024 ..",
		"2,4,0,16, 0,0,0,0, 0,0,0,2, 0,1024,0,0",
		"2, 4, _, 16; -, -, -, -; 0, 0, 0, 2; 0, 1024.0, 0, 0;",
		"[[2,4,0,16],[0,0,0,0],[0,0,0,2],[0,1024,0,0]]",
		"\ufeff# my game\r\n2\t4\t0\t16\r\n0 0 0 0\r\n\r\n0 0 0 2  # stuck?\r\n0 1024 0 0\r\n",
		"2,4,,16\n,,,\n,,,2\n,1024,,\n",
		"2;4;;16\n;;;\n;;;2\n;1024;;\n",
		"2\t4\t\t16\n\t\t\t\n\t\t\t2\n\t1024\t\t\n",
		"+---+---+\n| 2 | 4 | . | 16 |\n+---+---+\n| . | . | . | . |\n| . | . | . | 2 |\n| . | 1024 | . | . |\n+---+---+",
		"\"2\",\"4\",\"\",\"16\"\n\"\",\"\",\"\",\"\"\n\"\",\"\",\"\",\"2\"\n\"\",\"1024\",\"\",\"\"\n",
		"| 2 | 4 |  | 16 |\n|---|:--|---|---|\n|  |  |  |  |\n|  |  |  | 2 |\n|  | 1024 |  |  |",
		"┌──┬──┐\n│ 2│ 4│  │16│\n├──┼──┤\n│  │  │  │  │\n│  │  │  │ 2│\n│  │1024│  │  │\n└──┴──┘",
		"２，４，０，１６／0 0 0 0／0\u00a00 0 2／0\u30001024 0 0",
	},
	&threes.Kind: {
		"1 2 0 3/0 0 6 0/0 0 0 0/192 0 0 3 next 6 12 24 deck 1 1 3",
		"1 2 . 3 / . . 6 . / . . . . / 192 . . 3 / Hint: 24, 12 or 6 / DECK = 3, 1, 1",
		"next 6/12/24 / deck 1 1 3 / 1 2 . 3 / . . 6 . / . . . . / 192 . . 3",
		"1 2 . 3 / . . 6 . / . . . . / 192 . . 3, next tile is 6, 12 or 24, deck 1/1/3",
		"next: 6/12/24\ndeck: [1, 3, 1]\n1 2 . 3\n. . 6 .\n. . . .\n192 . . 3\n",
		"1 2 . 3\n. . 6 .\n. . . .\n192 . . 3\ndeck 1 1 3\nnext {6, 12, 24}\n",
	},
}

func TestEverySpellingGivesTheSameAdvice(t *testing.T) {
	for kind, positions := range spellings {
		game := newGame(t, *kind, "player.depth=2")
		want, _ := tryAdvise(t, game, game.Info().Space.Starts(), positions[0])
		for _, position := range positions {
			if got, err := tryAdvise(t, game, game.Info().Space.Starts(), position); err != nil || got.Text != want.Text {
				t.Errorf("%q: %v\n%s", position, err, got.Text)
			}
		}
	}
}

func TestAStepOfAReplayCanBePasted(t *testing.T) {
	for _, v := range variants {
		game := newGame(t, v.kind, v.settings)
		weights := game.Info().Space.Starts()
		var shown []heuristics.Step
		keep := func(s heuristics.Step) error { shown = append(shown, s); return nil }
		if _, err := game.(heuristics.Replayer).Replay(t.Context(), gametest.Job(game, weights, 1), keep); err != nil {
			t.Fatal(err)
		}
		steps := replay(t, game)
		for _, i := range []int{0, len(steps) / 2, len(steps) - 1} {
			for _, pasted := range []string{shown[i].Text, string(shown[i].JSON)} {
				if got := advise(t, game, weights, pasted).Best; got != steps[i].Move {
					t.Errorf("%s: advised %q", pasted, got)
				}
			}
		}
	}
}

func TestAFinishedGameNeedsNoHint(t *testing.T) {
	game := newGame(t, threes.Kind, "")
	for _, position := range []string{"3 6 3 6/6 3 6 3/3 6 3 6/6 3 6 3", "12288 . . ./..../..../...."} {
		if got := advise(t, game, game.Info().Space.Starts(), position); len(got.Moves) > 0 {
			t.Errorf("%s: advised %q", position, got.Best)
		}
	}
}

func TestMistakesAreNamed(t *testing.T) {
	const rows = "1 2 3 96/. . . ./. . . ./. . . ."
	for kind, mistakes := range map[*heuristics.Kind]map[string]string{
		&game2048.Kind: {
			"":                              "needs 4 rows and this has 0",
			"2 2 2 2/2 2 2 2/2 2 2 2":       "needs 4 rows and this has 3",
			"2 2 2 2/2 2 2/2 2 2 2/2 2 2 2": "row 2 needs 4 cells and has 3",
			"[[2,2,2,2],[2,2,2],[2,2,2,2],[2,2,2,2]]": "row 2 needs 4 cells and has 3",
			"[[2,2,2,2],[2,2,2],[2,2,2],[2,2,2]]":     "row 2 needs 4 cells and has 3",
			"2,2,2,2,\n2,2,2,2,\n2,2,2,\n2,2,2,2,":    "row 3 needs 4 cells and has 3",
			"2 2 2 2/2 2 2 2/2 2 3 2/2 2 2 2":         `row 3, column 3: "3" is no tile`,
			"65536 . . ./..../..../....":              `row 1, column 1: "65536" is no tile`,
			"2 -2 . ./..../..../....":                 `row 1, column 2: "-2" is no tile`,
			"..../..../..../....":                     "no tile",
			"2 . . ./..../..../.... next 2":           `"next" has no meaning`,
			strings.Repeat("2 2 2 2/", 10_000):        "longer than",
		},
		&threes.Kind: {
			rows:                          "the next tile is missing",
			rows + " next 4":              `next: "4" is no tile`,
			rows + " next 6":              "possible: 1 | 2 | 3 | 6 12",
			rows + " next 1 next 2":       "given twice",
			rows + " next 1 deck 6":       "deck: 6 is no card",
			rows + " next 1 deck 1 1 1 1": "too many 1s",
		},
	} {
		game := newGame(t, *kind, "")
		for position, want := range mistakes {
			_, err := tryAdvise(t, game, game.Info().Space.Starts(), position)
			if _, ok := errors.AsType[*heuristics.PositionError](err); !ok || !strings.Contains(err.Error(), want) {
				t.Errorf("%.50q: got %v, want %q", position, err, want)
			}
		}
	}
}

func FuzzPosition(f *testing.F) {
	for _, positions := range spellings {
		for _, position := range positions {
			f.Add(position)
		}
	}
	f.Add("6144 6144 6144 6144/1 2 3 3/3072 . . 6/12 12 . . next 192 384 768")
	f.Add("32768 32768 32768 32768/16384 16384 2 4/2 4 8 2/4 2 4 8")
	f.Fuzz(func(t *testing.T, position string) {
		for _, v := range variants {
			game := newGame(t, v.kind, v.settings+" player.depth=2")
			_, err := tryAdvise(t, game, game.Info().Space.Starts(), position)
			if _, ok := errors.AsType[*heuristics.PositionError](err); err != nil && (!ok || strings.Contains(err.Error(), "\n")) {
				t.Errorf("%q: %v", position, err)
			}
		}
	})
}
