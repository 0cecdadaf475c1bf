package runs_test

import (
	"archive/zip"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/heurtune/heurtune/configs"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/games"
	"github.com/heurtune/heurtune/heuristics/option"
	"github.com/heurtune/heurtune/tuner"
	"github.com/heurtune/heurtune/tuner/methods"
	"github.com/heurtune/heurtune/tuner/runs"
)

var update = flag.Bool("update", false, "store a run of each game and method whose revisions have none")

func TestEveryStoredRunOpensWholeAndGoesOn(t *testing.T) {
	for _, archive := range must(filepath.Glob(filepath.Join("testdata", "*.zip")))(t) {
		t.Run(filepath.Base(archive), func(t *testing.T) {
			t.Parallel()
			folder := unpack(t, archive)
			status := must(runs.Inspect(folder))(t)
			if status.State != runs.Finished || countGenerations(t, status) != 2 {
				t.Fatalf("it is %s at generation %d", status.State, status.Checkpoint.Generation)
			}
			file := must(runs.OpenWeights(filepath.Join(folder, runs.WeightsFileName)))(t)
			if values, _, err := file.Values(status.Config, status.Info); err != nil || !reflect.DeepEqual(values, status.Result.Weights) {
				t.Errorf("the weights file gives %v, %v; the run has %v", values, err, status.Result.Weights)
			}
			must(status.Report(t.Context(), nil))(t)
			if _, err := exec.LookPath("sh"); err != nil && status.Config.Program != nil {
				t.Skip("the program is a shell script")
			}
			checkResume(t, folder, nil)
		})
	}
}

func TestTodaysRevisionsHaveStoredRuns(t *testing.T) {
	for _, method := range methods.All() {
		for _, kind := range games.All() {
			source := kind.Name
			if kind.UserWeights {
				source = "testdata/" + kind.Name + ".yaml"
			}
			wantStoredRun(t, source, method)
		}
		wantStoredRun(t, "testdata/kinds.yaml", method) // Each method has a state of its own for choices.
		if method.Name == "ga" {
			for _, source := range []string{
				"2048-tables", "threes-tables", "sanguosha-tactical", "sanguosha-generals",
				"testdata/deterministic.yaml", "testdata/self-play.yaml", "testdata/source/source.yaml",
			} {
				wantStoredRun(t, source, method)
			}
		}
	}
}

func wantStoredRun(t *testing.T, source string, method tuner.Method) {
	t.Helper()
	config := smallConfig(t, source, method.Name)
	revision := must(config.NewGame())(t).Info().Revision
	archive := filepath.Join("testdata", fmt.Sprintf("%s.%d-%s.%d.zip", config.Name, revision, method.Name, method.Revision))
	if _, err := os.Stat(archive); err != nil && *update {
		storeRun(t, archive, config)
	} else if err != nil {
		t.Errorf("%v: see testdata/README.md", err)
	}
}

// A later release may ship other weights under the same name, or none.
func TestARunGoesOnWithoutTheShippedWeightsThatItNames(t *testing.T) {
	var ends []tuner.Result
	for _, name := range []string{"tuned:sanguosha", "tuned:sanguosha-basic", "tuned:gone"} {
		folder, config := t.TempDir(), smallConfig(t, "sanguosha", "ga", "search.start_from=tuned:sanguosha", "player.opponent=tuned:sanguosha")
		config.StartFrom, config.Player["opponent"] = name, option.Text(name)
		if err := must(runs.Create(folder, config))(t).Close(); err != nil {
			t.Fatal(err)
		}
		ends = append(ends, complete(t, must(runs.Open(folder, runs.Changes{}))(t)))
		if got := ends[len(ends)-1]; !reflect.DeepEqual(got, ends[0]) {
			t.Errorf("with %s it ends with %+v, not %+v", name, got, ends[0])
		}
	}
}

func countGenerations(t *testing.T, status runs.Status) (generations int) {
	t.Helper()
	for generation, err := range status.Generations() {
		if generations++; err != nil || generation.Number != generations || len(generation.Candidates) != 6 {
			t.Errorf("generation %d is %+v, %v", generations, generation.Overview, err)
		}
	}
	return generations
}

func checkResume(t *testing.T, folder string, game heuristics.Game) {
	before := must(runs.Inspect(folder))(t)
	result := complete(t, must(runs.Open(folder, runs.Changes{Game: game, Settings: []string{"budget.generations=3"}}))(t))
	if result.Start.Mean != before.Result.Start.Mean || result.Start.Moves != before.Result.Start.Moves {
		t.Errorf("the start weights score %v, not %v: a released game keeps its scores", result.Start.Mean, before.Result.Start.Mean)
	}
	if generations := countGenerations(t, must(runs.Inspect(folder))(t)); generations != 3 {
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

func smallConfig(t *testing.T, source, method string, sets ...string) configs.Config {
	t.Helper()
	sets = append(sets, "search.method="+method, "search.population=6", "search.games=1", "budget.generations=2", "holdout.games=8")
	config := must(runs.Load(source, sets))(t)
	if config.Program != nil {
		config.Folder = path.Dir(source) // so that the run holds no machine's path
		return config
	}
	for i := 6; i < len(config.Space); i++ { // a covariance matrix of all would be large
		config.Space[i].Fixed = true
	}
	return config
}

func storeRun(t *testing.T, archive string, config configs.Config) {
	t.Helper()
	folder := t.TempDir()
	complete(t, must(runs.Create(folder, config))(t))
	file := must(os.Create(archive))(t)
	packed := zip.NewWriter(file)
	if err := errors.Join(os.Remove(filepath.Join(folder, runs.ReportFileName)), packed.AddFS(os.DirFS(folder)), packed.Close(), file.Close()); err != nil {
		t.Fatal(err)
	}
}

func TestAStoredRunOfAFunctionOpensWholeAndGoesOn(t *testing.T) {
	folder, f := unpack(t, filepath.Join("testdata", "function", "function.1-ga.1.zip")), bowl()
	before := must(runs.Inspect(folder))(t)
	if !before.Info.Minimize || countGenerations(t, before) != 2 {
		t.Fatalf("got %+v", before)
	}
	f.Settings = []string{"budget.generations=3", "search.population=6", "holdout.games=8"}
	result := must(runs.Tune(t.Context(), folder, f))(t)
	if result.Start.Mean != before.Result.Start.Mean || countGenerations(t, must(runs.Inspect(folder))(t)) != 3 {
		t.Errorf("got %+v", result)
	}
}

func TestAStoredRunOfAGoGameOpensWholeAndGoesOn(t *testing.T) {
	archive := filepath.Join("testdata", "function", "guessing.1-ga.2.zip")
	if _, err := os.Stat(archive); err != nil && *update {
		storeRun(t, archive, must(configs.ForGame(guessing{}, []string{"search.population=6", "budget.generations=2", "holdout.games=8"}))(t))
	}
	checkResume(t, unpack(t, archive), guessing{})
}
