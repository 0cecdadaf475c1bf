package external

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/gofrs/flock"

	"github.com/heurtune/heurtune/engine/rng"
)

// TestMain lets the test binary be the user's program, with the arguments
// "bot PROTOCOL HABIT ...". It keeps its notes in the folder that it runs in.
func TestMain(m *testing.M) {
	if len(os.Args) < 4 || os.Args[1] != "bot" {
		_ = os.Setenv("GORACE", "atexit_sleep_ms=0") // or each bot waits a second to exit
		os.Exit(m.Run())
	}
	b := bot{protocol: os.Args[2], habit: os.Args[3]}
	if _, err := running.TryRLock(); err != nil {
		panic(err)
	}
	appendLine("starts", b.protocol)
	if role, ok := roles[b.protocol]; ok {
		role(b)
	} else {
		b.playOnce(os.Args[4:])
	}
}

// running is a lock that every bot shares until it ends. It shows a test that
// all have ended without the use of a process id, which may have been reused.
var running = flock.New("running")

// waitUntil gives up once the test has removed the bot's folder, so that a
// failed test leaves no process behind.
func waitUntil(done func() bool) {
	for !done() {
		if !isFile("starts") {
			os.Exit(4)
		}
		time.Sleep(5 * time.Millisecond)
	}
}

func hang() { waitUntil(func() bool { return false }) }

// roles are the bot's uses other than playing one game.
var roles = map[string]func(bot){
	"jsonl": bot.answerRequests,
	"idle":  func(bot) { appendLine("ready", "idle"); hang() },
}

// The bot's score peaks at these weights, and it shows its habit on badSeed.
const (
	bestX, bestN = 3.0, 7.0
	badSeed      = 13
)

func botScore(x, n float64, seed uint64) float64 {
	stream := rng.New(seed, math.Float64bits(x))
	return stream.Float64() - (x-bestX)*(x-bestX) - (n-bestN)*(n-bestN)
}

type bot struct{ protocol, habit string }

func appendLine(name, line string) {
	file, err := os.OpenFile(name, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o666)
	if err != nil {
		panic(err)
	}
	fmt.Fprintln(file, line)
	_ = file.Close()
}

func readLines(path string) []string {
	data, _ := os.ReadFile(path)
	lines := strings.Split(string(data), "\n")
	return lines[:len(lines)-1]
}

func (b bot) answerRequests() {
	input := bufio.NewReader(os.Stdin)
	for {
		line, err := input.ReadBytes('\n')
		if err != nil {
			b.act("leaving")
			os.Exit(0)
		}
		var request struct {
			ID      int
			Weights map[string]float64
			Seeds   []uint64
		}
		if err := json.Unmarshal(line, &request); err != nil {
			panic(err)
		}
		if b.habit == "record" {
			appendLine("received", strings.TrimSpace(string(line)))
		}
		var scores []string
		for _, seed := range request.Seeds {
			scores = append(scores, b.answer(fmt.Sprint(botScore(request.Weights["Eval.X"], request.Weights["n"], seed)), seed))
			if seed == badSeed && b.habit == "short" {
				scores = scores[1:]
			}
			if seed == badSeed && b.habit == "stale" {
				request.ID--
			}
		}
		b.print(line, request.ID, scores)
		if b.habit == "one-reply" {
			return
		}
	}
}

// print writes a reply. A habit of "print:" gives it another layout, whose
// steps are joined by "|".
func (b bot) print(request []byte, id int, scores []string) {
	layout, ok := strings.CutPrefix(b.habit, "print:")
	if !ok {
		layout = "REPLY\n"
	}
	reply := func(scores []string) string {
		return fmt.Sprintf(`{"id": %d, "scores": [%s]}`, id, strings.Join(scores, ", "))
	}
	for step := range strings.SplitSeq(layout, "|") {
		switch step {
		case "EXIT":
			os.Exit(0)
		case "CRASH":
			os.Exit(3)
		case "AWAIT-REQUEST": // stands for a game that outlasts the receiver's patience
			if len(scores) > 0 {
				_, _ = bufio.NewReader(os.Stdin).ReadString('\n')
			}
		default:
			step = strings.ReplaceAll(step, "ZEROS", reply(slices.Repeat([]string{"0"}, len(scores))))
			fmt.Print(strings.ReplaceAll(strings.ReplaceAll(step, "REPLY", reply(scores)), "REQUEST", string(request)))
		}
	}
}

