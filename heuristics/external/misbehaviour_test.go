package external

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/internal/gametest"
	"github.com/heurtune/heurtune/heuristics/option"
)

func TestMisbehaviourBecomesAFailure(t *testing.T) {
	const atOnce, retried = 1, 2
	for _, c := range []struct {
		protocols, habit, reason string
		starts                   int
	}{
		{"jsonl args irace clop", "crash", "exit status 3", retried},
		{"jsonl", "quit", "ended without an answer", retried},
		{"args", "quit", "not a finite number", retried},
		{"irace", "quit", `neither "cost" nor`, retried},
		{"clop", "quit", "does not start with W, D or L", retried},
		{"jsonl", "mute", "closed its output", retried},
		{"jsonl", "short", "has 0 scores, not 1", retried},
		{"jsonl", "say:1, 2", "has 2 scores, not 1", retried},
		{"jsonl", "stale", "stale: it has id 1, not 2", retried},
		{"jsonl", "say:true", "not JSON with", retried},
		{"jsonl", "say:'1'", "not JSON with", retried},
		{"jsonl", "say:NaN", "score of NaN", atOnce},
		{"jsonl", "say:null", "score of NaN", atOnce},
		{"jsonl", "say:-Infinity", "score of -Inf", atOnce},
		{"jsonl irace", "say:1.7e308", "score of 1.7e+308", atOnce},
		{"irace", "say:Inf 0.1", "score of +Inf", atOnce},
		{"args irace", "say:nan", `"nan"`, retried},
		{"args irace", "say:1,5", `"1,5"`, retried},
		{"irace", "say:1 2 3", `"1 2 3"`, retried},
		{"clop", "say: W", `" W\n"`, retried},
		{"jsonl args irace clop", "flood", "output_limit of 1 MiB", retried},
		{"jsonl args", "flood-line", "output_limit of 1 MiB", retried},
		{"jsonl args", "flood-stderr", "output_limit of 1 MiB", retried},
		{"jsonl", "flood-reply", "longer than 256 KiB", retried},
	} {
		for protocol := range strings.FieldsSeq(c.protocols) {
			t.Run(protocol+" "+c.habit, func(t *testing.T) {
				t.Parallel()
				f := newFixture(t, protocol, c.habit, "output_limit=1")
				failure := f.play(badSeed)[0].Failure
				if failure == nil || failure.Seed != badSeed || failure.Timeout || !strings.Contains(failure.Reason, c.reason) {
					t.Fatalf("got %v, want %q", failure, c.reason)
				}
				if c.starts == retried && failure.Output != "[31mbad seed" && c.habit != "flood-stderr" || len(failure.Output) > 2100 {
					t.Errorf("output is %q", failure.Output)
				}
				if starts := len(f.notes("starts")); starts != c.starts {
					t.Errorf("%d processes, want %d", starts, c.starts)
				}
			})
		}
	}
}

func TestHangTimesOut(t *testing.T) {
	for _, protocol := range allProtocols {
		t.Run(protocol, func(t *testing.T) {
			t.Parallel()
			failure := newFixture(t, protocol, "hang", "timeout=100ms", "startup=0s").play(badSeed)[0].Failure
			if failure == nil || !failure.Timeout || !strings.Contains(failure.Reason, "timeout of 100ms") {
				t.Errorf("got %v", failure)
			}
		})
	}
}

