package uci

import (
	"bufio"
	"fmt"
	"hash/fnv"
	"os"
	"strings"
	"testing"
	"time"
)

// TestMain lets this binary stand in for an engine, and for a tuner that is killed.
func TestMain(m *testing.M) {
	switch {
	case len(os.Args) == 3 && os.Args[1] == "engine":
		(&fake{habit: os.Args[2], options: map[string]string{}}).serve()
	case len(os.Args) == 2 && os.Args[1] == "tuner":
		playForEver()
	default:
		// A process of the race detector otherwise sleeps for a second at its exit.
		_ = os.Setenv("GORACE", "atexit_sleep_ms=0")
		m.Run()
	}
}

const fakeOptions = `Fake 1.0 by nobody
id name Fake
option name Hash type spin default 16 min 1 max 64
option name Threads type spin default 2 min 1 max 8
option name Style type spin default 7 min 0 max 100
option name Bad Habit type spin default 0 min 0 max 1
option name Null Move type check default true
option name Mood type combo default Very Calm var Wild var Very Calm
option name Ratio type string default 0.75
option name Eval File type string default <empty>
option name Clear Hash type button
uciok`

// fake is an engine whose moves follow from the game so far and its Style. Most
// of its habits show only if Bad Habit is 1.
type fake struct {
	habit    string
	options  map[string]string
	position string
	searches int // outlasts a game, as a cache does
	script   []string
}

func (f *fake) serve() {
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		line := lines.Text()
		if f.habit == "notes" {
			note(fmt.Sprintf("heard-%d", os.Getpid()), line)
		}
		switch command, rest, _ := strings.Cut(line, " "); {
		case command == "uci" && f.habit != "mute":
			fmt.Println(fakeOptions)
		case command == "setoption":
			name, value, _ := strings.Cut(strings.TrimPrefix(rest, "name "), " value ")
			f.options[name] = value
		case command == "isready" && f.habit == "set-up crash" && f.options["Bad Habit"] == "1":
			os.Exit(4)
		case command == "isready":
			fmt.Println("readyok")
		case command == "position":
			f.position = rest
		case command == "go":
			f.search()
		case command == "stop":
			fmt.Println("bestmove", f.move())
		case command == "quit":
			return
		}
	}
}

func (f *fake) search() {
	f.searches++
	habit := f.habit
	if f.options["Bad Habit"] != "1" {
		habit = ""
	}
	switch habit {
	case "illegal":
		fmt.Println("bestmove e1e8")
	case "none":
		fmt.Println("bestmove (none)")
	case "crash":
		fmt.Fprintln(os.Stderr, "assertion failed")
		os.Exit(3)
	case "hang":
		pipe, _ := os.OpenFile("alive", os.O_WRONLY, 0) // Its reader sees when this process ends.
		time.Sleep(time.Hour)
		_ = pipe.Close()
	case "endless": // until it is told to stop
	case "nodes":
		fmt.Println("info nodes 5000000")
	case "long line":
		fmt.Println(strings.Repeat("x", 2*longestLine))
	case "signal":
		if _, err := os.Stat("signalled"); err != nil {
			note("signalled", "")
			os.Exit(128 + 15) // as a wrapper reports SIGTERM
		}
		fallthrough
	default:
		score := map[string]int{"1": 900}[f.options["Bad Habit"]]
		if f.habit == "agree" && score == 0 {
			score = -900
		}
		fmt.Printf("info string bestmove a1a2\r\ninfo depth 1 score cp %d nodes 20\r\n joho\tbestmove  %s ponder a1a1\r\n", score, f.move())
	}
}

func (f *fake) move() string {
	start, played, _ := strings.Cut(f.position, " moves ")
	if f.habit == "script" {
		if f.script == nil {
			data, _ := os.ReadFile("script")
			f.script = strings.Fields(string(data))
		}
		return f.script[(len(played)+1)/5]
	}
	b := boardAfter(strings.Replace(strings.TrimPrefix(start, "fen "), "startpos", startFEN, 1), played)
	hash := fnv.New32a()
	fmt.Fprint(hash, f.position, f.options["Style"])
	if f.habit == "stale" {
		fmt.Fprint(hash, f.searches)
	}
	// Captures come first, so that games end.
	first := int(hash.Sum32() >> 8)
	for i := range b.legal {
		if move := &b.legal[(first+i)%len(b.legal)]; b.position.Board().Piece(move.S2()) != 0 {
			return uciText(move)
		}
	}
	return uciText(&b.legal[first%len(b.legal)])
}

func note(name, line string) {
	if file, err := os.OpenFile(name, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o666); err == nil {
		fmt.Fprintln(file, line)
		_ = file.Close()
	}
}
