package runs

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/heurtune/heurtune/configs/textfile"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/store"
	"github.com/heurtune/heurtune/tuner"
)

// The files in a run's folder, beside the database.
const (
	WeightsFileName  = "weights.json"
	ReportFileName   = "report.html"
	FailuresFileName = "failures.log" // a JSON line for each failed candidate, if any failed
)

// checkOutputsVacant keeps a new run from replacing files that are not its own.
func checkOutputsVacant(folder string) error {
	exists := func(name string) bool {
		_, err := os.Lstat(filepath.Join(folder, name))
		return err == nil
	}
	for _, name := range []string{WeightsFileName, ReportFileName, FailuresFileName} {
		if exists(name) && !exists(store.FileName) {
			return fmt.Errorf("a run in %s would overwrite the %s that is there: move that file, or choose another folder", folder, name)
		}
	}
	return nil
}

type onExisting bool

const (
	keepExisting    onExisting = true
	replaceExisting onExisting = false
)

func (r *Run) writeOutputs(ctx context.Context, result tuner.Result, elapsed time.Duration, existing onExisting) error {
	status, err := Inspect(r.folder)
	if err != nil {
		return err
	}
	status.State, status.Result, status.Elapsed = Finished, &result, elapsed
	return errors.Join(
		r.writeOutput(WeightsFileName, existing, func() ([]byte, error) { return status.Weights().JSON(), nil }),
		r.writeOutput(ReportFileName, existing, func() ([]byte, error) { return status.Report(ctx, nil) }),
	)
}

func (r *Run) writeOutput(name string, existing onExisting, content func() ([]byte, error)) error {
	path := filepath.Join(r.folder, name)
	if _, err := os.Stat(path); err == nil && existing == keepExisting {
		return nil
	}
	data, err := content()
	if err != nil {
		return err
	}
	return textfile.Write(path, data)
}

func (r *Run) logFailure(generation int, candidate tuner.Candidate) error {
	log, err := os.OpenFile(filepath.Join(r.folder, FailuresFileName), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return err
	}
	return errors.Join(json.NewEncoder(log).Encode(struct {
		Generation int `json:"generation"`
		*heuristics.Failure
		Weights map[string]float64 `json:"weights"`
	}{generation, candidate.Failure, r.config.Space.Named(candidate.Weights)}), log.Close())
}