func TestTimeLimit(t *testing.T) {
	g := game{timeout: time.Second, startup: time.Minute}
	got := []time.Duration{g.timeLimit(1, false), g.timeLimit(1000, true), (&game{}).timeLimit(3, true), (&game{timeout: forever}).timeLimit(3, true)}
	if want := []time.Duration{time.Second, 64 * time.Second, forever, forever}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestNewProcessGetsTheStartupTime(t *testing.T) {
	for _, protocol := range allProtocols {
		f := newFixture(t, protocol, "honest", "timeout=1ns", "startup=1m")
		if failure := f.play(1)[0].Failure; failure != nil || len(f.notes("starts")) != 1 {
			t.Errorf("%s gave %v after %d processes", protocol, failure, len(f.notes("starts")))
		}
	}
}

// Each of these costs no game: the outcomes are those of an honest program.
func TestForgivableHabits(t *testing.T) {
	for _, c := range []struct{ protocol, habit string }{
		{"jsonl", "crash-once"},
		{"args", "crash-once"},
		{"jsonl", "one-reply"},
		{"jsonl", "chatter"},
		{"args", "chatter"},
		{"irace", "chatter"},
	} {
		t.Run(c.protocol+" "+c.habit, func(t *testing.T) {
			t.Parallel()
			jobs := []heuristics.Job{startJob(1, badSeed, 2), startJob(badSeed), startJob(badSeed)}
			got := gametest.Play(t, newFixture(t, c.protocol, c.habit), jobs...)
			if want := gametest.Play(t, newFixture(t, c.protocol, "honest"), jobs...); !slices.Equal(got, want) {
				t.Errorf("got %+v, want %+v", got, want)
			}
		})
	}
}

func TestFailureCostsOnlyTheRestOfItsJob(t *testing.T) {
	for _, habit := range []string{"crash", "short", "say:NaN"} {
		outcomes := gametest.Play(t, newFixture(t, "jsonl", habit), startJob(1, 2, badSeed, 3), startJob(4))
		for i, seed := range []uint64{1, 2, badSeed, badSeed, 4} {
			got := outcomes[i]
			if seed == badSeed && (got.Failure == nil || got.Failure.Seed != badSeed) ||
				seed != badSeed && got != (heuristics.Outcome{Score: botScore(1.5, 5, seed)}) {
				t.Errorf("%s: game %d gave %+v", habit, i, got)
			}
		}
	}
}

func TestOutputTakesNoMemory(t *testing.T) {
	for _, protocol := range []string{"jsonl", "args"} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		failure := newFixture(t, protocol, "chatter").play(badSeed)[0].Failure
		runtime.ReadMemStats(&after)
		if allocated := after.TotalAlloc - before.TotalAlloc; failure != nil || allocated > 2<<20 {
			t.Errorf("%s: %d bytes allocated for 24 MiB of output; failure %v", protocol, allocated, failure)
		}
	}
}

func TestUnstartableCommandIsAnError(t *testing.T) {
	for want, program := range map[string]option.Values{
		`"./absent"`:            {"command": option.List("./absent")},
		"so write a list":       {"command": option.Text("python3 bot.py")},
		"program.instances_dir": botProgram("irace", "honest", "instances_dir=absent"),
	} {
		player := fixtureOf(t, botSpace, program).NewPlayer()
		err := player.Play(t.Context(), []heuristics.Job{startJob(1)}, make([]heuristics.Outcome, 1))
		if _ = player.Close(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// playing is a game of badSeed under way.
type playing struct {
	cancel   context.CancelFunc
	outcomes []heuristics.Outcome
	ended    chan error
}

func (f fixture) begin() playing {
	ctx, cancel := context.WithCancel(f.t.Context())
	p := playing{cancel, make([]heuristics.Outcome, 1), make(chan error, 1)}
	go func() {
		player := f.NewPlayer()
		p.ended <- errors.Join(player.Play(ctx, []heuristics.Job{startJob(badSeed)}, p.outcomes), player.Close())
	}()
	return p
}

func TestCancelledGameIsNoFailure(t *testing.T) {
	for _, protocol := range allProtocols {
		f := newFixture(t, protocol, "hang")
		game := f.begin()
		f.awaitReady(1)
		game.cancel()
		if err := <-game.ended; !errors.Is(err, context.Canceled) || game.outcomes[0].Failure != nil {
			t.Errorf("%s: got %v and %+v", protocol, err, game.outcomes[0])
		}
	}
}
