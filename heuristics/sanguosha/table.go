package sanguosha

import (
	"context"
	"errors"

	"github.com/heurtune/heurtune/engine/rng"
	engine "github.com/heurtune/heurtune/engine/sanguosha"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/heuristics/sanguosha/internal/greedy"
	"github.com/heurtune/heurtune/heuristics/sanguosha/internal/montecarlo"
)

// forPlayers plus a seat is the purpose of that seat's own random stream. The
// engine's purposes lie below it.
const forPlayers = 100

// table is the heuristics.Player: it seats a candidate and its opponent.
type table struct {
	*game
	match               engine.Game
	candidate, opponent greedy.Weights

	seats     [engine.MaxPlayers]engine.Player
	greedy    [engine.MaxPlayers]greedy.Player
	random    [engine.MaxPlayers]randomPlayer
	searchers *[engine.MaxPlayers]montecarlo.Player
}

func (t *table) Close() error { return nil }

func (t *table) Play(ctx context.Context, jobs []heuristics.Job, outcomes []heuristics.Outcome) error {
	for _, job := range jobs {
		if err := t.checkJob(job); err != nil {
			return err
		}
		t.set.Load(&t.candidate, job.Weights)
		for i, seed := range job.Seeds {
			if i == 0 || len(job.Opponents) > 1 {
				t.set.Load(&t.opponent, job.Opponent(seed))
			}
			outcomes[0] = heuristics.Outcome{}
			for play, side := range t.sides {
				t.tally(&outcomes[0], play, t.playSide(ctx, seed, side))
			}
			outcomes = outcomes[1:]
			if err := ctx.Err(); err != nil {
				return err
			}
		}
	}
	return nil
}

func (g *game) checkJob(job heuristics.Job) error {
	complete := len(job.Weights) == len(g.set.Space) && len(job.Opponents) > 0
	for _, opponent := range job.Opponents {
		complete = complete && len(opponent) == len(g.set.Space)
	}
	if !complete {
		return errors.New("a sanguosha job needs a value for each weight, for the candidate and for an opponent")
	}
	return nil
}

// playSide plays a seed's deal with the candidate on one side.
func (t *table) playSide(ctx context.Context, seed uint64, side engine.Role) engine.Result {
	t.match.Deal(t.rules, seed)
	for seat := range t.rules.Players {
		if t.match.View(seat).Role(seat).Side() == side {
			t.seats[seat] = t.seatCandidate(ctx, seed, seat)
		} else {
			t.greedy[seat].Reset(&t.opponent)
			t.seats[seat] = &t.greedy[seat]
		}
	}
	return t.match.Play(t.seats[:])
}

func (t *table) seatCandidate(ctx context.Context, seed uint64, seat int) engine.Player {
	switch t.policy {
	case policyMonteCarlo:
		if t.searchers == nil {
			t.searchers = new([engine.MaxPlayers]montecarlo.Player)
		}
		t.searchers[seat].Reset(ctx, &t.candidate, t.rollouts, rng.New(seed, forPlayers+uint64(seat)))
		return &t.searchers[seat]
	case policyRandom:
		t.random[seat].stream = rng.New(seed, forPlayers+uint64(seat))
		return &t.random[seat]
	}
	t.greedy[seat].Reset(&t.candidate)
	return &t.greedy[seat]
}
