package runs

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/heurtune/heurtune/configs/textfile"
	"github.com/heurtune/heurtune/heuristics/option"
	"github.com/heurtune/heurtune/store"
	"github.com/heurtune/heurtune/tuner"
)

// Repair copies all that is intact of the run in folder to a new run in out,
// which can be resumed, and returns what was lost. The copy of a sound run, also
// of one under way, is exact. It never changes folder, and overwrites nothing.
func Repair(ctx context.Context, folder, out string) (store.Loss, error) {
	if err := checkOutputsVacant(out); err != nil {
		return store.Loss{}, err
	}
	loss, err := store.Salvage(ctx, folder, out, func(header store.Header, weights []float64) ([]byte, int, error) {
		return restartOptimizer(folder, header, weights)
	})
	if err != nil {
		return loss, err
	}
	if err := errors.Join(copyFile(folder, out, FailuresFileName), restoreOutputs(ctx, folder, out, loss)); err != nil {
		return loss, fmt.Errorf("%s has its %s, but not all the files beside it, so repair again into a new folder: %w", out, store.FileName, err)
	}
	return loss, nil
}

// restartOptimizer moves the starts only for the optimizer, so that the result
// is still compared with the run's own start weights.
func restartOptimizer(folder string, header store.Header, weights []float64) (state []byte, revision int, err error) {
	config, err := storedConfig(folder, header)
	if err != nil {
		return nil, 0, err
	}
	if len(weights) != len(config.Space) {
		return nil, 0, fmt.Errorf("%s cannot be repaired: the only config left in it is for other weights", folder)
	}
	_, method, err := config.NewOptimizer()
	if err != nil {
		return nil, 0, err
	}
	problem := tuner.NewProblem(config.Space)
	problem.Start = config.Space.Point(weights)
	optimizer, err := method.New(problem, option.NewReader("search", config.Search))
	if err != nil {
		return nil, 0, err
	}
	state, err = optimizer.MarshalBinary()
	return state, method.Revision, err
}

// restoreOutputs makes a finished run's files again, because no checksum covers
// the old ones. A run that is being extended has its previous result only in
// those files, so they are copied if nothing speaks of damage.
func restoreOutputs(ctx context.Context, folder, out string, loss store.Loss) error {
	status, err := Inspect(out)
	switch {
	case err != nil:
		return err
	case status.State == Finished:
		return status.writeOutputs(ctx, replaceExisting)
	case loss.None():
		return errors.Join(copyFile(folder, out, WeightsFileName), copyFile(folder, out, ReportFileName))
	}
	return nil
}

// copyFile does nothing if folder has no file of this name.
func copyFile(folder, out, name string) error {
	file, err := os.Open(filepath.Join(folder, name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	return errors.Join(textfile.Stream(filepath.Join(out, name), func(w io.Writer) error {
		_, err := io.Copy(w, file)
		return err
	}), file.Close())
}
