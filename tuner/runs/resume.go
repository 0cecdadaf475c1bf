package runs

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/heurtune/heurtune/configs"
	"github.com/heurtune/heurtune/heuristics"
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
	return open(folder, changes, func(config configs.Config) (heuristics.Game, error) {
		if config.Game == functionName {
			return nil, fmt.Errorf("%s tunes a Go function: run that program again to resume it", folder)
		}
		return config.NewGame()
	})
}

func open(folder string, changes Changes, newGame func(configs.Config) (heuristics.Game, error)) (_ *Run, err error) {
	r := &Run{folder: folder}
	if r.writer, err = store.Open(folder); err != nil {
		return nil, err
	}
	defer r.closeOnError(&err)

	old, err := storedConfig(folder, r.writer.Header())
	if err != nil {
		return nil, err
	}
	if r.saved, err = r.writer.Saved(); err != nil {
		return nil, err
	}
	if r.config, err = old.Amend(changes.Settings); err != nil {
		return nil, err
	}
	if r.game, err = newGame(r.config); err != nil {
		return nil, err
	}
	r.retryFailures = !reflect.DeepEqual(r.config.Program, old.Program)
	extended := r.config.Budget.Exceeds(old.Budget)
	if r.Finished() && !extended && !r.retryFailures && r.config.Holdout == old.Holdout {
		r.config = old
		return r, nil
	}
	finishing := changes.Finish || !extended && (r.Finished() || r.writer.Header().Finishing)
	return r, r.amend(finishing, changes.AcceptProgram)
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
