package runs

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/heurtune/heurtune/configs/textfile"
	"github.com/heurtune/heurtune/store"
	"github.com/heurtune/heurtune/tuner"
)

// The files in a run's folder, beside the database.
const (
	WeightsFileName  = "weights.json"
	ReportFileName   = "report.html"
	FailuresFileName = "failures.log" // a JSON line for each failure, if there was one
)

// checkOutputsVacant keeps a new run from replacing files that are not its own.
func checkOutputsVacant(folder string) error {
	for _, name := range []string{WeightsFileName, ReportFileName, FailuresFileName} {
		if exists(folder, name) && !holdsRun(folder) {
			return fmt.Errorf("a run in %s would overwrite the %s that is there: move that file, or choose another folder", folder, name)
		}
	}
	return nil
}

func holdsRun(folder string) bool { return exists(folder, store.FileName) }

func exists(folder, name string) bool {
	_, err := os.Lstat(filepath.Join(folder, name))
	return err == nil
}

type onExisting bool

const (
	keepExisting    onExisting = true
	replaceExisting onExisting = false
)

func (r *Run) writeOutputs(ctx context.Context, result tuner.Result, elapsed time.Duration, existing onExisting) error {
	status, err := r.Status()
	if err != nil {
		return err
	}
	status.State, status.Result, status.Elapsed = Finished, &result, elapsed
	return status.writeOutputs(ctx, existing)
}

func (s Status) writeOutputs(ctx context.Context, existing onExisting) error {
	return errors.Join(
		s.writeOutput(WeightsFileName, existing, func() ([]byte, error) { return s.Weights().JSON(), nil }),
		s.writeOutput(ReportFileName, existing, func() ([]byte, error) { return s.Report(ctx, nil) }),
	)
}

func (s Status) writeOutput(name string, existing onExisting, content func() ([]byte, error)) error {
	path := filepath.Join(s.Folder, name)
	if _, err := os.Stat(path); err == nil && existing == keepExisting {
		return nil
	}
	data, err := content()
	if err != nil {
		return err
	}
	return textfile.Write(path, data)
}
