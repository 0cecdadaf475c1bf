package external

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"

	"pgregory.net/rapid"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/internal/gametest"
	"github.com/heurtune/heurtune/heuristics/option"
)

func TestConforms(t *testing.T) {
	for _, protocol := range allProtocols {
		t.Run(protocol, func(t *testing.T) {
			t.Parallel()
			game := newFixture(t, protocol, "honest").Game
			gametest.Conform(t, game, 6)
			gametest.EveryWeightMatters(t, game, 8)
		})
	}
}

func TestWhatTheProgramGets(t *testing.T) {
	weights := []float64{1.25e-9, 1e6}
	id := strconv.FormatUint(configID(weights), 10)
	for _, c := range []struct {
		protocol string
		settings []string
		want     string
	}{
		{"jsonl", nil, `{"id": 1, "weights": {"Eval.X": 0.00000000125, "n": 1000000}, "seeds": [2147483647]}`},
		{"args", nil, "2147483647|--x=0.00000000125|1000000|{other}"},
		{"irace", nil, id + "|1|2147483647|none|--Eval.X=0.00000000125|-n|1000000"},
		{
			"irace", []string{"instances=a,b --hard", "arguments=--mode,fast"},
			id + "|2|2147483647|b|--hard|--Eval.X=0.00000000125|-n|1000000|--mode|fast",
		},
		{"clop", nil, "local|2147483647|Eval.X|0.00000000125|n|1000000"},
		{"clop", []string{"processors=box1,box2"}, "box1|2147483647|Eval.X|0.00000000125|n|1000000"},
	} {
		f := newFixture(t, c.protocol, "record", c.settings...)
		gametest.Play(t, f, heuristics.Job{Weights: weights, Seeds: []uint64{math.MaxInt32}})
		if got := f.notes("received"); !slices.Equal(got, []string{c.want}) {
			t.Errorf("%s got %q, want %q", c.protocol, got, c.want)
		}
	}
}

