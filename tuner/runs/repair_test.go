package runs_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/heurtune/heurtune/store"
	"github.com/heurtune/heurtune/tuner"
	"github.com/heurtune/heurtune/tuner/methods"
	"github.com/heurtune/heurtune/tuner/runs"
)

// changedCopy returns a folder with the changed database of another.
func changedCopy(t *testing.T, folder string, change func(data []byte) []byte) string {
	t.Helper()
	data, copied := must(os.ReadFile(filepath.Join(folder, store.FileName)))(t), t.TempDir()
	return must(copied, os.WriteFile(filepath.Join(copied, store.FileName), change(data), 0o666))(t)
}

func TestBackupOfALiveRunResumesToTheSameResult(t *testing.T) {
	folder, backup, f := t.TempDir(), t.TempDir(), bowl()
	f.Settings = append(f.Settings, "budget.games=1000")
	must(runs.Tune(t.Context(), folder, f))(t)
	previous := must(os.ReadFile(filepath.Join(folder, runs.WeightsFileName)))(t)

	f = bowl()
	var loss store.Loss
	var err error
	var once sync.Once
	f.OnProgress = func(p tuner.Progress) {
		if p.Games >= 1500 {
			once.Do(func() { loss, err = runs.Repair(t.Context(), folder, backup) })
		}
	}
	want := must(runs.Tune(t.Context(), folder, f))(t)
	if err != nil || !loss.None() || loss.Generation == 0 || must(runs.Inspect(backup))(t).State != runs.Interrupted {
		t.Fatalf("got %+v, %v", loss, err)
	}
	if !bytes.Equal(must(os.ReadFile(filepath.Join(backup, runs.WeightsFileName)))(t), previous) {
		t.Error("the backup lacks the result from before the run was extended")
	}
	if got := must(runs.Tune(t.Context(), backup, bowl()))(t); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got.Weights, want.Weights)
	}
}

func TestLostOptimizerStartsAgainAtTheRecommendedWeights(t *testing.T) {
	for _, method := range methods.All() {
		t.Run(method.Name, func(t *testing.T) {
			folder, out, f := t.TempDir(), t.TempDir(), bowl()
			f.Settings = append(f.Settings, "search.method="+method.Name)
			result := must(runs.Tune(t.Context(), folder, f))(t)
			before := must(runs.Inspect(folder))(t).Checkpoint
			damaged := changedCopy(t, folder, func(data []byte) []byte {
				// The length before the state tells it from the same numbers elsewhere.
				state := append(binary.AppendUvarint(nil, uint64(len(before.Optimizer))), before.Optimizer...)
				return bytes.ReplaceAll(data, state, make([]byte, len(state)))
			})
			if status := must(runs.Inspect(damaged))(t); status.Damage == nil || !slices.Equal(status.Result.Weights, result.Weights) {
				t.Errorf("the damaged run reads as %v, %v", status.Result.Weights, status.Damage)
			}

			loss := must(runs.Repair(t.Context(), damaged, out))(t)
			if want := (store.Loss{Generation: before.Generation, Reached: before.Generation, Optimizer: true}); !reflect.DeepEqual(loss, want) {
				t.Fatalf("got %+v", loss)
			}
			status := must(runs.Inspect(out))(t)
			optimizer, _, err := status.Config.NewOptimizer()
			if err := errors.Join(err, optimizer.UnmarshalBinary(status.Checkpoint.Optimizer)); err != nil {
				t.Fatal(err)
			}
			if got := status.Config.Space.Values(optimizer.Recommend()); !floats.EqualApprox(got, before.Recommended, 1e-9) || status.Checkpoint.Candidates != before.Candidates {
				t.Errorf("it starts at %v after %d candidates, not at %v after %d", got, status.Checkpoint.Candidates, before.Recommended, before.Candidates)
			}
			f.Settings = append(f.Settings, "budget.games=4000")
			if got := must(runs.Tune(t.Context(), out, f))(t); got.Start.Mean != result.Start.Mean || got.Gain.Verdict != tuner.Better {
				t.Errorf("it ends at %v, with the start at %v", got.Weights, got.Start.Mean)
			}
		})
	}
}

func TestRepairedRunsOfFormat1AreReadAndResumed(t *testing.T) {
	folder := unpack(t, filepath.Join("testdata", "2048.1-ga.1.zip"))
	original := must(runs.Inspect(folder))(t)
	extend := func(folder string) tuner.Result {
		return complete(t, must(runs.Open(folder, runs.Changes{Settings: []string{"budget.generations=3"}}))(t))
	}
	want, repaired := extend(changedCopy(t, folder, slices.Clone)), 0
	for seed := range uint64(24) {
		random, out := rand.New(rand.NewPCG(seed, 0)), t.TempDir()
		loss, err := runs.Repair(t.Context(), changedCopy(t, folder, func(data []byte) []byte {
			for range seed % 4 {
				clear(data[4096*random.IntN(len(bytes.TrimRight(data, "\x00"))/4096+1):][:512])
			}
			return data
		}), out)
		if err != nil && strings.Contains(err.Error(), "cannot be repaired") {
			continue
		}
		status := must(runs.Inspect(must(out, err)(t)))(t)
		must(status.Report(t.Context(), nil))(t)
		if status.Result != nil && !reflect.DeepEqual(status.Result, original.Result) {
			t.Errorf("seed %d: the result is %v", seed, status.Result.Weights)
		}
		if got := extend(out); !loss.Optimizer && !slices.Equal(got.Weights, want.Weights) {
			t.Errorf("seed %d: after %+v it ends at %v, not %v", seed, loss, got.Weights, want.Weights)
		}
		repaired++
	}
	if repaired < 16 {
		t.Errorf("only %d were repaired", repaired)
	}
}
