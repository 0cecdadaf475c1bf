package runs

import (
	"errors"
	"fmt"
	"maps"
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
	// If failures cost a finished run its answer, it plays the hold-out again.
	AcceptProgram bool
	// Game is the game of a run whose config is from [configs.ForGame].
	Game heuristics.Game
}

// Open resumes the run in folder. If it refuses, the run is left as it was.
func Open(folder string, changes Changes) (*Run, error) {
	return open(folder, changes, func(stored configs.Config) (configs.Config, error) {
		config, err := adoptGame(folder, stored, changes.Game)
		if err != nil {
			return config, err
		}
		return config.Amend(changes.Settings)
	})
}

// reviser returns the config that a stored run goes on with.
type reviser func(stored configs.Config) (configs.Config, error)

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
	if r.saved, err = r.writer.SavedLazily(); err != nil {
		return err
	}
	if r.config, err = revise(old); err != nil {
		return err
	}
	if r.game, err = r.config.NewGame(); err != nil {
		return err
	}
	r.retryFailures = !r.config.Program["timeout"].Equal(old.Program["timeout"]) || changes.AcceptProgram && r.fellBack()
	extended := r.config.Budget.Exceeds(old.Budget)
	if r.Finished() && !extended && !r.retryFailures && r.config.Holdout == old.Holdout {
		r.config = old
		return nil
	}
	finishing := changes.Finish || !extended && (r.mightSearchOn() || r.writer.Header().Finishing)
	return r.amend(finishing, changes.AcceptProgram)
}

// mightSearchOn reports whether a finished run's own budget might not end its
// search again. Where it surely will, the new result names the same ending.
func (r *Run) mightSearchOn() bool {
	return r.Finished() && (r.saved.Result.Ended == "" || r.saved.Result.Ended == tuner.EndedByTime)
}

// fellBack reports whether the run's result is other than the search's answer.
func (r *Run) fellBack() bool {
	answer := r.saved.Checkpoint.Recommended
	return r.Finished() && len(answer) == len(r.game.Info().Space) && !slices.Equal(r.saved.Result.Weights, r.config.Space.HandOut(r.game, answer))
}

// amend stores the new config, if this binary can continue the run.
func (r *Run) amend(finishing, acceptProgram bool) (err error) {
	if r.optimizer, r.method, err = newOptimizer(r.config); err != nil {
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
	if old.GameRevision != header.GameRevision {
		return r.otherRevision("game "+r.config.Game, old.GameRevision, header.GameRevision)
	}
	changed := changedFiles(old.Fingerprint, header.Fingerprint)
	if len(changed) > 0 && !acceptProgram {
		return fmt.Errorf("%s changed since the run began, so its stored scores may mean something else: "+
			"pass --accept-changes to go on regardless, or %s", strings.Join(changed, ", "), r.startAfresh())
	}
	if err := r.takeOver(old.MethodRevision); err != nil {
		return err
	}
	// Notes of another program must not stand in for this one's games.
	reopen := r.Finished() || len(changed) > 0
	if reopen {
		r.saved = tuner.Saved{Checkpoint: r.saved.Checkpoint, Elapsed: r.saved.Elapsed}
	}
	return r.writer.Amend(header, reopen)
}

// newOptimizer is a variable so that tests can raise a method's revision.
var newOptimizer = configs.Config.NewOptimizer

// successor is an Optimizer that can continue the runs of its method's earlier
// revisions. A method whose Revision rises must become one, and stay one for
// every revision that was ever released.
type successor interface {
	// TakeOver replaces the state of a new Optimizer by what an earlier revision
	// had learnt, which that revision's MarshalBinary wrote. It draws no
	// randomness, so the same state always gives the same search.
	TakeOver(revision int, state []byte) error
}

// takeOver hands the state of an earlier revision of the method to today's. Both
// the state and the revision are stored at once, so this happens only once.
func (r *Run) takeOver(revision int) (err error) {
	at, now := &r.saved.Checkpoint, r.method.Revision
	successor, isSuccessor := r.optimizer.(successor)
	switch {
	case revision == now, revision < now && at.Generation == 0:
		return nil
	case revision > now || !isSuccessor:
		return r.otherRevision("method "+r.method.Name, revision, now)
	}
	if err = successor.TakeOver(revision, at.Optimizer); err == nil {
		at.Optimizer, err = r.optimizer.MarshalBinary()
	}
	if err != nil {
		return fmt.Errorf("%s cannot be continued from revision %d of the method %s (%w): %s", r.folder, revision, r.method.Name, err, r.startAfresh())
	}
	r.notices = append(r.notices, fmt.Sprintf("%s began with revision %d of the method %s; revision %d goes on from what it had learnt by generation %d",
		r.folder, revision, r.method.Name, now, at.Generation))
	return r.writer.ChangeMethod(now, *at)
}

func (r *Run) otherRevision(part string, stored, current int) error {
	return fmt.Errorf("%s was made with revision %d of the %s, and this binary has revision %d, which acts differently: "+
		"resume it with the binary that made it, or %s", r.folder, stored, part, current, r.startAfresh())
}

func (r *Run) startAfresh() string {
	return fmt.Sprintf("start a new run with search.start_from=%s", r.folder)
}

func changedFiles(old, now map[string]string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(old)), func(name string) bool { return old[name] == now[name] })
}
