package tuner_test

import (
	"context"
	"strings"
	"testing"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/tuner"
)

// forfeiter is a hill on which every game has a forfeit.
type forfeiter struct{ *hill }

func (f forfeiter) NewPlayer() heuristics.Player { return f }

func (f forfeiter) Play(ctx context.Context, jobs []heuristics.Job, outcomes []heuristics.Outcome) error {
	err := f.hill.Play(ctx, jobs, outcomes)
	for i := range outcomes {
		outcomes[i].Forfeit = &heuristics.Failure{Seed: 7, Reason: "no move"}
	}
	return err
}

func TestCheckShowsForfeits(t *testing.T) {
	game := forfeiter{newHill()}
	search := newSearch(game.hill, &diary{}, 1)
	search.Game = game
	found, err := tuner.Check(t.Context(), search, 8, 1)
	if want := "8 of the start weights' 8 games had a forfeit, as on seed 7: no move"; err != nil || strings.Join(found.Warnings, "\n") != want {
		t.Errorf("got %q, %v", found.Warnings, err)
	}
}