func TestRequestIsASCII(t *testing.T) {
	f := fixtureOf(t, heuristics.Space{{Name: "空格", Max: 1}, {Name: `é"𝛼`, Max: 1}}, botProgram("jsonl", "record"))
	f.play(1)
	const want = `{"id": 1, "weights": {"\u7a7a\u683c": 1.5, "\u00e9\"\ud835\udefc": 5}, "seeds": [1]}`
	if got := f.notes("received"); !slices.Equal(got, []string{want}) {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestValuesLoseNothing(t *testing.T) {
	if text := formatValue(math.Copysign(0, -1)); text != "0" {
		t.Errorf("negative zero is sent as %s", text)
	}
	rapid.Check(t, func(t *rapid.T) {
		value := rapid.Float64().Draw(t, "value")
		text := formatValue(value)
		if back, _ := parseScore(text); back != value || strings.ContainsAny(text, "eE") || text == "-0" {
			t.Errorf("%v is sent as %s", value, text)
		}
	})
}

func TestAnswersThatCount(t *testing.T) {
	for _, c := range []struct {
		protocol, said string
		want           float64
	}{
		{"jsonl", "-1.5e3", -1500},
		{"jsonl", `"2.5"`, 2.5},
		{"args", "score so far 3\r\n 12.5 \r\n\r\n", 12.5},
		{"args", "50%\r100%\r7", 7},
		{"args", "\ufeff4", 4},
		{"irace", "1e+03", 1000},
		{"irace", "8\n0.25", 8},
		{"irace", "solving...\n-8 0.25", -8},
		{"clop", "Win", 1},
		{"clop", "D", 0.5},
		{"clop", "L\nW", 0},
	} {
		if got := newFixture(t, c.protocol, "say:"+c.said).play(badSeed)[0]; got != (heuristics.Outcome{Score: c.want}) {
			t.Errorf("%s: %q gave %+v, want %v", c.protocol, c.said, got, c.want)
		}
	}
}

func TestAnswersThatOnlyTheOriginalToolExplains(t *testing.T) {
	if score, fault := (clopProtocol{}).score(answer{start: "W\n", crash: faultf("exit status 1")}); score != 1 || fault != nil {
		t.Errorf("CLOP ignores the exit status, but got %v, %v", score, fault)
	}
	if cost, fault := (&iraceProtocol{}).score(answer{stderr: "0.42\n"}); cost != 0.42 || fault != nil {
		t.Errorf("irace reads stderr too, but got %v, %v", cost, fault)
	}
}

func TestLargeRequests(t *testing.T) {
	space := slices.Clone(botSpace)
	for i := range 5000 {
		space = append(space, heuristics.Weight{Name: fmt.Sprintf("a \"quoted\" name %d", i), Max: 1})
	}
	f := fixtureOf(t, space, botProgram("jsonl", "honest"))
	for i, outcome := range gametest.Play(t, f, gametest.Job(f, space.Starts(), 2*mostSeedsPerRequest+1)) {
		if want := botScore(1.5, 5, uint64(i+1)); outcome != (heuristics.Outcome{Score: want}) {
			t.Fatalf("game %d gave %+v, want %v", i, outcome, want)
		}
	}
	if starts := len(f.notes("starts")); starts != 1 {
		t.Errorf("%d processes, want one for all requests", starts)
	}
}

func TestRestartFollowsTheWeights(t *testing.T) {
	other := heuristics.Job{Weights: []float64{2, 5}, Seeds: []uint64{1}}
	jobs := []heuristics.Job{startJob(1, 2), startJob(3), other, startJob(1)}
	for _, c := range []struct {
		protocol, restart string
		starts            int
	}{{"jsonl", "false", 1}, {"jsonl", "true", 3}, {"args", "true", 5}, {"irace", "true", 5}, {"clop", "true", 5}} {
		f := newFixture(t, c.protocol, "honest", "restart="+c.restart)
		gametest.Play(t, f, jobs...)
		if starts := len(f.notes("starts")); starts != c.starts {
			t.Errorf("%s with restart %s had %d processes, want %d", c.protocol, c.restart, starts, c.starts)
		}
	}
}

func TestConcurrentGamesShareNoName(t *testing.T) {
	for name, c := range map[string]struct {
		program  option.Values
		together int
	}{
		"irace": {botProgram("irace", "honest"), 1},
		"clop":  {botProgram("clop", "honest", "processors=a,b"), 2},
	} {
		synctest.Test(t, func(t *testing.T) {
			protocol := fixtureOf(t, botSpace, c.program).Game.(*game).newClient(nil).(oneShotClient).protocol
			const games = 4
			started := make(chan func(), games)
			for range games {
				go func() {
					_, release, _ := protocol.prepare(t.Context(), request{weights: botSpace.Starts(), seeds: []uint64{1}})
					started <- release
				}()
			}
			for left := games; left > 0; left-- {
				if synctest.Wait(); len(started) != min(left, c.together) {
					t.Fatalf("%s plays %d of %d equal games at once", name, len(started), left)
				}
				(<-started)()
			}
		})
	}
}

func TestInstancesInAFolder(t *testing.T) {
	f := newFixture(t, "irace", "record", "instances_dir=maps")
	for _, name := range []string{"maps/a b.tsp", "maps/hard/c.tsp", "maps/.DS_Store", "maps/.git/HEAD"} {
		f.write(name, "")
	}
	f.play(4, 5)
	for i, want := range []string{"|1|4|" + filepath.Join(f.folder, "maps/a b.tsp"), "|2|5|" + filepath.Join(f.folder, "maps/hard/c.tsp")} {
		if got := f.notes("received")[i]; !strings.Contains(got, want+"|--Eval.X") {
			t.Errorf("got %q, want %q in it", got, want)
		}
	}
}

func TestMistakesInOptions(t *testing.T) {
	for want, program := range map[string]option.Values{
		"program.command: is required":     {},
		"only protocol: args fills in":     {"command": option.List("bot", "{seed}")},
		"has no {n}":                       {"command": option.List("bot", "{Eval.X}", "{N}"), "protocol": option.Text("args")},
		`did you mean "irace"`:             botProgram("irac", ""),
		"program.goal: unknown choice":     botProgram("irace", "", "goal=maximize"),
		"program.instances: unknown key":   botProgram("jsonl", "", "instances=a"),
		`program.timeout: "30" is not a t`: botProgram("jsonl", "", "timeout=30"),
	} {
		if _, err := tryGame(".", botSpace, program); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestGoal(t *testing.T) {
	for _, protocol := range allProtocols {
		if info := newFixture(t, protocol, "").Info(); info.Minimize != (protocol == "irace") || !info.Costly {
			t.Errorf("%s has %+v", protocol, info)
		}
	}
	if !newFixture(t, "args", "", "goal=Minimize").Info().Minimize {
		t.Error("goal: minimize has no effect")
	}
}
