//go:build unix

package external

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/internal/gametest"
	"github.com/heurtune/heurtune/heuristics/option"
)

// sourceFixture has the weight BONUS in a file that a shell can read too.
func sourceFixture(t testing.TB, program option.Values, more ...heuristics.Weight) fixture {
	program["source"] = option.Text("weights.py")
	f := fixtureOf(t, append(heuristics.Space{{Name: "BONUS", Start: 5, Max: 1e9}}, more...), program)
	f.write("weights.py", "BONUS=5\n")
	return f
}

func shell(script string) option.Value { return option.List("sh", "-c", script) }

func bonusJob(weights ...float64) heuristics.Job {
	return heuristics.Job{Weights: weights, Seeds: []uint64{1}}
}

func TestEveryProtocolPlaysInTheBuiltCopy(t *testing.T) {
	for protocol, script := range map[string]string{
		"args":  `echo $((BONUS - 6))`,
		"irace": `echo $((BONUS - 6))`,
		"clop":  `[ $BONUS = 7 ] && echo W || echo L`,
		"jsonl": `while read -r _ id _; do echo "{\"id\": $id \"scores\": [$((BONUS - 6))]}"; done`,
	} {
		f := sourceFixture(t, option.Values{"protocol": option.Text(protocol), "build": shell("cp weights.py built"), "command": shell(". ./built; " + script)})
		for i, outcome := range gametest.Play(t, f.Game, bonusJob(7), bonusJob(6), bonusJob(7)) {
			if outcome != (heuristics.Outcome{Score: float64(1 - i%2)}) {
				t.Errorf("%s: game %d gave %v, %v", protocol, i, outcome.Score, outcome.Failure)
			}
		}
		if entries, _ := os.ReadDir(f.folder); len(entries) != 1 || f.notes("weights.py")[0] != "BONUS=5" {
			t.Errorf("%s: the folder has %v", protocol, entries)
		}
	}
}

func TestAWeightOnTheCommandLineNeedsNoPlaceAndNoBuild(t *testing.T) {
	log := filepath.Join(t.TempDir(), "builds")
	f := sourceFixture(t, option.Values{"build": shell("echo built >>" + log), "command": shell(". ./weights.py; echo $((BONUS * {depth}))")},
		heuristics.Weight{Name: "depth", Max: 9})
	if got := gametest.Play(t, f.Game, bonusJob(7, 2), bonusJob(7, 3)); got[0].Score != 14 || got[1].Score != 21 || len(readLines(log)) != 1 {
		t.Errorf("got %v after %d builds", got, len(readLines(log)))
	}
}

func TestABuildIsNoPartOfTheTimeout(t *testing.T) {
	f := sourceFixture(t, option.Values{"build": shell("sleep 2.1"), "command": shell("echo 1"), "timeout": option.Text("1s")})
	if failure := gametest.Play(t, f.Game, bonusJob(7))[0].Failure; failure != nil {
		t.Error(failure)
	}
}

func TestAFailedBuildFailsOnlyItsCandidate(t *testing.T) {
	f := sourceFixture(t, option.Values{"build": shell(". ./weights.py; echo compiling; [ $BONUS != 7 ] || ! echo too large >&2"), "command": shell("echo 1")})
	got := gametest.Play(t, f.Game, bonusJob(7), bonusJob(6))
	if failure := got[0].Failure; failure == nil || failure.Reason != "the build ended with exit status 1" || failure.Output != "compiling\ntoo large" || got[1].Score != 1 {
		t.Errorf("got %v and %v", failure, got[1])
	}
}

func TestABuildMustStayInItsCopy(t *testing.T) {
	shared := filepath.Join(t.TempDir(), "bot")
	player := sourceFixture(t, option.Values{"build": option.List("cp", "weights.py", shared), "command": option.List(shared)}).NewPlayer().(copyPlayer)
	_, err := player.Build(t.Context(), []float64{7})
	if err = errors.Join(err, player.Close()); err == nil || !strings.Contains(err.Error(), shared+" outside its copy") {
		t.Errorf("got %v", err)
	}
}

