package main

import (
	"bytes"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/heurtune/heurtune/engine/rng"
	"github.com/heurtune/heurtune/store"
	"github.com/heurtune/heurtune/tuner/methods"
)

func TestAKilledRunEndsWithTheUnbrokenRunsWeights(t *testing.T) {
	for i, method := range methods.All() {
		t.Run(method.Name, func(t *testing.T) {
			t.Parallel()
			unbroken, broken := filepath.Join(t.TempDir(), "run"), filepath.Join(t.TempDir(), "run")
			tune := []string{"tune", "2048", "--set", "budget.games=8000", "--set", "holdout.games=1000", "--set", "search.method=" + method.Name, "--out"}
			heurtune(t, append(tune, unbroken)...)

			random, kills := rng.New(uint64(i), 0), 0
			for ; kills < 12; kills++ {
				snapshot, err := store.Read(broken)
				args := []string{"resume", broken}
				if err != nil { // killed before the run existed
					args = append(slices.Clone(tune), broken)
				} else if snapshot.Result != nil {
					break
				}
				killAtRandom(t, &random, append(args, "--workers", strconv.Itoa(1+random.IntN(4))), func() error {
					return awaitGeneration(broken, snapshot.Checkpoint.Generation+1)
				})
			}
			heurtune(t, "resume", broken, "--workers", "3")

			if got, want := readFile(t, broken, "weights.json"), readFile(t, unbroken, "weights.json"); !bytes.Equal(got, want) {
				t.Errorf("after %d kills got\n%s\nwant\n%s", kills, got, want)
			}
		})
	}
}

// killAtRandom kills heurtune within 20 ms of its start, or of its next progress.
func killAtRandom(t *testing.T, random *rng.Stream, args []string, awaitProgress func() error) {
	t.Helper()
	var stderr bytes.Buffer
	command := exec.CommandContext(t.Context(), "heurtune", args...)
	command.Stderr = &stderr
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	var err error
	if random.IntN(3) > 0 {
		err = awaitProgress()
	}
	time.Sleep(time.Duration(random.IntN(20_000)) * time.Microsecond)
	_ = command.Process.Kill() // it may have finished
	if _ = command.Wait(); err != nil || bytes.Contains(stderr.Bytes(), []byte("heurtune: ")) {
		t.Fatalf("heurtune %q: %v\n%s", args, err, &stderr)
	}
}
