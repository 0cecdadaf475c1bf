package external

import (
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/heurtune/heurtune/heuristics/option"
)

const searchSeed, heldOutSeed = 1 << 29, 1 << 30

// commandFor returns what a runner would be started with, with F for the
// config's folder and ID for the configuration's.
func (f fixture) commandFor(seed uint64) string {
	f.t.Helper()
	protocol := f.Game.(*game).newClient(nil).(oneShotClient).protocol
	command, release, err := protocol.prepare(f.t.Context(), request{weights: f.Info().Space.Starts(), seeds: []uint64{seed}})
	if err != nil {
		f.t.Fatal(err)
	}
	release()
	id := formatValue(float64(configID(f.Info().Space.Starts())))
	return filepath.ToSlash(strings.NewReplacer(f.folder, "F", id, "ID").Replace(strings.Join(command, "|")))
}

func runnerWith(settings option.Values) option.Values {
	program := option.Values{"command": option.List("./run"), "protocol": option.Text("irace")}
	maps.Copy(program, settings)
	return program
}

func TestWordsAreThoseOfAShell(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a backslash is part of a path there")
	}
	t.Setenv("HOME", "/my home")
	for line, want := range map[string][]string{
		` a  b	c `:                {"a", "b", "c"},
		`--x "a b" 'c d'e "" ''`:  {"--x", "a b", "c de", "", ""},
		`"it's" 'say "a"' a\ b`:   {"it's", `say "a"`, "a b"},
		`"a\"b\n" 'a\' \~ a\`:     {`a"b\n`, `a\`, "~", `a\`},
		`~ ~/a "~"/a a~ ~b -f=~/`: {"/my home", "/my home/a", "~/a", "a~", "~b", "-f=~/"},
		`it's a\b`:                {"it's", `a\b`},
		`$HOME *.go a;b >c`:       {"$HOME", "*.go", "a;b", ">c"},
	} {
		if got := splitWords([]piece{{text: line}}); !slices.Equal(got, want) {
			t.Errorf("%s gave %q, want %q", line, got, want)
		}
	}
}

func TestRunnersArguments(t *testing.T) {
	const weights = "|--Eval.X=1.5|-n|5"
	for want, settings := range map[string]option.Values{
		"./run|ID|1|4|none|30" + weights:                {"bound": option.Number(30)},
		"./run|ID|1|4|F/my maps/a|-o|b c" + weights:     {"instances": option.List(`a -o "b c"`), "instances_dir": option.Text("./my maps/")},
		"./run|-s|4|{other}|-i|a b" + weights + "|last": {"instances": option.List("a b"), "cmdline": option.Text(`-s {seed} {other} -i '{instance}' {targetRunnerArgs} last`)},
		"java|-jar|my bot.jar|4" + weights:              {"command": option.List("java", "my bot.jar"), "cmdline": option.Text("-jar {targetRunner} {seed} {targetRunnerArgs}")},
	} {
		if got := fixtureOf(t, botSpace, runnerWith(settings)).commandFor(4); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
	if _, err := tryGame(".", botSpace, runnerWith(option.Values{"cmdline": option.Text("{seed}")})); err == nil {
		t.Error("a cmdline without the weights is accepted")
	}
}

func TestOnlyHeldOutSeedsPlayTheTestInstances(t *testing.T) {
	f := fixtureOf(t, botSpace, runnerWith(option.Values{"instances": option.List("a", "b"), "test_instances_dir": option.Text("test")}))
	f.write("test/c", "1")
	for seed, want := range map[uint64]string{searchSeed: "|1|536870912|a|", heldOutSeed - 1: "|2|1073741823|b|", heldOutSeed: "|1t|1073741824|F/test/c|"} {
		if got := f.commandFor(seed); !strings.Contains(got, want) {
			t.Errorf("got %s, want %s in it", got, want)
		}
	}
	before, _ := f.Game.(*game).Fingerprint()
	f.write("test/c", "2")
	if after, err := f.Game.(*game).Fingerprint(); err != nil || after["program.test_instances"] == before["program.test_instances"] {
		t.Errorf("a changed test instance gave %v, %v", after, err)
	}
}

func TestRunnerStartsInItsOwnFolder(t *testing.T) {
	f := newFixture(t, "irace", "record", "exec_dir=arena")
	if err := os.Mkdir(filepath.Join(f.folder, "arena"), 0o777); err != nil {
		t.Fatal(err)
	}
	if f.play(4); len(f.notes("arena/received")) != 1 {
		t.Error("the runner wrote nothing in exec_dir")
	}
}

func TestOwnFilesAreNoInstances(t *testing.T) {
	f := newFixture(t, "irace", "honest")
	for name, text := range map[string]string{
		"bot.yaml": "program: {protocol: irace}", "best.json": `{"game": "external"}`, "run.lock": "", "weights.json": "",
		"results/runs/bot/run.db": "", "results/runs/bot/bot.h": "", "map.json": "{}", "maps/weights.json": "",
	} {
		f.write(name, text)
	}
	if got, err := filesUnder(f.folder, f.folder); err != nil || !slices.Equal(got, []string{"map.json", "maps/weights.json"}) {
		t.Errorf("got %q, %v", got, err)
	}
}

// Whatever stands before it, a weight's value reaches the program as it is.
func FuzzWords(f *testing.F) {
	f.Add(`~/a "b \" c" 'd' --e=\`, `f "g`)
	f.Fuzz(func(t *testing.T, line, value string) {
		value = strings.ToValidUTF8(value, "") + "."
		if words := splitWords([]piece{{text: line}, {text: value, literal: true}}); !strings.HasSuffix(words[len(words)-1], value) {
			t.Errorf("got %q", words)
		}
	})
}
