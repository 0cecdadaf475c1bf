package uci

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/internal/gametest"
)

func TestAnEngineWithAStaleCacheConforms(t *testing.T) {
	t.Parallel()
	g := fakeGame(t, "stale", "rules.max_plies=30", "rules.openings=book.epd")
	write(t, g.folder, "book.epd", "4k3/8/8/3qr3/2RQ4/8/8/3K4 w - -\n4k3/8/8/3rr3/2RR4/8/8/3K4 b - -\n4k3/8/8/3r4/3R4/8/8/3K4 b - -\n")
	gametest.Conform(t, g, 3)
}

func TestOnlyARestartForgetsEarlierGames(t *testing.T) {
	t.Parallel()
	for restart, wantSame := range map[string]bool{"true": true, "false": false} {
		p := fakeGame(t, "stale", "program.restart="+restart).newPlayer()
		var games [2]string
		for i := range games {
			_, records, err := p.playPair(t.Context(), pairJob(good, good), 1)
			if err != nil {
				t.Fatal(err)
			}
			games[i] = records[0].board.command()
		}
		if _ = p.Close(); games[0] == games[1] != wantSame {
			t.Errorf("restart %s gave the games %q", restart, games)
		}
	}
}

// conversations returns what each process of the habit "notes" heard.
func conversations(t *testing.T, g *game) (heard []string) {
	paths, _ := filepath.Glob(filepath.Join(g.folder, "heard-*"))
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		heard = append(heard, string(data))
	}
	slices.Sort(heard)
	return heard
}

func TestConversationWithDefaultsOnAClock(t *testing.T) {
	t.Parallel()
	g := fakeGame(t, "notes", "player.opponent=defaults", "program.restart=false", "program.options=hash=4,clear  hash=,Null Move=off,Mood=wild,Eval File=",
		"rules.depth=0", "rules.tc=600+0.08", "rules.random_plies=0", "rules.max_plies=1")
	playOne(t, g, good, bad)
	const (
		setUp = "uci\nsetoption name Threads value 1\nsetoption name Hash value 4\nsetoption name Clear Hash\nsetoption name Null Move value false\n" +
			"setoption name Mood value Wild\nsetoption name Eval File value <empty>\n"
		newGame = "isready\nucinewgame\nisready\n"
		move    = "position startpos\ngo wtime 600000 btime 600000 winc 80 binc 80\n"
	)
	want := []string{
		setUp + newGame + newGame + move + "quit\n",
		setUp + "setoption name Style value 50\nsetoption name Bad Habit value 0\n" + newGame + move + newGame + "quit\n",
	}
	if heard := conversations(t, g); !slices.Equal(heard, want) || g.info.Symmetric {
		t.Errorf("the engines heard %q, want %q; symmetric: %v", heard, want, g.info.Symmetric)
	}
}

func TestAKeptProcessGetsNewWeightsAndForgetsInactiveOnes(t *testing.T) {
	t.Parallel()
	space := heuristics.Space{fakeSpace[0], {Name: "Hash", Start: 9, Min: 1, Max: 64, When: "Style > 10"}}
	g, err := readGame(fakeSetup(t.TempDir(), "notes", space, "program.restart=false", "player.opponent=defaults", "rules.max_plies=1"))
	if err != nil {
		t.Fatal(err)
	}
	gametest.Play(t, g, pairJob([]float64{50, 9}, nil), pairJob([]float64{60, 9}, nil), pairJob([]float64{5, 9}, nil))
	heard := conversations(t, g) // the opponent, Style 5, and Styles 50 and 60
	if len(heard) != 3 || strings.Contains(heard[1], "Hash") || !strings.Contains(heard[2], "Style value 60") {
		t.Errorf("the engines heard %q", heard)
	}
}

