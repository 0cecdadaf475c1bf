package main

import (
	"context"
	"errors"

	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/tuner"
)

// host plays games for a peer, which searches the same unit cube as heurtune,
// and holds it to the budget.
type host struct {
	task
	cube      tuner.Problem
	domain    *heuristics.Domain
	player    heuristics.Player
	job       heuristics.Job // with the whole list of seeds
	gamesLeft int
}

// peer takes a search that returns the point that it recommends.
func peer(name string, search func(context.Context, *host) ([]float64, error)) contender {
	return contender{name: name, peer: true, tune: func(ctx context.Context, t task) ([][]float64, error) {
		h := &host{
			task: t, cube: tuner.NewProblem(t.space), domain: t.space.Domain(), player: t.game.NewPlayer(), gamesLeft: t.budget,
			job: tuner.Match{Opponent: t.opponent, Seed: t.seed, Games: t.budget}.Job(nil),
		}
		point, err := search(ctx, h)
		if err := errors.Join(err, h.player.Close()); err != nil {
			return nil, err
		}
		return [][]float64{h.domain.Values(point)}, nil
	}}
}

// spend returns so many seeds of the list from its first on, to be played so many times.
func (h *host) spend(first, games, times int) ([]uint64, error) {
	if h.gamesLeft -= games * times; h.gamesLeft < 0 || first+games > len(h.job.Seeds) {
		return nil, errors.New("the peer went over its budget")
	}
	return h.job.Seeds[first : first+games], nil
}

// play returns each point's mean score on the same seeds.
func (h *host) play(ctx context.Context, first, games int, points ...[]float64) ([]float64, error) {
	seeds, err := h.spend(first, games, len(points))
	if err != nil {
		return nil, err
	}
	jobs := make([]heuristics.Job, len(points))
	for i, point := range points {
		jobs[i] = heuristics.Job{Weights: h.domain.Values(point), Opponents: h.job.Opponents, Seeds: seeds}
	}
	outcomes, means := make([]heuristics.Outcome, len(jobs)*games), make([]float64, len(jobs))
	err = h.player.Play(ctx, jobs, outcomes)
	for i, outcome := range outcomes {
		if outcome.Failure != nil {
			return nil, outcome.Failure
		}
		means[i/games] += outcome.Score / float64(games)
	}
	return means, err
}