// playOnce takes the seed and weights from where each protocol puts them.
func (b bot) playOnce(args []string) {
	if b.habit == "record" {
		appendLine("received", strings.Join(args, "|"))
	}
	places := map[string][3]int{"args": {0, 1, 2}, "irace": {2, 4, 6}, "clop": {1, 3, 5}}[b.protocol]
	number := func(place int) float64 {
		x, _ := strconv.ParseFloat(args[place][strings.Index(args[place], "=")+1:], 64)
		return x
	}
	seed := uint64(number(places[0]))
	score := botScore(number(places[1]), number(places[2]), seed)
	honest := fmt.Sprint(score)
	switch b.protocol {
	case "irace":
		honest = fmt.Sprint(-score, " 1.5")
	case "clop":
		stream := rng.New(seed, 1)
		strength := 30 / (31 - score) // below 1, and lower far from the peak
		honest = string("LDW"[int(3*strength*stream.Float64())])
	}
	fmt.Println(b.answer(honest, seed))
}

func (b bot) answer(honest string, seed uint64) string {
	if b.habit == "uneven" {
		time.Sleep(unevenLength(seed))
	}
	if seed != badSeed {
		return honest
	}
	fmt.Fprintln(os.Stderr, "\x1b[31mbad seed")
	if said, ok := strings.CutPrefix(b.habit, "say:"); ok {
		return said
	}
	b.act("playing")
	return honest
}

// unevenLength makes one game in ten a hundred times as long as the others.
func unevenLength(seed uint64) time.Duration {
	if rng.Derive(seed)%10 == 0 {
		return 200 * time.Millisecond
	}
	return 2 * time.Millisecond
}

func (b bot) act(when string) {
	for step := range strings.SplitSeq(b.habit, "+") {
		if step == "stay" && when == "leaving" {
			appendLine("ready", "stay")
			hang()
		}
		if action, ok := actions[step]; ok && when == "playing" {
			action()
		}
	}
}

// actions are the steps of a habit such as "spawn+hang".
var actions = map[string]func(){
	"crash": func() { os.Exit(3) },
	"quit":  func() { os.Exit(0) },
	"hang":  func() { appendLine("ready", "hang"); hang() },
	"mute":  func() { _ = os.Stdout.Close(); hang() },
	"spawn": func() { spawn(nil) },
	"crash-once": func() {
		if os.Mkdir("crashed", 0o777) == nil {
			os.Exit(3)
		}
	},
	"babble": func() {
		appendLine("ready", "babble")
		printRepeated(os.Stdout, "log line\n", math.MaxInt)
	},
	"flood":        func() { printRepeated(os.Stdout, "log line\n", math.MaxInt) },
	"flood-line":   func() { printRepeated(os.Stdout, "x", math.MaxInt) },
	"flood-reply":  func() { printRepeated(os.Stdout, "{", math.MaxInt) },
	"flood-stderr": func() { printRepeated(os.Stderr, "x", math.MaxInt) },
	"chatter": func() {
		printRepeated(os.Stderr, "x", 8<<20)
		printRepeated(os.Stdout, "log line\n", 8<<20)
		printRepeated(os.Stdout, "x{", 8<<20)
		fmt.Println()
	},
}

func printRepeated(to io.Writer, unit string, size int) {
	block := []byte(strings.Repeat(unit, 1<<15))
	for ; size > 0; size -= len(block) {
		_, _ = to.Write(block)
	}
}

// spawn starts a grandchild that holds the pipes open, and waits until it runs.
func spawn(prepare func(*exec.Cmd)) {
	cmd := exec.Command(os.Args[0], "bot", "idle", "-")
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	if prepare != nil {
		prepare(cmd)
	}
	before := len(readLines("ready"))
	if err := cmd.Start(); err != nil {
		panic(err)
	}
	waitUntil(func() bool { return len(readLines("ready")) > before })
}
