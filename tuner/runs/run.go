// Package runs puts heurtune's parts together: it starts, resumes and inspects
// runs in their folders. To tune a Go function, call [Tune]. To tune a config
// or a Game, pass the result of [Load] or [configs.ForGame] to [Create].
package runs

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/heurtune/heurtune/configs"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/results"
	"github.com/heurtune/heurtune/store"
	"github.com/heurtune/heurtune/tuner"
)

// Run is a run that this process has the sole right to continue, until Close.
type Run struct {
	folder    string
	config    configs.Config
	game      heuristics.Game
	optimizer tuner.Optimizer
	method    tuner.Method
	writer    *store.Writer
	saved     tuner.Saved
	// retryFailures is set when the cause of noted failures may be gone.
	retryFailures bool
	notices       []string
}

// Create starts a run in folder. It never overwrites a file, nor a run that has
// scored a game: see [store.ErrExists].
func Create(folder string, config configs.Config) (*Run, error) {
	game, err := config.NewGame()
	if err != nil {
		return nil, err
	}
	r := &Run{folder: folder, config: config, game: game}
	if r.optimizer, r.method, err = config.NewOptimizer(); err != nil {
		return nil, err
	}
	header, err := r.header()
	if err != nil {
		return nil, err
	}
	header.Created = time.Now().UTC().Truncate(time.Second)
	if err := cmp.Or(results.CheckWritable(config, game.Info()), checkOutputsVacant(folder)); err != nil {
		return nil, err
	}
	r.writer, err = store.Create(folder, header)
	if errors.Is(err, store.ErrExists) && r.replaceFalseStart(header) {
		err = nil
	}
	if err != nil {
		return nil, err
	}
	return r, nil
}

// replaceFalseStart takes over a run that never scored a game, if its config or
// its program has been mended since. Resuming it would repeat the mistake.
func (r *Run) replaceFalseStart(header store.Header) bool {
	// A run that is further on may have millions of notes, which need not be loaded.
	if snapshot, err := store.Read(r.folder); err != nil || snapshot.Checkpoint.Generation > 0 {
		return false
	}
	writer, err := store.Open(r.folder)
	if err != nil {
		return false
	}
	old := writer.Header()
	mended := !bytes.Equal(old.Config, header.Config) || !maps.Equal(old.Fingerprint, header.Fingerprint)
	if saved, err := writer.Saved(); err == nil && mended && !hasScores(saved) && writer.Amend(header, true) == nil {
		r.writer = writer
		return true
	}
	_ = writer.Close() // nothing was written
	return false
}

func hasScores(saved tuner.Saved) bool {
	scored := func(outcome heuristics.Outcome) bool { return outcome.Failure == nil }
	return saved.Checkpoint.Generation > 0 || saved.Result != nil ||
		slices.ContainsFunc(saved.Notes, func(note tuner.Note) bool { return slices.ContainsFunc(note.Outcomes, scored) })
}

// header describes the run as this binary would play it now.
func (r *Run) header() (store.Header, error) {
	config, err := json.Marshal(r.config)
	header := store.Header{Config: config, GameRevision: r.game.Info().Revision, MethodRevision: r.method.Revision}
	if game, ok := r.game.(heuristics.Fingerprinter); ok && err == nil {
		header.Fingerprint, err = game.Fingerprint()
	}
	return header, err
}

func storedConfig(folder string, header store.Header) (config configs.Config, err error) {
	if err := json.Unmarshal(header.Config, &config); err != nil {
		return config, fmt.Errorf("%s: the stored config is unreadable: %w", folder, err)
	}
	if config.Game == functionName && config.GoGame == nil { // format 1 has only the program section
		config.GoGame = &configs.GoGame{Metric: "score", Minimize: config.Program["goal"].String() == "minimize"}
	}
	return config, nil
}

// Config returns the run's config.
func (r *Run) Config() configs.Config { return r.config }

// Game returns the run's game.
func (r *Run) Game() heuristics.Game { return r.game }

// Notices returns what the user should be told of the opening of the run.
func (r *Run) Notices() []string { return r.notices }

// Finished reports whether the run has its result, and so has nothing to play.
func (r *Run) Finished() bool { return r.saved.Result != nil }

// Close lets another process continue the run.
func (r *Run) Close() error { return r.writer.Close() }