func TestPathsLeadIntoTheCopyOrToTheOriginalsNeighbours(t *testing.T) {
	home := t.TempDir()
	folder := filepath.Join(home, "bot")
	t.Setenv("PATH", folder+"/bin:"+os.Getenv("PATH"))
	t.Setenv("WEIGHTS", folder+"/weights.py")
	game, err := tryGame(folder, heuristics.Space{{Name: "BONUS", Max: 9}}, option.Values{
		"source": option.Text(folder + "/weights.py"), "command": option.List("play", folder+"/weights.py", "../bot/weights.py", "../outside"),
	})
	if err != nil {
		t.Fatal(err)
	}
	f := fixture{game, t, folder}
	f.write("weights.py", "BONUS=5\n")
	f.write("../outside", "BONUS=1\n")
	f.write("bin/play", "#!/bin/sh\n"+`for file in "$@" "$WEIGHTS" "${0%/*}/../weights.py" "$PWD/weights.py" '`+folder+`/weights.py'; do . "$file"; printf $BONUS; done`)
	if err := os.Chmod(folder+"/bin/play", 0o700); err != nil {
		t.Fatal(err)
	}
	if got := gametest.Play(t, game, bonusJob(7))[0]; got.Score != 7717777 {
		t.Errorf("got %.0f, %v", got.Score, got.Failure)
	}
}

func TestCopiesLeaveOutHistoryRunsAndBytecode(t *testing.T) {
	f := sourceFixture(t, option.Values{"command": shell("find . -type f | LC_ALL=C sort >&2; false")})
	const installed = "env/site-packages/__pycache__/numbers.pyc"
	for _, name := range []string{".git/HEAD", "lib/.git", "lib/weights.json", "runs/old/run.db", "runs/old/notes", "__pycache__/weights.pyc", installed} {
		f.write(name, "")
	}
	if got := gametest.Play(t, f.Game, bonusJob(7))[0].Failure.Output; got != "./"+installed+"\n./lib/weights.json\n./weights.py" {
		t.Errorf("the copy has\n%s", got)
	}
}

func TestTheFingerprintOfSourcesIgnoresTunedNumbersAndProducts(t *testing.T) {
	fingerprint := func(name, text string) map[string]string {
		f := sourceFixture(t, option.Values{"build": option.List("make"), "command": option.List("./bot", "weights.py")})
		f.write("engine.c", "old")
		f.write(name, text)
		hashes, err := f.Game.(heuristics.Fingerprinter).Fingerprint()
		if err != nil {
			t.Fatal(err)
		}
		return hashes
	}
	original := fingerprint("engine.c", "old")
	for change, noticed := range map[string]bool{
		"weights.py:BONUS=-123.5\n": false, "bot:\x00": false, "notes.md:idea": false,
		"weights.py:BONUS=5\nDEPTH=2\n": true, "engine.c:new": true, "Makefile:bot": true,
	} {
		name, text, _ := strings.Cut(change, ":")
		if maps.Equal(fingerprint(name, text), original) == noticed {
			t.Errorf("%q: noticed is not %t", change, noticed)
		}
	}
}

// BenchmarkCopy reports the cost of a candidate's copy of 200 files of 8 KiB, beyond
// its build. A run's first copies are new, and the later ones are made of old ones.
func BenchmarkCopy(b *testing.B) {
	for name, kept := range map[string]int{"new": 1 << 20, "reused": 0} {
		b.Run(name, func(b *testing.B) {
			f := sourceFixture(b, option.Values{"command": option.List("true")})
			for i := range 199 {
				f.write(fmt.Sprintf("part%d/file%d.py", i/20, i), strings.Repeat("# a line of 16.\n", 512))
			}
			player, bonus := f.NewPlayer(), 0.0
			b.Cleanup(func() { _ = player.Close() })
			builder := player.(interface {
				Build(context.Context, []float64) (time.Duration, error)
				Expect(int)
			})
			builder.Expect(kept)
			next := func() {
				bonus++
				if _, err := builder.Build(b.Context(), []float64{bonus}); err != nil {
					b.Fatal(err)
				}
			}
			for range keptCopies {
				next()
			}
			before := cpuTime(syscall.RUSAGE_SELF)
			for b.Loop() {
				next()
			}
			b.ReportMetric((cpuTime(syscall.RUSAGE_SELF)-before).Seconds()*1000/float64(b.N), "cpu-ms/op")
		})
	}
}
