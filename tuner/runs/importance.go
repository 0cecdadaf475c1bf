package runs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"

	"github.com/heurtune/heurtune/results/report"
	"github.com/heurtune/heurtune/tuner"
)

// ImportanceOptions says how [Status.Importance] plays its games.
type ImportanceOptions struct {
	// Games are played for each weight; 0 means as many as the run's hold-out.
	Games int
	Seed  uint64
	// Workers is how many games are played at once; 0 means all cores.
	Workers int
	// OnProgress may be nil. It is called one call at a time, and very often.
	OnProgress func(played, total int)
}

// Importance puts each tuned weight back to its start value in turn, and
// measures on the same games what that changes.
func (s Status) Importance(ctx context.Context, options ImportanceOptions) (*report.Importance, error) {
	if !s.playable() {
		return nil, fmt.Errorf("this binary cannot play the game of %s", s.Folder)
	}
	names, sets := s.reverted()
	pool := tuner.NewPool(s.game, cmp.Or(options.Workers, runtime.GOMAXPROCS(0)))
	match := tuner.Match{
		Game: s.game, Evaluator: pool, Opponent: s.Config.Opponent, Seed: options.Seed, Games: cmp.Or(options.Games, s.Config.Holdout),
	}
	if played := 0; options.OnProgress != nil {
		match.OnGames = func(games int) {
			played += games
			options.OnProgress(played, match.Games*len(sets))
		}
	}
	_, changes, err := tuner.Compare(ctx, match, sets...)
	if err = errors.Join(err, pool.Close()); err != nil {
		return nil, err
	}
	return &report.Importance{Games: match.Games, Names: names, Changes: changes}, nil
}

// reverted returns the tuned weights, and then a set for each name.
func (s Status) reverted() (names []string, sets [][]float64) {
	// A start value means something only among values as the search had them.
	tuned := s.values()
	if searched := s.Checkpoint.Recommended; searched != nil && slices.Equal(s.handOut(searched), tuned) {
		tuned = searched
	}
	sets = append(sets, tuned)
	for i, weight := range s.Config.Space {
		if tuned[i] != weight.Start {
			set := slices.Clone(tuned)
			set[i] = weight.Start
			names, sets = append(names, weight.Name), append(sets, set)
		}
	}
	return names, sets
}
