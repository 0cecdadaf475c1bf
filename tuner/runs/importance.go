package runs

import (
	"context"
	"fmt"
	"slices"

	"github.com/heurtune/heurtune/results/report"
)

// ImportanceOptions says how [Status.Importance] plays its games.
type ImportanceOptions = MatchOptions

// Importance puts each tuned weight back to its start value in turn, and
// measures on the same games what that changes.
func (s Status) Importance(ctx context.Context, options ImportanceOptions) (*report.Importance, error) {
	if !s.playable() {
		return nil, fmt.Errorf("this binary cannot play the game of %s", s.Folder)
	}
	names, sets := s.reverted()
	c, err := Compare(ctx, s.Config.WithGame(s.game), options, sets...)
	if err != nil {
		return nil, err
	}
	return &report.Importance{Games: c.Scores[len(c.Scores)-1].Games, Names: names, Changes: c.Differences}, nil
}

// reverted returns the tuned weights, and then a set for each name. A table goes
// back as a whole, and a weight that would break a constraint does not.
func (s Status) reverted() (names []string, sets [][]float64) {
	// A start value means something only among values as the search had them.
	tuned := s.values()
	if searched := s.Checkpoint.Recommended; searched != nil && slices.Equal(s.handOut(searched), tuned) {
		tuned = searched
	}
	sets = append(sets, tuned)
	space, domain := s.Config.Space, s.Config.Space.Domain()
	for _, group := range space.Groups() {
		set, first := slices.Clone(tuned), space[group.Places[0]]
		for i, w := range space {
			if slices.Contains(group.Places, i) || w.Tie != 0 && w.Tie == first.Tie {
				set[i] = w.Start
			}
		}
		domain.ResetInactive(set)
		if !slices.ContainsFunc(sets, func(other []float64) bool { return slices.Equal(other, set) }) && domain.Broken(set) == nil {
			names, sets = append(names, group.Name), append(sets, set)
		}
	}
	return names, sets
}
