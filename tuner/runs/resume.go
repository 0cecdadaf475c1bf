package runs

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/heurtune/heurtune/configs"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/option"
	"github.com/heurtune/heurtune/store"
	"github.com/heurtune/heurtune/tuner"
)

// Changes is what may differ when a run is resumed.
type Changes struct {
	// Settings are key=value pairs, as [configs.Config.Amend] takes them. A
	// larger budget extends a finished run.
	Settings []string
	// Finish ends the search where it stands, and plays the hold-out.
	Finish bool
	// AcceptProgram goes on even though an external program's files changed.
	AcceptProgram bool
}

// Open resumes the run in folder. If it refuses, the run is left as it was.
func Open(folder string, changes Changes) (*Run, error) {
	return open(folder, changes, func(stored configs.Config) (configs.Config, heuristics.Game, error) {
		if stored.Game == functionName {
			return stored, nil, fmt.Errorf("%s tunes a Go function: run that program again to resume it", folder)
		}
		config, err := stored.Amend(changes.Settings)
		if err != nil {
			return stored, nil, err
		}
		game, err := config.NewGame()
		return config, game, err
	})
}

// reviser returns the config and the game that a stored run goes on with.
type reviser func(stored configs.Config) (configs.Config, heuristics.Game, error)

func open(folder string, changes Changes, revise reviser) (*Run, error) {
	writer, err := store.Open(folder)
	if err != nil {
		return nil, err
	}
	r := &Run{folder: folder, writer: writer}
	if err := r.load(changes, revise); err != nil {
		return nil, errors.Join(err, r.Close())
	}
	return r, nil
}

func (r *Run) load(changes Changes, revise reviser) error {
	old, err := storedConfig(r.folder, r.writer.Header())
	if err != nil {
		return err
	}
	if r.saved, err = r.writer.Saved(); err != nil {
		return err
	}
	if r.config, r.game, err = revise(old); err != nil {
		return err
	}
	r.retryFailures = !maps.EqualFunc(r.config.Program, old.Program, option.Value.Equal)
	extended := r.config.Budget.Exceeds(old.Budget)
	if r.Finished() && !extended && !r.retryFailures && r.config.Holdout == old.Holdout {
		r.config = old
		return nil
	}
	finishing := changes.Finish || !extended && (r.Finished() || r.writer.Header().Finishing)
	return r.amend(finishing, changes.AcceptProgram)
}

// amend stores the new config, if this binary would play the run as before.
func (r *Run) amend(finishing, acceptProgram bool) (err error) {
	if r.optimizer, r.method, err = r.config.NewOptimizer(); err != nil {
		return err
	}
	old := r.writer.Header()
	header, err := r.header()
	if err != nil {
		return err
	}
	header.Created, header.Finishing = old.Created, finishing
	// A file that was not there at the start is the program's output, such as a log.
	maps.DeleteFunc(header.Fingerprint, func(name, _ string) bool { return old.Fingerprint[name] == "" })
	if err := r.checkRevisions(old, header); err != nil {
		return err
	}
	changed := changedFiles(old.Fingerprint, header.Fingerprint)
	if len(changed) > 0 && !acceptProgram {
		return fmt.Errorf("%s changed since the run began, so its stored scores may mean something else: "+
			"pass --accept-changes to go on regardless, or %s", strings.Join(changed, ", "), r.startAfresh())
	}
	// Notes of another program must not stand in for this one's games.
	reopen := r.Finished() || len(changed) > 0
	if reopen {
		r.saved = tuner.Saved{Checkpoint: r.saved.Checkpoint, Elapsed: r.saved.Elapsed}
	}
	return r.writer.Amend(header, reopen)
}

func (r *Run) checkRevisions(old, now store.Header) error {
	part, stored, current := "game "+r.config.Game, old.GameRevision, now.GameRevision
	if stored == current {
		part, stored, current = "method "+r.config.Method, old.MethodRevision, now.MethodRevision
	}
	if stored == current {
		return nil
	}
	return fmt.Errorf("%s was made with revision %d of the %s, and this binary has revision %d, which acts differently: "+
		"resume it with the binary that made it, or %s", r.folder, stored, part, current, r.startAfresh())
}

func (r *Run) startAfresh() string {
	return fmt.Sprintf("start a new run with search.start_from=%s", r.folder)
}

func changedFiles(old, now map[string]string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(old)), func(name string) bool { return old[name] == now[name] })
}
