package runs_test

import (
	"archive/zip"
	"errors"
	"flag"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/heurtune/heurtune/configs"
	"github.com/heurtune/heurtune/heuristics/games"
	"github.com/heurtune/heurtune/tuner"
	"github.com/heurtune/heurtune/tuner/methods"
	"github.com/heurtune/heurtune/tuner/runs"
)

var update = flag.Bool("update", false, "write the stored runs in testdata again")

func TestStoredRunsStillOpenAndResume(t *testing.T) {
	for _, kind := range games.All() {
		if kind.UserWeights { // such a run holds the path of its program
			continue
		}
		for _, method := range methods.All() {
			t.Run(kind.Name+"-"+method.Name, func(t *testing.T) {
				t.Parallel()
				archive := filepath.Join("testdata", kind.Name+"-"+method.Name+".zip")
				if *update {
					storeRun(t, archive, kind.Name, method.Name)
				}
				checkStoredRun(t, unpack(t, archive))
			})
		}
	}
}

func checkStoredRun(t *testing.T, folder string) {
	before := must(runs.Inspect(folder))(t)
	if before.State != runs.Finished || before.Checkpoint.Generation != 2 {
		t.Fatalf("it is %s at generation %d", before.State, before.Checkpoint.Generation)
	}
	file := must(runs.OpenWeights(filepath.Join(folder, runs.WeightsFileName)))(t)
	if values, _, err := file.Values(before.Config, before.Info); err != nil || !reflect.DeepEqual(values, before.Result.Weights) {
		t.Errorf("the weights file gives %v, %v; the run has %v", values, err, before.Result.Weights)
	}

	result := complete(t, must(runs.Open(folder, runs.Changes{Settings: []string{"budget.generations=3"}}))(t))
	if result.Start.Mean != before.Result.Start.Mean || result.Start.Moves != before.Result.Start.Moves {
		t.Errorf("the start weights score %v, not %v: raise the game's revision, and see testdata/README.md", result.Start.Mean, before.Result.Start.Mean)
	}
	generations := 0
	for generation, err := range must(runs.Inspect(folder))(t).Generations() {
		if generations++; err != nil || generation.Number != generations || len(generation.Candidates) != 6 {
			t.Errorf("generation %d is %+v, %v", generations, generation.Overview, err)
		}
	}
	if generations != 3 {
		t.Errorf("it has %d generations", generations)
	}
}

func complete(t *testing.T, run *runs.Run) tuner.Result {
	t.Helper()
	pool := tuner.NewPool(run.Game(), 1)
	result, err := run.Complete(t.Context(), pool, runs.Observer{})
	return must(result, errors.Join(err, pool.Close(), run.Close()))(t)
}

func unpack(t *testing.T, archive string) string {
	t.Helper()
	folder, packed := t.TempDir(), must(zip.OpenReader(archive))(t)
	return must(folder, errors.Join(os.CopyFS(folder, packed), packed.Close()))(t)
}

func storeRun(t *testing.T, archive, game, method string) {
	t.Helper()
	folder := t.TempDir()
	sets := []string{"search.method=" + method, "search.population=6", "search.games=1", "budget.generations=2", "holdout.games=8"}
	config := must(configs.Load(game, sets, runs.WeightsReader(func(string) {})))(t)
	for i := 6; i < len(config.Space); i++ { // a covariance matrix of all would be large
		config.Space[i].Fixed = true
	}
	complete(t, must(runs.Create(folder, config))(t))
	file := must(os.Create(archive))(t)
	packed := zip.NewWriter(file)
	if err := errors.Join(os.Remove(filepath.Join(folder, runs.ReportFileName)), packed.AddFS(os.DirFS(folder)), packed.Close(), file.Close()); err != nil {
		t.Fatal(err)
	}
}