func TestMisbehaviourLosesTheGame(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		habit, want string
		settings    []string
	}{
		{"illegal", `played the illegal move "e1e8"; the game was: position startpos moves `, nil},
		{"none", "raise rules.nodes", []string{"rules.depth=0", "rules.nodes=500"}},
		{"crash", "exit status 3 before its bestmove", nil},
		{"crash", "assertion failed", []string{"program.restart=false"}},
		{"set-up crash", "exit status 4 before its readyok", nil},
		{"long line", "printed too much", nil},
		{"hang", "sent no bestmove", []string{"program.timeout=1s", "rules.max_plies=2"}},
		{"endless", "lost on time", []string{"rules.depth=0", "rules.tc=2", "rules.max_plies=2"}},
	} {
		t.Run(c.habit, func(t *testing.T) {
			t.Parallel()
			o := playOne(t, fakeGame(t, c.habit, c.settings...), bad, good)
			if o.Score != 0 || o.Failure != nil || o.Forfeit == nil || o.Forfeit.Seed != 1 {
				t.Fatalf("got %+v", o)
			}
			wantError(t, o.Forfeit, "the candidate, as White, ")
			wantError(t, o.Forfeit, c.want)
		})
	}
}

func TestTheOpponentsForfeitWins(t *testing.T) {
	t.Parallel()
	o := playOne(t, fakeGame(t, "crash"), good, bad)
	if o.Score != 1 || heuristics.PairOf(o) != (heuristics.Pair{Wins: 2}) || o.Moves != 1 {
		t.Fatalf("got %+v", o)
	}
	wantError(t, o.Forfeit, "the opponent, as Black, ")
}

func TestWhatTheWeightsDidNotCauseGivesNoScore(t *testing.T) {
	t.Parallel()
	for habit, c := range map[string][2]string{
		"endless": {"program.timeout=50ms", "raise program.timeout"},
		"mute":    {"program.startup=50ms", "sent no uciok within 50ms"},
	} {
		o := playOne(t, fakeGame(t, habit, c[0]), bad, good)
		if o.Failure == nil || !o.Failure.Timeout {
			t.Fatalf("%s: got %+v", habit, o)
		}
		wantError(t, o.Failure, c[1])
	}
}

func TestNoGameCanBePlayed(t *testing.T) {
	t.Parallel()
	wantError(t, tryOne(t.Context(), fakeGame(t, "nodes", "rules.depth=0", "rules.nodes=500"), bad), `ignores "go nodes 500"`)
	wantError(t, tryOne(t.Context(), fakeGame(t, ""), []float64{101, 0}), "from 0 to 100 for Style, not 101")
	wantError(t, tryOne(t.Context(), fakeGame(t, "", "program.command=./absent"), good), "no such program")
}

func TestAGameThatASignalEndedIsRepeated(t *testing.T) {
	t.Parallel()
	g := fakeGame(t, "signal")
	o := playOne(t, g, bad, good)
	if _, err := os.Stat(filepath.Join(g.folder, "signalled")); err != nil || o != playOne(t, g, bad, good) {
		t.Errorf("got %+v, %v", o, err)
	}
}

func TestResignationNeedsBothSides(t *testing.T) {
	t.Parallel()
	for habit, want := range map[string]heuristics.Outcome{"agree": {Score: 1, Moves: 12, Detail: 0x12}, "boast": {Score: 0.5, Moves: 24, Detail: 0x48}} {
		if got := playOne(t, fakeGame(t, habit), bad, good); got != want {
			t.Errorf("%s: got %+v, want %+v", habit, got, want)
		}
	}
}

func TestReplayPrintsPGN(t *testing.T) {
	t.Parallel()
	g := fakeGame(t, "script", "rules.openings=book.epd")
	const fen = "rnbqkbnr/pppppppp/8/8/8/5P2/PPPPP1PP/RNBQKBNR b KQkq - 0 1"
	write(t, g.folder, "book.epd", fen)
	write(t, g.folder, "script", "e7e5 g2g4 d8h4")
	var steps []heuristics.Step
	_, err := g.Replay(t.Context(), pairJob(good, good), func(s heuristics.Step) error { steps = append(steps, s); return nil })
	want := `[Event "heurtune"]
[Site "?"]
[Date "????.??.??"]
[Round "1.2"]
[White "opponent"]
[Black "candidate"]
[Result "0-1"]
[SetUp "1"]
[FEN "` + fen + `"]

1... e5 2. g4 Qh4# {checkmate} 0-1
`
	if err != nil || len(steps) != 2 || steps[1].Text != want {
		t.Errorf("got %+v, %v", steps, err)
	}
}
