package runs

import (
	"fmt"
	"iter"
	"time"

	"github.com/heurtune/heurtune/configs"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/results"
	"github.com/heurtune/heurtune/store"
	"github.com/heurtune/heurtune/tuner"
)

// State is whether a run goes on.
type State string

// A run that has no result is Running while a process holds it.
const (
	Running     State = "running"
	Interrupted State = "interrupted"
	Finished    State = "finished"
)

// Status is a run as it stood at one moment.
type Status struct {
	Folder string
	State  State
	Config configs.Config
	// Info describes the game, with the revision that the run was played at.
	Info       heuristics.Info
	Created    time.Time
	Elapsed    time.Duration
	Checkpoint tuner.Checkpoint
	Result     *tuner.Result // nil unless Finished
	// Damage is a fault that Inspect worked around, as in [store.Snapshot]. The
	// run needs [Repair] before it can be resumed.
	Damage error

	game       heuristics.Game
	resultLost bool
}

// Inspect reads a run, also one that is under way, and changes nothing.
func Inspect(folder string) (Status, error) { return inspect(folder, nil) }

// Status is [Inspect] for this run, also after Close. It can play the run's game
// even if a Go program made that.
func (r *Run) Status() (Status, error) { return inspect(r.folder, r.game) }

// inspect makes the run's game if it is given none.
func inspect(folder string, game heuristics.Game) (Status, error) {
	snapshot, err := store.Read(folder)
	if err != nil {
		return Status{}, err
	}
	s := Status{
		Folder: folder, State: Interrupted, Created: snapshot.Header.Created,
		Elapsed: snapshot.Elapsed, Checkpoint: snapshot.Checkpoint, Result: snapshot.Result, game: game,
		Damage: snapshot.Damage, resultLost: snapshot.ResultLost,
	}
	if s.Config, err = storedConfig(folder, snapshot.Header); err != nil {
		return Status{}, err
	}
	if game == nil && s.Config.GoGame != nil {
		s.game = storedGame{s.Config}
	} else if s.game, err = s.Config.WithGame(game).NewGame(); err != nil {
		return Status{}, fmt.Errorf("%s: %w", folder, err)
	}
	s.Info = s.game.Info()
	s.Info.Revision = snapshot.Header.GameRevision
	switch {
	case s.Result != nil:
		s.State = Finished
	case snapshot.Running:
		s.State = Running
	}
	return s, nil
}

// Weights returns the run's result, or else its best estimate so far, which
// has no held-out score.
func (s Status) Weights() results.WeightsFile {
	file := results.NewWeightsFile(s.Config, s.Info, s.values(), s.Checkpoint.Games, s.Result)
	file.Origin.Generation = s.Checkpoint.Generation
	return file
}

func (s Status) values() []float64 {
	switch {
	case s.Result != nil:
		return s.Result.Weights
	case s.Checkpoint.Generation > 0:
		return s.handOut(s.Checkpoint.Recommended)
	default:
		return s.Config.Space.Starts()
	}
}

// playable reports whether this binary's game is the one that the run played.
func (s Status) playable() bool {
	_, describedOnly := s.game.(storedGame)
	return !describedOnly && s.game.Info().Revision == s.Info.Revision
}

func (s Status) handOut(values []float64) []float64 {
	if len(values) != len(s.game.Info().Space) { // another revision's weights
		return values
	}
	return s.Config.Space.HandOut(s.game, values)
}

// WeightsAt returns what the run would have handed out after a generation.
// Generation 0 is the start weights.
func (s Status) WeightsAt(generation int) (results.WeightsFile, error) {
	if generation == 0 {
		return results.NewWeightsFile(s.Config, s.Info, s.Config.Space.Starts(), 0, nil), nil
	}
	if generation > 0 && generation <= s.Checkpoint.Generation {
		for record, err := range store.History(s.Folder, generation, generation) {
			if err != nil {
				return results.WeightsFile{}, err
			}
			file := results.NewWeightsFile(s.Config, s.Info, s.handOut(record.Recommended), record.Games, nil)
			file.Origin.Generation = generation
			return file, nil
		}
		return results.WeightsFile{}, fmt.Errorf("%s lost generation %d before it was repaired", s.Folder, generation)
	}
	return results.WeightsFile{}, fmt.Errorf("%s has generations 0 to %d, not %d", s.Folder, s.Checkpoint.Generation, generation)
}

// Generations yields every generation in turn, with Recommended as the run
// would have handed it out.
func (s Status) Generations() iter.Seq2[tuner.Generation, error] {
	return s.handOutEach(store.Generations(s.Folder, 1, s.Checkpoint.Generation))
}

// History is [Status.Generations] without the candidates.
func (s Status) History() iter.Seq2[tuner.Generation, error] {
	return s.handOutEach(store.History(s.Folder, 1, s.Checkpoint.Generation))
}

func (s Status) handOutEach(generations iter.Seq2[tuner.Generation, error]) iter.Seq2[tuner.Generation, error] {
	return func(yield func(tuner.Generation, error) bool) {
		for record, err := range generations {
			if err == nil {
				record.Recommended = s.handOut(record.Recommended)
			}
			if !yield(record, err) {
				return
			}
		}
	}
}
