package main

import (
	"context"
	"errors"
	"time"

	"github.com/heurtune/heurtune/cmd/heurtune/internal/show"
	"github.com/heurtune/heurtune/configs"
	"github.com/heurtune/heurtune/heuristics"
	"github.com/heurtune/heurtune/tuner"
	"github.com/heurtune/heurtune/tuner/runs"
)

// subject is a CONFIG argument, loaded and ready to play.
type subject struct {
	streams
	config configs.Config
	game   heuristics.Game
	info   heuristics.Info
}

func (s streams) load(source string, sets []string) (subject, error) {
	config, err := configs.Load(source, sets, runs.WeightsReader(s.warn))
	if err != nil {
		return subject{}, err
	}
	for _, warning := range config.Warnings {
		s.warn(warning)
	}
	game, err := config.NewGame()
	if err != nil {
		return subject{}, err
	}
	return subject{streams: s, config: config, game: game, info: game.Info()}, nil
}

// loadTunable also refuses a config that leaves a search nothing to do.
func (s streams) loadTunable(source string, sets []string) (subject, error) {
	loaded, err := s.load(source, sets)
	if err != nil {
		return subject{}, err
	}
	_, _, err = loaded.config.NewOptimizer()
	if mistake, ok := errors.AsType[*configs.Error](err); ok {
		mistake.Source = source
	}
	return loaded, err
}

func (s streams) loadWithWeights(source string, sets []string, reference string) (subject, []float64, error) {
	loaded, err := s.load(source, sets)
	if err != nil {
		return subject{}, nil, err
	}
	weights, err := loaded.weights(reference)
	return loaded, weights, err
}

// weights resolves a WEIGHTS argument; "" and "start" are the start weights.
func (s subject) weights(reference string) ([]float64, error) {
	if reference == "" || reference == "start" {
		return s.config.Space.Starts(), nil
	}
	values, err := runs.WeightsReader(s.warn)(reference, "", s.config, s.info)
	if err != nil {
		return nil, usageError{err}
	}
	return values, nil
}

func (s subject) match(seed uint64, games int) tuner.Match {
	return tuner.Match{Game: s.game, Opponent: s.config.Opponent, Seed: seed, Games: games}
}

// scored is sets of weights after a match.
type scored struct {
	scores      []tuner.Score
	differences []tuner.Difference // from the first set
	seconds     float64
}

// score plays a match on this machine, with a progress bar on a terminal.
func (s subject) score(ctx context.Context, match tuner.Match, workers int, weights ...[]float64) (scored, error) {
	pool := tuner.NewPool(s.game, workers)
	bar := show.StartMatch(s.log, match.Games*len(weights))
	match.Evaluator, match.OnGames = pool, bar.Add
	began := time.Now()
	scores, differences, err := tuner.Compare(ctx, match, weights...)
	seconds := time.Since(began).Seconds()
	bar.Stop()
	for i := range scores {
		scores[i] = withoutHistogram(scores[i])
	}
	return scored{scores, differences, seconds}, errors.Join(err, pool.Close())
}

// outcomes plays one job on new Players, and returns the outcomes in order.
func (s subject) outcomes(ctx context.Context, job heuristics.Job, workers int) ([]heuristics.Outcome, error) {
	pool := tuner.NewPool(s.game, workers)
	outcomes := make([]heuristics.Outcome, len(job.Seeds))
	err := pool.Evaluate(ctx, []heuristics.Job{job}, func(piece tuner.Piece) { copy(outcomes[piece.First:], piece.Outcomes) })
	for _, outcome := range outcomes {
		if err == nil && outcome.Failure != nil {
			err = &tuner.FailureError{Who: "a game", Failure: outcome.Failure}
		}
	}
	return outcomes, errors.Join(err, pool.Close())
}
