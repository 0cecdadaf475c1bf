package external

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/internal/gametest"
	"github.com/heurtune/heurtune/heuristics/option"
)

var (
	allProtocols = []string{"jsonl", "args", "irace", "clop"}
	botSpace     = heuristics.Space{
		{Name: "Eval.X", Meaning: "best at 3", Start: 1.5, Min: 0, Max: 10},
		{Name: "n", Meaning: "best at 7", Start: 5, Min: 0, Max: 10, Integer: true, Switch: "-n "},
	}
)

func tryGame(folder string, space heuristics.Space, program option.Values) (heuristics.Game, error) {
	options := option.NewReader("program", program)
	game, err := Kind.New(heuristics.Setup{Program: options, Space: space, Folder: folder})
	return game, errors.Join(err, options.Err())
}

// botProgram takes settings such as "timeout=1s" or "instances=a,b".
func botProgram(protocol, habit string, settings ...string) option.Values {
	self, _ := os.Executable()
	command := []string{self, "bot", protocol, habit}
	if protocol == "args" {
		command = append(command, "{seed}", "--x={Eval.X}", "{n}", "{other}")
	}
	program := option.Values{"command": option.List(command...), "protocol": option.Text(protocol)}
	for _, setting := range settings {
		key, value, _ := strings.Cut(setting, "=")
		if program[key] = option.Text(value); strings.Contains(value, ",") {
			program[key] = option.List(strings.Split(value, ",")...)
		}
	}
	return program
}

// fixture is a game of the bot, in a folder of its own.
type fixture struct {
	heuristics.Game
	t      testing.TB
	folder string
}

func newFixture(t testing.TB, protocol, habit string, settings ...string) fixture {
	t.Helper()
	return fixtureOf(t, botSpace, botProgram(protocol, habit, settings...))
}

func fixtureOf(t testing.TB, space heuristics.Space, program option.Values) fixture {
	t.Helper()
	folder := t.TempDir()
	game, err := tryGame(folder, space, program)
	if err != nil {
		t.Fatal(err)
	}
	return fixture{game, t, folder}
}

func startJob(seeds ...uint64) heuristics.Job {
	return heuristics.Job{Weights: botSpace.Starts(), Seeds: seeds}
}

func (f fixture) play(seeds ...uint64) []heuristics.Outcome {
	f.t.Helper()
	return gametest.Play(f.t, f.Game, startJob(seeds...))
}

// notes returns the lines that the bot has written to a file.
func (f fixture) notes(name string) []string { return readLines(filepath.Join(f.folder, name)) }

func (f fixture) write(name, text string) {
	f.t.Helper()
	path := filepath.Join(f.folder, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
		f.t.Fatal(err)
	}
}

func (f fixture) await(what string, done func() bool) {
	f.t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			f.t.Fatalf("gave up waiting for %s", what)
		}
	}
}

func (f fixture) awaitReady(processes int) {
	f.t.Helper()
	f.await("the bot", func() bool { return len(f.notes("ready")) >= processes })
}
